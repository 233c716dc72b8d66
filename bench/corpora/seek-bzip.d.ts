declare module 'seek-bzip' {
  const Bunzip: { decode(compressed: Buffer): Buffer };
  export default Bunzip;
}
