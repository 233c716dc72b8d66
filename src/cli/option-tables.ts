import { INPUT_FORMATS, type ReadOptions } from '../formats/read/index.ts';
import type { AnyOptions } from '../models/settings.ts';
import type { TextOptions } from '../text/index.ts';
import * as value from './option-values.ts';

/** One option of the library, under its own name. On the command line that name is in kebab case. */
export interface OptionSpec {
  readonly help: string;
  /** Its value as help shows it: `<n>`, or `[n]` if optional. A switch has none. */
  readonly takes?: string;
  /** Without it, the value is passed as text. */
  readonly parse?: value.Parse;
  /** It may be given several times, and the lists are joined. */
  readonly repeats?: true;
  /** The switch is `--no-name`; with 'both', `--name` exists too. */
  readonly negated?: true | 'both';
  /** A flag that differs from the library's name. */
  readonly flag?: string;
}

export interface OptionTable {
  readonly heading: string;
  readonly options: Readonly<Record<string, OptionSpec>>;
}

/** Makes the compiler ask for a row when the library gains an option. */
type Rows<Options, Omitted = never> = Record<Exclude<keyof Options, Omitted | 'signal'>, OptionSpec>;

const number = (help: string) => ({ help, takes: '<n>', parse: value.number });
const words = (help: string) => ({ help, takes: '<words|file>', parse: value.words, repeats: true }) as const;
const prior = (help: string) => ({ help, takes: '<n|list|file|auto>', parse: value.prior });

const backend = {
  backend: { takes: '<name>', help: 'auto (default), webgpu, wasm or reference' },
  threads: number('CPU threads; the result does not depend on it (default: all cores)'),
};

const tokenizer = {
  takes: '<module>',
  parse: value.defaultExport,
  help: 'a JavaScript file whose default export cuts a text into an array of tokens',
};

export const READING = {
  heading: 'Reading:',
  options: {
    format: { takes: '<name>', help: `${INPUT_FORMATS.join(', ')} (default: found)` },
    textColumn: {
      takes: '<name>',
      repeats: true,
      help: 'the column of text; repeat to join (default: found)',
    },
    idColumn: { takes: '<name>', help: 'the column that identifies a row (default: id, or the position)' },
    encoding: { takes: '<label>', help: 'such as windows-1252 or gb18030 (default: utf-8)' },
    delimiter: {
      takes: '<character>',
      help: 'what separates cells, or "tab" (default: found)',
    },
    header: { negated: 'both', help: 'whether the first row names the columns (default: found)' },
    sheet: { takes: '<name>', help: 'the worksheet to read (default: the first)' },
    vocabulary: {
      flag: 'vocab',
      takes: '<file>',
      parse: value.file,
      help: 'the words of a file of counts, one a line',
    },
    metadata: { takes: '<file>', parse: value.file, help: 'a table to join to the documents by file name' },
  } satisfies Rows<ReadOptions, 'open' | 'usualColumns'>,
};

export const TEXT = {
  heading: 'Text:',
  options: {
    language: {
      takes: '<codes>',
      parse: value.items,
      repeats: true,
      help: 'such as en or zh,en (default: found)',
    },
    stopWords: words('more words to remove: a,b,c or a file with one a line'),
    builtInStopWords: { negated: true, help: "keep the language's own stop words" },
    keepWords: words('words that no step removes'),
    userWords: words('words never split in Chinese, Japanese or Thai'),
    phrases: { help: 'find phrases such as "united states"' },
    joinPhrases: words('phrases of your own'),
    stem: { help: "count a word's inflections as one" },
    passages: {
      takes: '[n]',
      parse: value.number,
      help: 'cut long texts into passages of about n words (200)',
    },
    dropDuplicates: { help: 'leave repeated texts out of the fit; their rows stay' },
    minLength: number('the fewest letters of a word in an alphabet (default: 2)'),
    minDocuments: number('remove words found in fewer documents'),
    maxDocumentShare: number('remove words found in a larger share of the documents, 0 to 1'),
    maxWords: number('the largest vocabulary'),
    tokenizer,
  } satisfies Rows<TextOptions, 'knownPhrases'>,
};

export const FITTING = {
  heading: 'Fitting:',
  options: {
    method: { takes: '<name>', help: 'LDA: cvb0 (default), vb, online or gibbs' },
    alpha: prior("the prior on a document's topics: one number, or one for each topic"),
    eta: prior("the prior on a topic's words: one number, or one for each word"),
    seedWords: {
      ...words('words that anchor a topic; repeat for the next, or give a file with a topic a line'),
      parse: value.wordLists,
    },
    maxPasses: number('the most passes; a fit stops sooner when it converges'),
    tolerance: number('the gain under which a fit stops; 0 runs every pass'),
    warmStart: number('passes of tempered EM before the method begins'),
    innerIterations: number('vb and online: updates of each document for one of the topics'),
    burnIn: number('gibbs: the sweeps before averaging begins'),
    batchSize: number('online: the documents in each update'),
    replace: { help: "online with --from: the input replaces the model's documents, and is not added" },
    temperature: { takes: '<n|auto>', parse: value.numberOrAuto, help: 'PLSA: under 1 softens the E-step' },
    window: number('RATM: the earlier sentences that one can attend to (default: 3)'),
    concentration: {
      takes: '<n|auto>',
      parse: value.numberOrAuto,
      help: 'RATM: how closely a sentence follows what it attends to',
    },
    seed: number('one seed gives one result (default: 1)'),
    sortTopics: { negated: true, help: 'leave the topics unsorted, instead of largest first' },
    ...backend,
  } satisfies Rows<AnyOptions, 'topics' | 'from' | 'device' | 'onProgress'>,
};

export const INFERRING = {
  heading: 'Inferring:',
  options: { ...backend, backend: { takes: '<name>', help: 'wasm (default), webgpu or reference' } },
};

export const LOADING = { heading: 'Inferring:', options: { tokenizer } };
