import type { Message } from '../../core/messages.ts';
import type { Cell, Corpus, InputDocument } from '../../corpus/corpus.ts';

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
  'ris',
  'bibtex',
  'medline',
  'wos',
  'nexis',
  'subtitles',
  'whatsapp',
  'eml',
  'mbox',
  'mallet',
  'ldac',
  'uci',
  'mm',
] as const;

/** `files` is one document a file, `lines` one a line, `mallet` is `name label text` lines, `mm` Matrix Market,
 * and `wos` the tagged form of Web of Science. */
export type InputFormat = (typeof INPUT_FORMATS)[number];

export type { Cell };

/** The column that tells where each row of a subset stood in its table, if the ids do not. */
export const INPUT_ROW = 'input_row';

/** A document with the row it came from. Its `metadata` holds every column but the text's, and a record's title too. */
export interface InputRow extends InputDocument {
  readonly id: string;
  /** One value for each of the input's `columns`, as the user wrote it; null where the row has none. */
  readonly cells: readonly Cell[];
  /** Why its file could not be read, if it could not. The text is then empty. */
  readonly note?: string;
}

/** What was chosen, skipped or unreadable. The lists grow during the first pass over the input: show them afterwards. */
export interface Notes {
  readonly notes: readonly string[];
  /** The same notes with the options that they name as data, for a program that words them for its own users. */
  readonly messages: readonly Message[];
}

/** What `readInput` gives for texts. */
export interface TextInput extends Notes {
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
  /** The conditions that chose these texts from more, if any. */
  readonly where?: readonly string[];
}

/** What `readInput` gives for files of word counts. */
export interface CountInput extends Notes {
  readonly kind: 'counts';
  readonly format: InputFormat;
  readonly corpus: Corpus;
}

/** What `readInput` gives. Its `kind` says whether the files held texts or counts. */
export type Input = TextInput | CountInput;

/** Counts that are read afresh on every pass, a batch at a time. */
export interface CountBatches extends Notes {
  readonly vocabulary: readonly string[];
  /** Consecutive documents, each batch over the whole vocabulary. A matrix not sorted by document is one batch. */
  readonly batches: AsyncIterable<Corpus>;
}
