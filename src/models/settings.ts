import { checkChoice, checkInteger, checkKeys, checkNumber, invalidOption } from '../core/checks.ts';
import { checkBackendChoice } from '../engine/open.ts';
import type { ModelKind, Training } from './model-types.ts';
import type { LdaOptions, PlsaOptions, Prior } from './option-types.ts';
import type { Priors } from './workspace.ts';

export const MAX_TOPICS = 1024;
/** Priors outside this range would underflow or overflow the kernels' f32 arithmetic. */
export const MIN_PRIOR = 1e-6;
export const MAX_PRIOR = 1e6;

export type AnyOptions = LdaOptions & PlsaOptions;

/** Checked options, with the defaults that need no corpus filled in. */
export interface Settings extends AnyOptions {
  readonly kind: ModelKind;
  readonly algorithm: Training['method'];
  readonly topics: number;
  readonly maxPasses: number;
  readonly tolerance: number;
  readonly warmStart: number;
  readonly seed: number;
  readonly innerIterations: number;
}

const COMMON =
  'topics maxPasses tolerance warmStart from seedWords seed sortTopics backend device threads onProgress signal';
const KEYS: Record<ModelKind, string> = {
  lda: `${COMMON} method alpha eta innerIterations`,
  plsa: `${COMMON} temperature`,
  ratm: `${COMMON} alpha eta`,
};

function checkPrior(name: string, prior: Prior | undefined): void {
  if (prior === undefined || prior === 'auto') return;
  const values = typeof prior === 'object' && prior?.length > 0 ? Array.from(prior) : [prior];
  for (const value of values) checkNumber(name, value, MIN_PRIOR, MAX_PRIOR);
}

function checkSeedWords({ seedWords }: AnyOptions, topics: number): void {
  if (seedWords === undefined) return;
  const isWords = (list: unknown) => Array.isArray(list) && list.every((word) => typeof word === 'string');
  if (Array.isArray(seedWords) && seedWords.every(isWords) && seedWords.length <= topics) return;
  throw invalidOption('seedWords', `at most ${topics} lists of words, one for each topic`, seedWords);
}

/** Refuses bad options as a fit would, without needing the corpus. */
export function checkFitOptions(kind: ModelKind, options: AnyOptions): Settings {
  checkKeys(`A fit of ${kind.toUpperCase()}`, options, KEYS[kind].split(' '));
  const { from, onProgress, temperature } = options;
  if (from !== undefined && !(from?.wordCounts instanceof Float32Array)) {
    throw invalidOption('from', 'a fitted model', from);
  }
  const topics = checkInteger('topics', options.topics ?? from?.topics, 1, MAX_TOPICS);
  if (from && from.topics !== topics)
    throw invalidOption('topics', `${from.topics} to continue this model`, topics);
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw invalidOption('onProgress', 'a function', onProgress);
  }
  checkBackendChoice(options);
  checkPrior('alpha', options.alpha);
  checkPrior('eta', options.eta);
  if (typeof options.alpha === 'object') checkLength('alpha', options.alpha, topics, 'topic');
  checkSeedWords(options, topics);
  if (temperature !== undefined && temperature !== 'auto') checkNumber('temperature', temperature, 0.1, 1);

  const inherited = from?.kind === 'lda' ? from.training.method : 'cvb0';
  const methods = ['cvb0', 'vb'] as const;
  const algorithm =
    kind === 'lda'
      ? checkChoice('method', options.method ?? inherited, methods)
      : kind === 'plsa'
        ? 'em'
        : kind;
  const startsCold = from !== undefined || algorithm === 'em';
  const maxPasses = checkInteger('maxPasses', options.maxPasses ?? 300, 1);
  // A low cap asks for a quick fit, so it shortens the warm start too.
  const warmStart = checkInteger(
    'warmStart',
    options.warmStart ?? (startsCold ? 0 : Math.min(16 + 2 * maxPasses, 40)),
    0,
  );
  return {
    ...options,
    kind,
    algorithm,
    topics,
    warmStart,
    maxPasses,
    tolerance: checkNumber('tolerance', options.tolerance ?? 0.002, 0),
    seed: checkInteger('seed', options.seed ?? 1, 0, Number.MAX_SAFE_INTEGER),
    // After a good start the documents are already in step with the topics, and more sweeps add little.
    innerIterations: checkInteger(
      'innerIterations',
      options.innerIterations ?? (warmStart || from ? 1 : 10),
      1,
      1000,
    ),
  };
}

function checkLength(name: string, values: ArrayLike<number>, length: number, unit: string): void {
  if (values.length === length) return;
  throw invalidOption(`The length of ${name}`, `${length}, one number for each ${unit}`, values.length);
}

function defaultPriors(topics: number, words: number): Priors {
  return {
    alpha: new Float32Array(topics).fill(0.1),
    eta: new Float32Array(words).fill(Math.min(0.05, 2 / topics)),
  };
}

/** The priors that a fit starts with: those given, else those of the model it continues, else the defaults. */
export function startingPriors(settings: Settings, words: number, inherited?: Priors): Priors {
  if (settings.kind === 'plsa')
    return { alpha: new Float32Array(settings.topics), eta: new Float32Array(words) };
  if (typeof settings.eta === 'object') checkLength('eta', settings.eta, words, 'word');
  const otherwise = inherited ?? defaultPriors(settings.topics, words);
  const resolve = (name: keyof Priors) => {
    const prior = settings[name];
    if (typeof prior === 'object') return Float32Array.from(prior);
    return typeof prior === 'number' ? otherwise[name].map(() => prior) : otherwise[name].slice();
  };
  return { alpha: resolve('alpha'), eta: resolve('eta') };
}
