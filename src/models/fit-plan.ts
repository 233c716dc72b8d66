import { checkChoice, checkKeys, invalidOption } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { option, say } from '../core/messages.ts';
import { checkOptions, withoutUndefined } from '../core/options.ts';
import { checkBackendChoice } from '../engine/open.ts';
import type { ModelData } from './model-types.ts';
import { checkLength } from './options.ts';
import { appliesTo, COMMON_OPTIONS, FIT_OPTIONS, type FitOptions, ownersOf } from './fit-options.ts';
import { METHOD_NAMES, type MethodName, METHODS, MODEL_KINDS } from './registry.ts';
import { SEED_WORDS, toSeedLists, toSeedWords } from './seed-lists.ts';

type Decided =
  | 'topics'
  | 'method'
  | 'maxPasses'
  | 'tolerance'
  | 'starts'
  | 'warmStart'
  | 'seed'
  | 'sortTopics';

/** Checked options, with the defaults that need no corpus filled in. When resuming, `from` is the checkpoint. */
export type FitPlan = FitOptions & Required<Pick<FitOptions, Decided>>;

const STEERING_PASSES = 20;
/** Merging holds a number for each pair of the starts' topics. */
const MOST_MERGED = 8192;
/** Up to this many topics, any number of starts can be merged. */
export const MERGEABLE_TOPICS = 1024;

/** A start costs in proportion to the topics, so few topics can afford more starts. */
function usualStarts(topics: number): number {
  return topics > MERGEABLE_TOPICS ? 1 : Math.min(Math.max(Math.floor(300 / topics), 4), 8);
}

/** Options that may change when a fit is resumed, since they do not change what is being fitted. */
const FREE_TO_CHANGE = new Set(['maxPasses', 'backend', 'threads']);

/** The options that a checkpoint stores, as JSON holds them. */
export function storedOptions(options: FitOptions): Record<string, unknown> {
  const toJson = (value: unknown) =>
    value === Infinity ? 'Infinity' : ArrayBuffer.isView(value) ? [...(value as Float32Array)] : value;
  const stored = Object.entries(options).filter(
    ([name, value]) => value !== undefined && FIT_OPTIONS[name].type.entry !== 'code',
  );
  return Object.fromEntries(
    stored.map(([name, value]) => [
      name,
      name === 'seedWords' && SEED_WORDS.accepts(value) ? toSeedWords(toSeedLists(value)) : toJson(value),
    ]),
  );
}

/** Refuses any option that was given another value than the interrupted fit had. */
export function checkUnchanged(given: object, before: Readonly<Record<string, unknown>>): void {
  for (const [name, value] of Object.entries(given)) {
    if (FREE_TO_CHANGE.has(name) || JSON.stringify(value) === JSON.stringify(before[name])) continue;
    const had =
      before[name] === undefined ? 'did not set it' : `had ${JSON.stringify(before[name]).slice(0, 40)}`;
    throw new WebtopicsError(
      'invalid-option',
      say`${option(name)} cannot change when a fit is resumed, and the interrupted fit ${had}. Repeat its options, or leave out ${option('resume')} to start afresh.`,
    );
  }
}

/** The one value that a prior has throughout, to the precision of a model's table. */
function evenValue(prior: Float32Array): number | undefined {
  return prior.every((value) => value === prior[0]) ? Number(prior[0].toPrecision(6)) : undefined;
}

/** What a model shows of the options that it was fitted with, whether they were given or left at their defaults. */
function evidentOptions({ kind, topics, alpha, eta, training }: ModelData): Record<string, unknown> {
  const { method, seed, settings } = training;
  const recorded = Object.entries(settings).filter(([name]) => Object.hasOwn(METHODS[method].options, name));
  return withoutUndefined({
    ...Object.fromEntries(recorded),
    ...(appliesTo(method, 'alpha') && { alpha: settings.alpha ?? evenValue(alpha) }),
    ...(appliesTo(method, 'eta') && { eta: settings.eta ?? evenValue(eta) }),
    model: kind,
    method,
    topics,
    seed,
  });
}

/** The options of the interrupted fit, set to go on from its checkpoint. */
function resumingOptions(given: FitOptions, checkpoint: ModelData): FitOptions {
  const before = checkpoint.state?.fitOptions;
  const { model, method, seed, topics } = given;
  // A finished model, or a checkpoint of version 1, has no record of its other options to compare with.
  const compared = storedOptions(before ? { model, ...given } : { model, method, seed, topics });
  checkUnchanged(compared, { seedWords: [], ...evidentOptions(checkpoint), ...before });
  const usual = { sortTopics: !given.from, seed: checkpoint.training.seed };
  const restored = Object.entries(before ?? usual).map(([name, value]) => [
    name,
    value === 'Infinity' ? Infinity : value,
  ]);
  const { backend: _backend, threads: _threads, ...kept } = Object.fromEntries(restored) as FitOptions;
  return { ...kept, ...withoutUndefined(given), from: checkpoint };
}

