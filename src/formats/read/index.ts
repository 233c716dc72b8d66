export { fileFrom, fileFromStream } from './bytes.ts';
export { readCountBatches, readInput, readLines } from './input.ts';
export { INPUT_LIMITS } from './limits.ts';
export { isMalletState, readMalletState } from './mallet-state.ts';
export { INPUT_FORMATS } from './types.ts';
export type {
  Cell,
  CountBatches,
  CountInput,
  Input,
  InputFile,
  InputFormat,
  InputRow,
  ReadOptions,
  TextInput,
} from './types.ts';
