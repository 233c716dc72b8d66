import type { Model } from '../../models/model-types.ts';
import type { CountBatches, Input, InputFile, ReadOptions } from './types.ts';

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

/** Reads files, zips and gzipped files as documents or as counts. Give a folder as all its files, in any order. */
export declare function readInput(
  files: InputFile | readonly InputFile[],
  options?: ReadOptions,
): Promise<Input>;
/** Reads LDA-C files in batches of `batchSize` documents, without holding them whole. */
export declare function readCountBatches(
  files: InputFile | readonly InputFile[],
  batchSize: number,
  options?: ReadOptions,
): Promise<CountBatches>;
/** Rebuilds a model from the file that MALLET's `--output-state` writes. */
export declare function readMalletState(
  file: InputFile,
  options?: Pick<ReadOptions, 'signal'>,
): Promise<Model>;
export declare function isMalletState(file: InputFile): Promise<boolean>;
/** A file of text or bytes in memory, such as pasted text. */
export declare function fileFrom(name: string, content: string | Uint8Array | Blob): InputFile;
/** Reads a stream that opens only once, such as standard input, into memory. Without an extension, content tells the format. */
export declare function fileFromStream(name: string, stream: AsyncIterable<Uint8Array>): Promise<InputFile>;
