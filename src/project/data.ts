import type { Comparison, Search, Stability } from '../analysis/index.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { InputRow, TextInput } from '../formats/index.ts';
import type { ReportOptions } from '../formats/write/report-options.ts';
import type { Model } from '../models/index.ts';
import type { FitOptions } from '../models/fit-options.ts';
import type { MethodName } from '../models/registry.ts';
import type { TextOptions } from '../text/options.ts';

/** The options that a project keeps. Those of other methods than the chosen one are kept too, and not used. */
export interface Settings {
  readonly text: TextOptions;
  readonly fit: Omit<
    FitOptions,
    'model' | 'method' | 'from' | 'resume' | 'device' | 'onProgress' | 'signal'
  > & {
    /** 'auto' chooses from the corpus for each fresh fit, and uses no method's own options. Without it, LDA. */
    readonly method?: MethodName | 'auto';
  };
}

/** An array, or rows that are read again for each use. */
export type Rows = readonly InputRow[] | AsyncIterable<InputRow>;

/** The user's rows as they were read, so that no later reader has to read them alike. */
export interface Texts<Documents extends Rows = Rows> extends Pick<
  TextInput,
  'kind' | 'columns' | 'textColumns' | 'idColumn' | 'notes'
> {
  readonly documents: Documents;
}

export interface Counts {
  readonly kind: 'counts';
  readonly corpus: Corpus;
  readonly notes: readonly string[];
}

export interface Fit {
  /** Kept beside the texts, since a later release may cut them into other words. */
  readonly corpus: Corpus;
  readonly model: Model;
  /** Those that it was made with. */
  readonly settings: Settings;
  /** K; '' for a topic without a name. */
  readonly names: readonly string[];
  readonly stability?: Stability;
}

/** A search for the number of topics, with the settings that it was made under. Earlier releases did not store them. */
export type ProjectSearch = Search & { readonly settings?: Settings };

/** All of a user's work on one set of texts. */
export interface ProjectData<Documents extends Rows = Rows> {
  readonly name: string;
  readonly source: Texts<Documents> | Counts;
  /** Whether `source` is a random sample of a streamed input, on all of which the model was fitted. */
  readonly sampled?: boolean;
  /** With any changes that no fit has used yet. */
  readonly settings: Settings;
  /** Whether the settings had a tokeniser of the user's own, which a file cannot hold and was not given again. */
  readonly lacksTokenizer?: boolean;
  readonly fit?: Fit;
  readonly search?: ProjectSearch;
  readonly comparison?: Comparison;
  readonly report?: ReportOptions;
}

/** A project's files by name: what its zip holds, and what the browser stores. */
export type Members = ReadonlyMap<string, Blob>;

/** Members that may be read only when they are asked for. */
export type ReadableMembers = ReadonlyMap<
  string,
  { text(): Promise<string>; arrayBuffer(): Promise<ArrayBuffer> }
>;

export const EXTENSION = '.webtopics';