export function chooseMethod({ model, method, from }: FitOptions): MethodName {
  const kind = checkChoice(
    'model',
    model ?? (method && METHODS[method]?.kind) ?? from?.kind ?? 'lda',
    MODEL_KINDS,
  );
  const names = METHOD_NAMES.filter((name) => METHODS[name].kind === kind);
  return checkChoice('method', method ?? (from?.kind === kind ? from.training.method : names[0]), names);
}

/** An option that the method would ignore is refused. */
function checkOwners(options: FitOptions, method: MethodName): void {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || appliesTo(method, name)) continue;
    const owners = ownersOf(name);
    const { kind } = METHODS[owners[0]];
    const isOfKind = kind === METHODS[method].kind;
    const remedy = isOfKind ? option('method', owners[0]) : option('model', kind);
    const subject = isOfKind ? `the method ${method}` : METHODS[method].kind.toUpperCase();
    throw new WebtopicsError(
      'invalid-option',
      say`${option(name)} does not apply to ${subject}. Leave it out, or use ${remedy}.`,
    );
  }
}

/** The settings of a model that a fit by this method takes over. */
export function inheritedOptions(method: MethodName, { training }: ModelData): FitOptions {
  const settings = Object.entries(training.settings);
  return Object.fromEntries(settings.filter(([name]) => METHODS[method].inherits?.includes(name)));
}

/** Whether a topic has seed words that it did not have in the model that is continued. */
export function hasNewSeeds(words: readonly string[], topic: number, from: ModelData): boolean {
  return words.some((word) => !from.training.settings.seedWords?.[topic]?.includes(word));
}

/** Merging needs random starts, and a warm start to run them in. */
function checkStarts({ starts = 1, topics = 1, from, warmStart }: FitOptions): void {
  if (starts * topics > MOST_MERGED)
    throw invalidOption(
      'starts',
      `at most ${Math.floor(MOST_MERGED / topics)} with ${topics} topics`,
      starts,
    );
  if (starts === 1 || !(from || warmStart === 0)) return;
  const cause = from
    ? say`${option('from')}, which starts from that model's topics`
    : say`${option('warmStart', 0)}, which leaves no passes to run them in`;
  throw new WebtopicsError(
    'invalid-option',
    say`Several starts cannot be merged with ${cause}. Leave out ${option('starts')}.`,
  );
}

/** Refuses bad options as a fit would, without needing the corpus. */
export function planFit(given: FitOptions = {}): FitPlan {
  checkKeys('A fit', given, Object.keys(FIT_OPTIONS));
  const { from: source, resume } = checkOptions('A fit', COMMON_OPTIONS, {
    from: given.from,
    resume: given.resume,
  });
  const options = resume ? resumingOptions(given, resume) : given;
  const from = resume ?? source;
  const name = chooseMethod(options);
  const method = METHODS[name];
  checkOwners(options, name);
  const table = Object.fromEntries(Object.entries(FIT_OPTIONS).filter(([other]) => appliesTo(name, other)));
  const inherited = from && { ...inheritedOptions(name, from), topics: from.topics };
  // Without a number of topics, null makes the check say what is wanted.
  const checked = checkOptions('A fit', table, {
    topics: null,
    ...inherited,
    ...withoutUndefined(options),
  }) as FitPlan;
  checkBackendChoice(checked);
  if (!resume) checkStarts(checked);
  const { topics, alpha } = checked;
  const seeds = toSeedLists(checked.seedWords);
  if (from && from.topics !== topics)
    throw invalidOption('topics', `${from.topics} to continue this model`, topics);
  if (typeof alpha === 'object') checkLength('alpha', alpha, topics, 'topic');
  if (seeds.length > topics)
    throw new WebtopicsError(
      'invalid-option',
      say`${option('seedWords')} has lists for ${seeds.length} topics, but ${option('topics')} is ${topics}. Ask for more topics, or seed fewer.`,
    );

  const maxPasses = Math.max(options.maxPasses ?? method.maxPasses, (resume?.training.passes ?? 0) + 1);
  // A low cap asks for a quick fit, so it shortens the warm start too.
  const afresh = Math.min(16 + 2 * maxPasses, 40) * (method.needsSoftStart ? 1.5 : 1);
  // Warm passes would move every topic of a continued model. Only a stream's few passes need their help with new seeds.
  const isSteered = from && method.streams && seeds.some(({ words }, k) => hasNewSeeds(words, k, from));
  const usualWarmStart = from ? (isSteered ? STEERING_PASSES : 0) : afresh;
  const warmStart = options.warmStart ?? usualWarmStart;
  const hasOneStart = from !== undefined || warmStart === 0 || topics === 1;
  const plan = {
    ...checked,
    method: name,
    maxPasses,
    warmStart,
    starts: hasOneStart && !resume ? 1 : (options.starts ?? (options.warmStart ? 1 : usualStarts(topics))),
    sortTopics: options.sortTopics ?? !from,
  };
  method.check?.(plan);
  return plan;
}
