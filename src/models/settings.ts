import { checkChoice, checkInteger, checkKeys, checkNumber, invalidOption } from '../core/checks.ts';
import { checkBackendChoice } from '../engine/open.ts';
import { checkModel } from './estimates.ts';
import type { ModelKind, Training } from './model-types.ts';
import type { LdaOptions, PlsaOptions, Prior, RatmOptions } from './option-types.ts';
import type { Priors } from '../engine/workspace.ts';

export const MAX_TOPICS = 1024;
/** Priors outside this range would underflow or overflow the kernels' f32 arithmetic. */
export const MIN_PRIOR = 1e-6;
export const MAX_PRIOR = 1e6;

export type AnyOptions = LdaOptions & PlsaOptions & RatmOptions;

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
  lda: `${COMMON} method alpha eta innerIterations burnIn batchSize replace`,
  plsa: `${COMMON} temperature`,
  ratm: `${COMMON} alpha eta window concentration`,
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
  throw invalidOption(
    'seedWords',
    `a list of at most ${topics} lists of words, such as [['war', 'army'], ['tax']]`,
    seedWords,
  );
}

const METHODS = ['cvb0', 'vb', 'online', 'gibbs'] as const;
const MAX_PASSES: Record<Training['method'], number> = {
  cvb0: 300,
  vb: 300,
  em: 300,
  gibbs: 200,
  online: 10,
  ratm: 200,
};

/** Whether a method's warm start ends with a third of leave-one-out passes; begin.ts says why. */
export function startsGently(algorithm: Training['method']): boolean {
  return algorithm === 'vb' || algorithm === 'online' || algorithm === 'gibbs';
}

/** An option that the method would ignore is refused. */
function checkMethodOptions(options: AnyOptions, algorithm: Training['method'], maxPasses: number): void {
  const { temperature, burnIn, batchSize, window, concentration } = options;
  const owners = {
    innerIterations: ['vb', 'online'],
    burnIn: ['gibbs'],
    batchSize: ['online'],
    replace: ['online'],
  } as const;
  for (const [name, methods] of Object.entries(owners)) {
    if (options[name as keyof typeof owners] === undefined || methods.some((method) => method === algorithm))
      continue;
    throw invalidOption(`With ${name}, method`, methods.join(' or '), algorithm);
  }
  if (temperature !== undefined && temperature !== 'auto') checkNumber('temperature', temperature, 0.1, 1);
  if (burnIn !== undefined) checkInteger('burnIn', burnIn, 0, maxPasses - 1);
  if (options.replace !== undefined) checkChoice('replace', options.replace, [true, false]);
  if (batchSize !== undefined) checkInteger('batchSize', batchSize, 1);
  if (window !== undefined) checkInteger('window', window, 0, 8);
  if (concentration !== undefined && concentration !== 'auto' && concentration !== Infinity) {
    checkNumber('concentration', concentration, 0.01);
  }
}

/** Refuses bad options as a fit would, without needing the corpus. */
export function checkFitOptions(kind: ModelKind, options: AnyOptions = {}): Settings {
  checkKeys(`A fit of ${kind.toUpperCase()}`, options, KEYS[kind].split(' '));
  const { from, onProgress, sortTopics } = options;
  if (from !== undefined) checkModel('from', from);
  const topics = checkInteger('topics', options.topics ?? from?.topics, 1, MAX_TOPICS);
  if (from && from.topics !== topics)
    throw invalidOption('topics', `${from.topics} to continue this model`, topics);
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw invalidOption('onProgress', 'a function', onProgress);
  }
  if (sortTopics !== undefined) checkChoice('sortTopics', sortTopics, [true, false]);
  checkBackendChoice(options);
  checkPrior('alpha', options.alpha);
  checkPrior('eta', options.eta);
  if (typeof options.alpha === 'object') checkLength('alpha', options.alpha, topics, 'topic');
  checkSeedWords(options, topics);

  const method = options.method ?? (from?.kind === 'lda' ? from.training.method : 'cvb0');
  const algorithm = kind === 'lda' ? checkChoice('method', method, METHODS) : kind === 'plsa' ? 'em' : kind;
  const maxPasses = checkInteger('maxPasses', options.maxPasses ?? MAX_PASSES[algorithm], 1);
  checkMethodOptions(options, algorithm, maxPasses);
  // A low cap asks for a quick fit, so it shortens the warm start too.
  const afresh = Math.min(16 + 2 * maxPasses, 40) * (startsGently(algorithm) ? 1.5 : 1);
  // A model that is continued needs one only to move towards new seeds.
  const usualWarmStart = from ? (options.seedWords ? 20 : 0) : afresh;
  const warmStart = checkInteger('warmStart', options.warmStart ?? usualWarmStart, 0);
  // After a good start the documents are already in step with the topics, and more sweeps add little.
  const usualIterations = algorithm === 'vb' && (warmStart || from) ? 1 : 10;
  return {
    ...options,
    ...(kind === 'plsa' && {
      temperature: options.temperature ?? Number(from?.training.settings.temperature ?? 1),
    }),
    kind,
    algorithm,
    topics,
    maxPasses,
    warmStart,
    tolerance: checkNumber('tolerance', options.tolerance ?? 0.002, 0),
    seed: checkInteger('seed', options.seed ?? 1, 0, Number.MAX_SAFE_INTEGER),
    innerIterations: checkInteger('innerIterations', options.innerIterations ?? usualIterations, 1, 1000),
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
