// The platform's types that our declarations mention. Each merges with the real one where the user has it (from the DOM
// library, Node's types or @webgpu/types), and stands in for it where they do not.
declare global {
  interface AbortSignal {}
  interface Blob {}
  interface GPUDevice {}
  // oxlint-disable-next-line typescript/no-explicit-any, no-unused-vars -- merging needs the same parameter
  interface ReadableStream<R = any> {}
}

export {};
