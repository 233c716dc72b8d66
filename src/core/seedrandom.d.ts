// The package's main entry also pulls in six other generators and Node's crypto.
declare module 'seedrandom/lib/alea.js' {
  const alea: typeof import('seedrandom').alea;
  export default alea;
}
