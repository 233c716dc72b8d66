import { checkChoice, checkInteger, checkKeys, checkNumber, invalidOption } from '../core/checks.ts';
import type { Tokenizer } from '../corpus/text-settings.ts';

/** Which words a corpus keeps. `buildCorpus` picks the limits that are left out; tokens get none. */
export interface FilterOptions {
  /** Words or phrases to remove, besides the language's own stop words. */
  readonly stopWords?: readonly string[];
  /** Words in fewer documents are removed. */
  readonly minDocuments?: number;
  /** Words in a larger share of the documents, from 0 to 1, are removed. */
  readonly maxDocumentShare?: number;
  /** The largest vocabulary; the commonest words stay. */
  readonly maxWords?: number;
}

export interface TextOptions extends FilterOptions {
  /** ISO 639-1 codes, which choose stop words and stemmers. 'auto', the default, finds them. */
  readonly language?: string | readonly string[];
  /** false keeps the language's stop words. */
  readonly builtInStopWords?: boolean;
  /** Words that no step removes. */
  readonly keepWords?: readonly string[];
  /** Words that are never split in Chinese, Japanese or Thai. */
  readonly userWords?: readonly string[];
  /** The fewest letters of a word in an alphabet; 2 by default. */
  readonly minLength?: number;
  /** true finds phrases such as "united states" and counts each as one word. */
  readonly phrases?: boolean;
  /** Phrases of the user's own, joined with or without `phrases`. */
  readonly joinPhrases?: readonly string[];
  /** true counts a word's inflections as one, shown as the commonest of them. */
  readonly stem?: boolean;
  /** Cuts long texts, between sentences, into passages of about this many words; true means 200. */
  readonly passages?: boolean | number;
  /** true empties a document whose words repeat an earlier one's. Its row stays. */
  readonly dropDuplicates?: boolean;
  /** Replaces splitting, case folding and the removal of addresses, numbers and short words. */
  readonly tokenizer?: Tokenizer;
  readonly signal?: AbortSignal;
}

type Check = (name: string, value: unknown) => unknown;

export function isStrings(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

const flag: Check = (name, value) => checkChoice(name, value, [true, false]);
const count: Check = (name, value) => checkInteger(name, value, 1);
const strings: Check = (name, value) => {
  if (!isStrings(value)) throw invalidOption(name, 'an array of strings', value);
};

export function checkTokenizer(name: string, value: unknown): void {
  if (typeof value !== 'function') throw invalidOption(name, 'a function from a text to its tokens', value);
}

const FILTER_CHECKS: Record<keyof FilterOptions, Check> = {
  stopWords: strings,
  minDocuments: count,
  maxDocumentShare: (name, value) => checkNumber(name, value, 0, 1),
  maxWords: count,
};

function check(owner: string, options: object, checks: Record<string, Check>): void {
  checkKeys(owner, options, Object.keys(checks));
  for (const [name, value] of Object.entries(options)) if (value !== undefined) checks[name](name, value);
}

export function checkFilterOptions(owner: string, options: FilterOptions): void {
  check(owner, options, FILTER_CHECKS);
}

export function checkTextOptions(options: TextOptions): void {
  check('buildCorpus', options, {
    ...FILTER_CHECKS,
    language: (name, value) => strings(name, [value].flat()),
    builtInStopWords: flag,
    keepWords: strings,
    userWords: strings,
    minLength: count,
    phrases: (name, value) => {
      if (typeof value !== 'boolean')
        throw invalidOption(name, 'true or false (a list goes in joinPhrases)', value);
    },
    joinPhrases: strings,
    stem: flag,
    passages: (name, value) => typeof value === 'boolean' || count(name, value),
    dropDuplicates: flag,
    tokenizer: checkTokenizer,
    signal: () => {},
  } satisfies Record<keyof TextOptions, Check>);
}
