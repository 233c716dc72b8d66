import type { Search, Stability } from '../../src/analysis/index.ts';
import type { Corpus } from '../../src/corpus/corpus.ts';
import type { InputRow, TextInput } from '../../src/formats/index.ts';
import type { Model } from '../../src/models/index.ts';
import type { Settings } from './settings.ts';

/** The user's rows as they were read, so that no later reader has to read them alike. */
export interface Texts extends Pick<TextInput, 'kind' | 'columns' | 'textColumns' | 'idColumn' | 'notes'> {
  readonly documents: readonly InputRow[];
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

/** All of a user's work on one set of texts. */
export interface Project {
  readonly name: string;
  readonly source: Texts | Counts;
  /** As the forms stand, with changes that no fit has used yet. */
  readonly settings: Settings;
  readonly fit?: Fit;
  readonly search?: Search;
}

/** A project's files by name: what its zip holds, and what the browser stores. */
export type Members = ReadonlyMap<string, Blob>;

export const EXTENSION = '.webtopics';
