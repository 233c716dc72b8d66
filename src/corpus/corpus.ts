import type { SparseCounts } from './counts.ts';
import type { TextSettings } from './text-settings.ts';

/** One value of a table. Dates are ISO strings. */
export type Cell = string | number | boolean | null;

/** A document's other columns. A list, such as an article's authors, puts it in the group of each item. */
export type Metadata = Readonly<Record<string, Cell | readonly Cell[]>>;

/** One input text. Without an id, its position from 1 serves. */
export interface InputDocument {
  readonly id?: string;
  readonly text: string;
  readonly metadata?: Metadata;
}

/** Texts, as strings or with an id and metadata. Any iterable serves, and is read once. */
export type Documents = Iterable<string | InputDocument> | AsyncIterable<string | InputDocument>;

/** The order of the kept tokens, and the S sentences they fall in. A sentence may be empty. */
export interface Sequence {
  /** The word id of every token, document after document. */
  readonly tokens: Uint32Array;
  /** S + 1: sentence s owns the tokens from sentenceOffsets[s] up to sentenceOffsets[s + 1]. */
  readonly sentenceOffsets: Uint32Array;
  /** D + 1: document d owns the sentences from documentOffsets[d] up to documentOffsets[d + 1]. */
  readonly documentOffsets: Uint32Array;
  /** S x 2: where each sentence starts and ends in its input text, in UTF-16 units. Only from text. */
  readonly sentenceSpans?: Uint32Array;
}

/** Where each of the D passages came from, when long texts were cut. */
export interface Passages {
  /** D: the position of the input text, from 0. */
  readonly sources: Uint32Array;
  /** D x 2: start and end in that text, in UTF-16 units. */
  readonly spans: Uint32Array;
}

/** Why a token was left out. */
export type DropReason =
  | 'duplicate'
  | 'boilerplate'
  | 'address'
  | 'markup'
  | 'number'
  | 'emoji'
  | 'length'
  | 'stop-word'
  | 'rare'
  | 'common'
  | 'vocabulary-limit';

/** What one step removed. */
export interface Removal {
  readonly reason: DropReason;
  readonly tokens: number;
  /** Its commonest words, or how its boilerplate starts; ten at most. None for duplicates, addresses and numbers, which may be private. */
  readonly examples: readonly string[];
}

/** An entry of one of the user's lists that no text holds, as it was given. */
export interface UnmatchedEntry {
  readonly option: 'stopWords' | 'keepWords' | 'joinPhrases' | 'userWords';
  readonly entry: string;
}

/** What became of the input. `tokens` is `keptTokens` + `joinedTokens` + the tokens of every removal. */
export interface CorpusSummary {
  /** Input texts; fewer than `documents` where they were cut into passages. */
  readonly texts: number;
  readonly documents: number;
  /** Documents with no kept token, duplicates included. */
  readonly emptyDocuments: number;
  readonly duplicateDocuments: number;
  /** Texts that are only a placeholder, such as "[deleted]", if there are any. */
  readonly placeholders?: number;
  /** Whose stop words applied. A language without a list may show as a relative of it. */
  readonly languages: readonly string[];
  readonly tokens: number;
  readonly keptTokens: number;
  /** Tokens that became the later words of a phrase, or the later parts of a compound. */
  readonly joinedTokens: number;
  /** V. */
  readonly words: number;
  /** The phrases in the vocabulary, commonest first. */
  readonly phrases: readonly string[];
  /** The steps that removed anything, in their order. */
  readonly removed: readonly Removal[];
  /** A word was rare in fewer documents than this. */
  readonly minDocuments: number;
  /** A word was common in more documents than this. */
  readonly maxDocuments: number;
  /** The entries of the user's lists that matched nothing, if there are any. */
  readonly unmatched?: readonly UnmatchedEntry[];
  /** Set where stop words were to go but no language was recognised, so that only English ones went. */
  readonly noLanguage?: boolean;
}

/** D documents over V words, as plain data that can be posted to a worker. */
export interface Corpus extends SparseCounts {
  /** V distinct strings. */
  readonly vocabulary: readonly string[];
  /** D. */
  readonly ids: readonly string[];
  /** D, where any document had metadata. */
  readonly metadata?: readonly Metadata[];
  /** The settings that made it, where it came from text. */
  readonly text?: TextSettings;
  /** D, where it came from text: a hash of each document's whole input text, whatever the settings. */
  readonly textHashes?: Uint32Array;
  readonly summary?: CorpusSummary;
  readonly sequence?: Sequence;
  readonly passages?: Passages;
  /** Documents left empty because they repeat an earlier one: pairs of (document, the earlier document). */
  readonly duplicates?: readonly (readonly [number, number])[];
}

export function isCorpus(input: Documents | Corpus): input is Corpus {
  return typeof input === 'object' && input !== null && 'offsets' in input;
}

/** What `corpusFromCounts` takes. */
export interface CountsInput {
  /** D + 1: document d owns the entries from offsets[d] up to offsets[d + 1]. */
  readonly offsets: ArrayLike<number>;
  /** Positions in `vocabulary`, in any order. Repeats within a document are added up. */
  readonly words: ArrayLike<number>;
  /** Counts, or any weights from 0 up. */
  readonly counts: ArrayLike<number>;
  readonly vocabulary: readonly string[];
  readonly ids?: readonly string[];
  readonly metadata?: readonly Metadata[];
}
