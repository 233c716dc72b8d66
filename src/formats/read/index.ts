export { fileFrom, fileFromStream } from './bytes.ts';
export { readCountBatches, readInput, readLines } from './input.ts';
export { INPUT_LIMITS } from './limits.ts';
export { isMalletState, readMalletState } from './mallet-state.ts';
export { READ_OPTIONS, type ReadOptions } from './options.ts';
export * from './types.ts';
