import type { Corpus, InputDocument, Metadata } from '../../corpus/corpus.ts';

/** A source of bytes that can be opened again and again. A browser's File fits. */
export interface InputFile {
  /** The path as the user knows it, with `/` between folders. It becomes the id of a file read as one document. */
  readonly name: string;
  readonly size?: number;
  stream(): ReadableStream<Uint8Array>;
  /** Bytes start..end. With this and `size`, a zip or Parquet file is read in parts; without, it is held whole. */
  slice?(start: number, end: number): { stream(): ReadableStream<Uint8Array> };
}

export const INPUT_FORMATS = [
  'files',
  'lines',
  'csv',
  'tsv',
  'xlsx',
  'json',
  'jsonl',
  'parquet',
  'mallet',
  'ldac',
  'uci',
  'mm',
] as const;

/** `files` is one document a file, `lines` one a line, `mallet` is `name label text` lines, `mm` Matrix Market. */
export type InputFormat = (typeof INPUT_FORMATS)[number];

export interface ReadOptions {
  /** By default, told from the files' names and first lines. */
  readonly format?: InputFormat;
  /** The column that holds the text, or several to join. By default it is found. */
  readonly textColumn?: string | readonly string[];
  /** Without `textColumn`, the columns to take if the table has them all: those that a model was fitted on. */
  readonly usualColumns?: readonly string[];
  /** The column that identifies a row. By default one named `id`, else the row's position from 1. */
  readonly idColumn?: string;
  /** A WHATWG label such as `windows-1252` or `gb18030`. UTF-8 by default; a byte-order mark overrules it. */
  readonly encoding?: string;
  /** The character between the cells of a CSV file. By default it is found. */
  readonly delimiter?: string;
  /** Whether a CSV file or worksheet has a row of column names. By default it is found. */
  readonly header?: boolean;
  /** The name of the worksheet to read. By default the visible one with the most in it. */
  readonly sheet?: string;
  /** The words of a file of counts, one a line. By default it is looked for beside it, by its usual names. */
  readonly vocabulary?: InputFile;
  /** A table with a column of file names, whose other columns are joined to the documents. */
  readonly metadata?: InputFile;
  /** Opens a file that was not given, by a name like the given files' names; used to find a vocabulary. */
  readonly open?: (name: string) => InputFile | undefined | Promise<InputFile | undefined>;
  readonly signal?: AbortSignal;
}

export type Cell = Metadata[string];

/** A document with the row it came from. Its `metadata` holds every column but the text's. */
export interface InputRow extends InputDocument {
  readonly id: string;
  /** One value for each of the input's `columns`, as the user wrote it; null where the row has none. */
  readonly cells: readonly Cell[];
}

export interface TextInput {
  readonly kind: 'texts';
  readonly format: InputFormat;
  /** Streamed afresh from the files on every pass, so they need not fit in memory. */
  readonly documents: AsyncIterable<InputRow>;
  /** Distinct names, in input order. Whole files have `file` and the metadata sheet's columns; lines, `line` and `text`. */
  readonly columns: readonly string[];
  /** The columns that the text comes from; none for whole files. */
  readonly textColumns: readonly string[];
  /** The column that the ids come from, if any. */
  readonly idColumn?: string;
  /** What was chosen, skipped or unreadable. It grows during the first pass over `documents`: show it afterwards. */
  readonly notes: readonly string[];
}

export interface CountInput {
  readonly kind: 'counts';
  readonly format: InputFormat;
  readonly corpus: Corpus;
  readonly notes: readonly string[];
}

export type Input = TextInput | CountInput;

/** Counts that are read afresh on every pass, a batch at a time. */
export interface CountBatches {
  readonly vocabulary: readonly string[];
  /** Consecutive documents, each batch over the whole vocabulary. A matrix not sorted by document is one batch. */
  readonly batches: AsyncIterable<Corpus>;
  readonly notes: readonly string[];
}
