import type { Dendrogram } from '../analysis/branches.ts';
import type {
  ColumnSummary,
  Comparison,
  Period,
  PrevalenceBin,
  TopicDescription,
  LabelAgreement,
  TopicCorrelations,
  TopicWording,
  WordingOptions,
} from '../analysis/index.ts';
import type { ModelKind } from '../models/model-types.ts';

/* What the views show. All of it is small and plain, to be posted from a worker or stored in a report. */

export type Share = readonly [topic: number, share: number];

export interface TopicRow extends TopicDescription {
  readonly words: readonly string[];
  /** NPMI. */
  readonly coherence: number;
  /** After several starts, from 0 to 1. */
  readonly agreement?: number;
}

/** The columns that head a document's card. */
export interface CardColumns {
  readonly title?: string;
  readonly date?: string;
  readonly groups: readonly string[];
}

export interface Overview {
  readonly kind: ModelKind;
  readonly topics: readonly TopicRow[];
  readonly tree: Dendrogram;
  readonly documents: number;
  /** Whether the documents are passages of longer texts. */
  readonly cut: boolean;
  /** The texts' commonest language, which chooses their font. */
  readonly language?: string;
  readonly columns: readonly ColumnSummary[];
  readonly heads: CardColumns;
  /** The objective of each pass. */
  readonly history: readonly number[];
  readonly notes: readonly string[];
  readonly methods: string;
  /** RATM: lag 1, lag 2, ..., the document. */
  readonly meanAttention?: readonly number[];
}

export interface WordBar {
  readonly word: string;
  /** P(word | topic). */
  readonly weight: number;
  /** P(word). */
  readonly overall: number;
}

export interface WordUses {
  /** As the model spells it. */
  readonly word: string;
  readonly tokens: number;
  /** The topics that hold nearly all of those, largest first. */
  readonly topics: readonly Share[];
}

export interface DocumentCard {
  readonly document: number;
  readonly id: string;
  readonly metadata: readonly (readonly [name: string, value: string])[];
  readonly excerpt: string;
  /** The tokens that its shares rest on. */
  readonly tokens: number;
  /** Absent where no word was kept. */
  readonly share?: Share;
  /** For a duplicate that the fit ignored, the id of the document that it repeats, whose topics it is given. */
  readonly duplicateOf?: string;
  /** In a search's results, the page of the first match. */
  readonly page?: number;
}

export interface DocumentList {
  readonly cards: readonly DocumentCard[];
  readonly more: boolean;
}

export interface SearchResults extends DocumentList {
  /** The documents that match, those of them with the words side by side, and the texts that they were cut from. */
  readonly documents: number;
  readonly phrases: number;
  readonly texts: number;
  /** What was searched, if not everything. */
  readonly scope?: string;
}

/** A text with the likeliest topic of each word that the model knows. */
export interface MarkedText {
  readonly text: string;
  readonly marks: readonly (readonly [start: number, end: number, topic: number])[];
  /** The main topics, largest first; none where too few words are known. */
  readonly shares: readonly Share[];
  /** The tokens that the model knows and, in a new text, those that it does not. */
  readonly tokens: number;
  readonly unknownTokens?: number;
}

export interface SentenceRow {
  /** From 1, in the whole text, as in sentences.csv. */
  readonly number: number;
  readonly text: string;
  /** Its largest topic of all, unless the model knows none of its words. */
  readonly top?: Share;
  /** One for each of the document's `shares`. */
  readonly shares: readonly number[];
  /** Lag 1, lag 2, ..., the document. */
  readonly attention: readonly number[];
}

/** One page of a document. */
export interface DocumentPage extends MarkedText {
  readonly card: DocumentCard;
  /** From 0. */
  readonly page: number;
  readonly pages: number;
  /** RATM: the sentences that start on this page. */
  readonly sentences?: readonly SentenceRow[];
}

/** A point of a regression's curve has no `texts`. */
export interface TrendBin
  extends
    Omit<PrevalenceBin, 'texts' | 'tokens' | 'share' | 'low' | 'high'>,
    Partial<Pick<PrevalenceBin, 'texts'>> {
  /** K each. Null where there is no interval. */
  readonly share: readonly number[];
  readonly low: readonly (number | null)[];
  readonly high: readonly (number | null)[];
}

/** The columns that an estimate holds constant, and the one whose texts count together. */
export interface Adjustments {
  readonly holding: readonly string[];
  readonly cluster?: string;
}

/** The share in `level` less that in `reference`. */
export interface Difference extends Pick<TrendBin, 'low' | 'high'> {
  readonly level: string;
  readonly reference: string;
  /** K each. */
  readonly estimate: readonly number[];
  readonly adjustedP: readonly (number | null)[];
}

export interface Differences extends Adjustments {
  readonly column: string;
  readonly pairs: readonly Difference[];
}

export interface Trend extends Adjustments {
  readonly column: string;
  readonly kind: 'date' | 'number' | 'group';
  readonly period?: Period;
  readonly split?: string;
  /** Set where the bins are the predictions of this regression. */
  readonly formula?: string;
  readonly bins: readonly TrendBin[];
  readonly differences?: Differences;
  readonly note: string;
  readonly methods: string;
}

/** How the groups of a column word one topic. Without groups, the note says why. */
export interface Wording extends Pick<TopicWording, 'series'> {
  readonly groups: readonly {
    readonly label: string;
    readonly texts: number;
    readonly tokens: number;
    readonly words: readonly string[];
    readonly distinctive: readonly string[];
  }[];
  /** Whether the groups are periods or ranges. */
  readonly isOrdered: boolean;
  readonly note: string;
}

export type Links = Pick<TopicCorrelations, 'links' | 'whyNone' | 'notes'> & Pick<Adjustments, 'cluster'>;

/** Where the views get their data: the worker that holds a fit, or the data inside a report. */
export interface Explorer {
  /** The words that come first at any relevance, in no order. */
  words(topic: number): Promise<readonly WordBar[]>;
  /** Where a word is used, or why that is not known. */
  uses(word: string): Promise<WordUses | string>;
  map(): Promise<readonly (readonly [x: number, y: number])[]>;
  /** A longer list begins with the shorter one, here and in `find`. */
  typical(topic: number, count: number): Promise<DocumentList>;
  find(query: string, count: number): Promise<SearchResults>;
  page(document: number, page: number): Promise<DocumentPage>;
  similar(document: number): Promise<readonly DocumentCard[]>;
  wording(
    topic: number,
    column: string,
    options: Pick<WordingOptions, 'period' | 'cluster'>,
  ): Promise<Wording>;
  links(cluster?: string): Promise<Links>;
  agreement(column: string): Promise<LabelAgreement>;
  trend(column: string, comparison: Comparison): Promise<Trend>;
}
