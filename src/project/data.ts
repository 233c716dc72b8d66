import type { Comparison, Search, Stability } from '../analysis/index.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { InputRow, TextInput } from '../formats/index.ts';
import type { ReportOptions } from '../formats/write/report-options.ts';
import type { Model } from '../models/index.ts';
import type { FitOptions } from '../models/fit-options.ts';
import type { MethodName } from '../models/registry.ts';
import type { TextOptions } from '../text/options.ts';
import type { Parts } from './parts.ts';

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

/** The options with which the workbench read its files, as JSON. */
export type ReadingRecord = Readonly<Record<string, unknown>>;

/** The user's rows as they were read, so that no later reader has to read them alike. */
export interface Texts<Documents extends Rows = Rows> extends Pick<
  TextInput,
  'kind' | 'columns' | 'textColumns' | 'idColumn' | 'where' | 'notes'
> {
  readonly documents: Documents;
  readonly reading?: ReadingRecord;
}

export interface Counts {
  readonly kind: 'counts';
  readonly corpus: Corpus;
  readonly notes: readonly string[];
  readonly reading?: ReadingRecord;
}

export type Source<Documents extends Rows = Rows> = Texts<Documents> | Counts;

/** A source without its rows or counts. */
export type SourceRecord = Omit<Texts, 'documents'> | Omit<Counts, 'corpus'>;

export const FIT_STEPS = ['fresh', 'refit', 'merge', 'split'] as const;

export interface Fit {
  /** Kept beside the texts, since a later release may cut them into other words. */
  readonly corpus: Corpus;
  readonly model: Model;
  /** Those that it was made with. */
  readonly settings: Settings;
  /** K; '' for a topic without a name. */
  readonly names: readonly string[];
  readonly stability?: Stability;
  /** From 1, in the order in which the project's fits were made. */
  readonly number: number;
  /** How it was made, and the number of the fit that it replaced. */
  readonly origin?: { readonly step: (typeof FIT_STEPS)[number]; readonly from: number };
}

/** A fit that is yet to join a project. */
export type NewFit = Omit<Fit, 'number' | 'origin'>;

/** A fit without its large parts. */
export type FitRecord = Omit<Fit, 'corpus' | 'model'>;

/** The choices that name columns, and so hold only for texts that have those. */
export type ColumnChoices = Pick<ProjectData, 'comparison' | 'report'>;

/** A fit to return to. Its large parts are held as files, and are read only then. */
export interface OtherFit extends ColumnChoices {
  readonly fit: FitRecord;
  /** With the changes that were waiting when it was left. */
  readonly settings: Settings;
  readonly source: SourceRecord;
  readonly parts: Parts;
}

/** A search for the number of topics, with the settings that it was made under. Earlier releases did not store them. */
export type ProjectSearch = Search & {
  readonly settings?: Settings;
  /** The `readingKey` of its texts. */
  readonly reading?: string;
};

/** The numbers of topics that a search had finished when it was stopped. */
export type UnfinishedSearch = Pick<ProjectSearch, 'curve' | 'settings' | 'reading'>;

/** All of a user's work on one set of texts. */
export interface ProjectData<Documents extends Rows = Rows> {
  readonly name: string;
  /** What the present fit is of. */
  readonly source: Source<Documents>;
  /** The same input read in another way, which the next fit will take. */
  readonly nextSource?: Source<Documents>;
  /** Whether `source` is a random sample of a streamed input, on all of which the model was fitted. */
  readonly sampled?: boolean;
  /** With any changes that no fit has used yet. */
  readonly settings: Settings;
  /** Whether the settings had a tokeniser of the user's own, which a file cannot hold and was not given again. */
  readonly lacksTokenizer?: boolean;
  readonly fit?: Fit;
  /** In the order of their numbers. A project that has this list adds to it every fit that another replaces. */
  readonly otherFits?: readonly OtherFit[];
  readonly search?: ProjectSearch;
  /** Of a later search than that. */
  readonly unfinishedSearch?: UnfinishedSearch;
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
