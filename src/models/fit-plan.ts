import { checkChoice, checkKeys, invalidOption } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { option, say } from '../core/messages.ts';
import { checkOptions, withoutUndefined } from '../core/options.ts';
import { checkBackendChoice } from '../engine/open.ts';
import type { ModelData } from './model-types.ts';
import { checkLength } from './options.ts';
import { appliesTo, COMMON_OPTIONS, FIT_OPTIONS, type FitOptions, ownersOf } from './fit-options.ts';
import { METHOD_NAMES, type MethodName, METHODS, MODEL_KINDS } from './registry.ts';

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

/** A start costs in proportion to the topics, so few topics can afford more starts. */
const usualStarts = (topics: number) => Math.min(Math.max(Math.floor(200 / topics), 4), 8);

/** Options that may change when a fit is resumed, since they do not change what is being fitted. */
const FREE_TO_CHANGE = new Set(['maxPasses', 'backend', 'threads', 'model']);

/** The options that a checkpoint stores, as JSON holds them. */
export function storedOptions(options: FitOptions): Record<string, unknown> {
  const toJson = (value: unknown) =>
    value === Infinity ? 'Infinity' : ArrayBuffer.isView(value) ? [...(value as Float32Array)] : value;
  const stored = Object.entries(options).filter(
    ([name, value]) => value !== undefined && FIT_OPTIONS[name].type.entry !== 'code',
  );
  return Object.fromEntries(stored.map(([name, value]) => [name, toJson(value)]));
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

/** The options of the interrupted fit, set to go on from its checkpoint. */
function resumingOptions(given: FitOptions, checkpoint: ModelData): FitOptions {
  const before = checkpoint.state?.fitOptions;
  if (before) checkUnchanged(storedOptions(given), before);
  const restored = Object.entries(before ?? { sortTopics: !given.from }).map(([name, value]) => [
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
  const { topics, alpha, seedWords = [] } = checked;
  if (from && from.topics !== topics)
    throw invalidOption('topics', `${from.topics} to continue this model`, topics);
  if (typeof alpha === 'object') checkLength('alpha', alpha, topics, 'topic');
  if (seedWords.length > topics)
    throw invalidOption('seedWords', `at most ${topics} lists of words`, seedWords);

  const maxPasses = Math.max(options.maxPasses ?? method.maxPasses, (resume?.training.passes ?? 0) + 1);
  // A low cap asks for a quick fit, so it shortens the warm start too.
  const afresh = Math.min(16 + 2 * maxPasses, 40) * (method.needsSoftStart ? 1.5 : 1);
  // A model that is continued needs one only to move towards new seeds.
  const usualWarmStart = from ? (seedWords.flat().length > 0 ? 20 : 0) : afresh;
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
