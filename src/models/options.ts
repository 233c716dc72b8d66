// The options that several methods share. A method declares its own in its folder.
import {
  custom,
  either,
  integer,
  number,
  type Option,
  type OptionsOf,
  type OptionTable,
  orAuto,
} from '../core/options.ts';
import { invalidOption } from '../core/checks.ts';
import { option, say } from '../core/messages.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { Backend } from '../engine/engine.ts';
import type { Priors } from '../engine/workspace.ts';
import type { Model, ModelData } from './model-types.ts';

export const MAX_TOPICS = 4096;
/** Priors outside this range would underflow or overflow the kernels' f32 arithmetic. */
const MIN_PRIOR = 1e-6;
const MAX_PRIOR = 1e6;

/** What a fit gives `onProgress` after each pass. */
export interface Progress {
  /** Each stage counts its passes from 1 to its own `maxPasses`. 'priors' is the learning of 'auto' priors. */
  readonly stage: 'warm-start' | 'priors' | 'fit';
  readonly pass: number;
  /** The cap; a fit usually converges well before it. */
  readonly maxPasses: number;
  /** Per token; higher is better. */
  readonly objective: number;
  readonly backend: Backend;
  /** The adapter or the number of threads, in words. */
  readonly device: string;
  /** Each topic's present top words, before topics are sorted by size. Call it inside the callback. */
  readonly topWords: (count?: number) => Promise<string[][]>;
  /** The present model, as a checkpoint for `resume` or `from`. Call it inside the callback, in the stage 'fit'. */
  readonly model: () => Promise<Model>;
}

/** One number, one for each topic (alpha) or word (eta), or 'auto' to learn it. */
export type Prior = number | ArrayLike<number> | 'auto';

/** A corpus larger than memory: each call starts again and gives the same pieces, whose vocabularies may differ. */
export type CorpusStream = () => Iterable<Corpus> | AsyncIterable<Corpus>;

const PRIOR_VALUE = number(MIN_PRIOR, MAX_PRIOR);
const PRIOR = either(
  'prior',
  orAuto(PRIOR_VALUE),
  custom<ArrayLike<number>>(
    'prior',
    'a list of such numbers',
    (list) =>
      typeof list === 'object' &&
      Boolean(list?.length) &&
      Array.from(list as unknown[]).every(PRIOR_VALUE.accepts),
  ),
);
export const MODEL = custom<ModelData>(
  'code',
  'a fitted model',
  (model) => model?.wordCounts instanceof Float32Array,
);

export const PRIOR_OPTIONS = {
  alpha: {
    type: PRIOR,
    help: "The prior on a document's topics: one number, one for each topic, or auto to learn one for each",
    defaultText: '0.1',
    label: 'Alpha: lower gives a text fewer topics',
    valueLabels: { auto: 'Learn alpha from the texts' },
  },
  eta: {
    type: PRIOR,
    help: "The prior on a topic's words: one number, one for each word, or auto to learn one for all",
    defaultText: 'min(0.05, 2 / K)',
    label: 'Eta: lower gives a topic fewer words',
    valueLabels: { auto: 'Learn eta from the texts' },
    placeholder: '0.05, or less for over 40 topics',
  },
} satisfies OptionTable;

export const INNER_ITERATIONS = {
  type: integer(1, 1000),
  help: 'Updates of the documents for each update of the topics',
  defaultText: '10; 1 for vb after a warm start',
} satisfies Option;

export function checkLength(name: string, values: ArrayLike<number>, length: number, unit: string): void {
  if (values.length === length) return;
  throw invalidOption(
    say`The length of ${option(name)}`,
    `${length}, one number for each ${unit}`,
    values.length,
  );
}

/** Priors from the options. One that is left out, or is to be learned, starts from `otherwise` or else the default. */
export function resolvePriors(
  options: OptionsOf<typeof PRIOR_OPTIONS>,
  topics: number,
  words: number,
  otherwise?: Priors,
): Priors {
  function resolve(name: keyof Priors, length: number, unit: string, usual: number): Float32Array {
    const prior = options[name];
    if (typeof prior === 'number') return new Float32Array(length).fill(prior);
    if (typeof prior !== 'object') return otherwise?.[name].slice() ?? new Float32Array(length).fill(usual);
    checkLength(name, prior, length, unit);
    return Float32Array.from(prior);
  }
  return {
    alpha: resolve('alpha', topics, 'topic', 0.1),
    eta: resolve('eta', words, 'word', Math.min(0.05, 2 / topics)),
  };
}
