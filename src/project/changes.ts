// What differs between two sets of a project's settings, and what follows for a refit and for a search.
import type { OptionTable } from '../core/options.ts';
import { FIT_OPTIONS } from '../models/fit-options.ts';
import type { ModelData } from '../models/model-types.ts';
import { resolvePriors } from '../models/options.ts';
import { TEXT_OPTIONS } from '../text/options.ts';
import type { Settings, SourceRecord } from './data.ts';
import { methodSetting, usesOption } from './method-setting.ts';

export interface ChangedOption {
  readonly part: keyof Settings;
  readonly name: string;
}

/** An option that is left out equals its default, or an empty list. */
function changedIn(table: OptionTable, ...both: Record<string, unknown>[]): string[] {
  return Object.keys(table).filter((name) => {
    const [a, b] = both.map((options) => JSON.stringify(options[name] ?? table[name].default ?? []));
    return a !== b;
  });
}

/** The options that a fit would now take differently. Those of other methods than the chosen one do not count. */
export function changedOptions(now: Settings, then: Settings): ChangedOption[] {
  const withMethod = ({ fit }: Settings) => ({ ...fit, method: methodSetting(fit) });
  const ofFit = changedIn(FIT_OPTIONS, withMethod(now), withMethod(then));
  return [
    ...changedIn(TEXT_OPTIONS, now.text, then.text).map((name) => ({ part: 'text' as const, name })),
    ...ofFit
      .filter((name) => usesOption(methodSetting(now.fit), name))
      .map((name) => ({ part: 'fit' as const, name })),
  ];
}

/** Options that decide how a fit starts. A refit starts from the present topics, and cannot follow them. */
const OF_THE_START = new Set(['topics', 'seed', 'starts']);

/** Whether only a fresh fit can apply the changes since a fit's settings. */
export function needsFreshFit(now: Settings, then: Settings): boolean {
  return changedOptions(now, then).some(
    ({ name }) => OF_THE_START.has(name) || (name === 'method' && now.fit.method === 'auto'),
  );
}

/** Whether two readings of a table have no text column in common, so that the topics of one say nothing of the other. */
export function areOtherColumns(now: SourceRecord, then: SourceRecord): boolean {
  if (now.kind !== 'texts' || then.kind !== 'texts' || now.textColumns.length === 0) return false;
  return !now.textColumns.some((name) => then.textColumns.includes(name));
}

/** Options that do not change what a search for the number of topics finds. */
const BESIDE_A_SEARCH = new Set(['topics', 'sortTopics', 'backend', 'threads']);

/** The changes that outdate a search which was made under `then`. */
export function changesSinceSearch(now: Settings, then: Settings): ChangedOption[] {
  return changedOptions(now, then).filter(({ name }) => !BESIDE_A_SEARCH.has(name));
}

/** Tells one way of reading a project's input from another. */
export function readingKey(source: SourceRecord): string {
  const { textColumn: _textColumn, idColumn: _idColumn, ...options } = source.reading ?? {};
  return JSON.stringify({ ...options, textColumns: source.kind === 'texts' && source.textColumns });
}

/** A continued fit inherits priors and some settings. One that the user has cleared since returns to its default instead. */
export function withoutCleared(model: ModelData, now: Settings['fit'], then: Settings['fit']): ModelData {
  const isCleared = (name: string) =>
    Reflect.get(then, name) !== undefined && Reflect.get(now, name) === undefined;
  const usual = resolvePriors({}, model.topics, model.vocabulary.length);
  const settings = Object.entries(model.training.settings).filter(([name]) => !isCleared(name));
  return {
    ...model,
    ...(isCleared('alpha') && { alpha: usual.alpha }),
    ...(isCleared('eta') && { eta: usual.eta }),
    training: { ...model.training, settings: Object.fromEntries(settings) },
  };
}
