import type { Comparison } from '../../analysis/effects/options.ts';
import type { Corpus, InputDocument } from '../../corpus/corpus.ts';
import type { Inference, Model } from '../../models/model-types.ts';
import type { Cell } from '../read/types.ts';
import type { ReportOptions } from './report-options.ts';

/** An input text, with one cell for each of the source's columns where it came from a table. */
export interface SourceRow extends InputDocument {
  readonly cells?: readonly Cell[];
  /** Why its file could not be read, if it could not. */
  readonly note?: string;
}

/** The texts that a corpus was built from. What `readInput` gives for texts fits as it is. */
export interface Source {
  /** In input order, and read once for each export that shows them. An array fits. */
  readonly documents: Iterable<string | SourceRow> | AsyncIterable<string | SourceRow>;
  /** The names of each row's `cells`. Without them, a row shows its metadata and its text. */
  readonly columns?: readonly string[];
  readonly textColumns?: readonly string[];
  readonly idColumn?: string;
  /** The conditions that chose these texts from more, for Methods. */
  readonly where?: readonly string[];
}

/** What the exports are made from. */
export interface Results {
  readonly model: Model;
  /** The corpus that the model was fitted on, or that of `inference`. */
  readonly corpus: Corpus;
  /** Without it, rows show the corpus's ids and metadata, and no text. */
  readonly source?: Source;
  /** The topics of new documents, to write in place of the training documents'. */
  readonly inference?: Inference;
  /** All of a streamed input, for the files with a row for each document, where `corpus` is only a sample of it. */
  readonly whole?: StreamedResults;
  /** Whether `corpus` is only a sample of a streamed input. `whole` implies it. */
  readonly sampled?: boolean;
  /** For the report's Trends: what to compare by, split by, hold constant and count together, or a formula. */
  readonly comparison?: Comparison;
  /** What the report holds beyond its defaults. */
  readonly report?: ReportOptions;
  /** Words that the report covers besides the corpus's own stop words: those that were removed after the fit. */
  readonly removedWords?: readonly string[];
  readonly signal?: AbortSignal;
}

export const isSampled = ({ sampled = false, whole }: Results) => sampled || whole !== undefined;

/** The results of consecutive parts of one input, which have the same columns. */
export type Pieces = Iterable<Results> | AsyncIterable<Results>;

export const piecesOf = (results: Results): Pieces => results.whole?.pieces() ?? [results];

/** An input that is never held at once. Each call goes through it again, in order. */
export interface StreamedResults {
  pieces(): Pieces;
  /** The pieces' corpora alone, which saves inferring their topics. */
  counts(): AsyncIterable<Corpus>;
}

/** Pieces of a file, in order. A string is UTF-8. */
export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** 'standard' files are written for every fit; the others when asked for. */
export const EXPORT_GROUPS = [
  'standard',
  'words',
  'tree',
  'json',
  'parquet',
  'ldavis',
  'ldac',
  'uci',
  'mm',
  'compact',
  'related',
] as const;
/** The name by which `--export` asks for a file. The `'standard'` ones are always written. */
export type ExportGroup = (typeof EXPORT_GROUPS)[number];

/** One file of results. It is made when its chunks are read. */
export interface ExportFile {
  readonly name: string;
  readonly description: string;
  readonly mediaType: string;
  /** 'vocabulary' goes with 'ldac', 'uci' and 'mm'. */
  readonly group: ExportGroup | 'vocabulary';
  /** What its reader should know, such as that cells were changed. Complete once the chunks have been read. */
  readonly notes?: readonly string[];
  /** Does the work, afresh on each call. */
  chunks(): Chunks;
}
