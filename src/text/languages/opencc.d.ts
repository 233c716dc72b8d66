declare module 'opencc-js/dict/TSCharacters' {
  /** "from to|from to|..." */
  const pairs: string;
  export default pairs;
}
