/** assembly/, compiled by scripts/assemblyscript.ts for an ordinary and a shared memory, in base64. */
declare module 'virtual:wasm-kernels' {
  export const plain: string;
  export const shared: string;
}
