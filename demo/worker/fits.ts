// What the page shows of a project's fits: their list, and one beside another.
import { indices } from '../../src/core/arrays.ts';
import type { Option, OptionTable } from '../../src/core/options.ts';
import { READ_OPTIONS } from '../../src/formats/read/options.ts';
import { FIT_OPTIONS } from '../../src/models/fit-options.ts';
import type { Model } from '../../src/models/index.ts';
import { formatSeedLine, hasWords, type SeedWords, toSeedLists } from '../../src/models/seed-lists.ts';
import { type Counterpart, counterparts } from '../../src/project/counterparts.ts';
import type { Fit, OtherFit, ProjectData } from '../../src/project/data.ts';
import { decodeOtherModel } from '../../src/project/decode.ts';
import { otherFit } from '../../src/project/fit-list.ts';
import { METHOD_SETTING } from '../../src/project/method-setting.ts';
import { TEXT_OPTIONS } from '../../src/text/options.ts';

type Listed = Pick<OtherFit, 'fit' | 'source'>;

export interface FitRow extends Pick<Fit, 'number' | 'origin' | 'names'> {
  /** How its options differ from those of the fit that it replaced. */
  readonly changes: readonly string[];
  /** How many of its topics are reliable, if that was checked. */
  readonly reliable?: number;
}

const LISTED_ENTRIES = 6;

function entriesOf({ type }: Option, value: unknown): readonly string[] | undefined {
  if (type.entry === 'words') return (value ?? []) as string[];
  if (type.entry !== 'word lists') return undefined;
  return toSeedLists(value as SeedWords | undefined)
    .filter(hasWords)
    .map(formatSeedLine);
}

function quote(entries: readonly string[]): string {
  const more = entries.length - LISTED_ENTRIES;
  const shown = entries.slice(0, LISTED_ENTRIES).map((entry) => `“${entry}”`);
  return shown.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function spell({ valueLabels, defaultText = 'none' }: Option, value: unknown): string {
  if (value === undefined) return valueLabels?.[''] ?? defaultText;
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string' || typeof value === 'number') return valueLabels?.[value] ?? String(value);
  return Array.isArray(value) ? value.join(', ') : 'another';
}

/** A phrase for each option with a field whose value differs, which gives the value `now`. */
function differences(table: OptionTable, then: object, now: object): string[] {
  return Object.entries(table).flatMap(([name, option]) => {
    const [was, is] = [then, now].map(
      (values) => (values as Record<string, unknown>)[name] ?? option.default,
    );
    const label = option.label?.split(':')[0];
    if (!label || JSON.stringify(was) === JSON.stringify(is)) return [];
    const [before, after] = [entriesOf(option, was), entriesOf(option, is)];
    if (!before || !after) return [`${label}: ${spell(option, is)}`];
    const [had, has] = [new Set(before), new Set(after)];
    const [added, dropped] = [
      after.filter((entry) => !had.has(entry)),
      before.filter((entry) => !has.has(entry)),
    ];
    return [
      ...(added.length > 0 ? [`${label}: with ${quote(added)}`] : []),
      ...(dropped.length > 0 ? [`${label}: without ${quote(dropped)}`] : []),
    ];
  });
}

function changesBetween(then: Listed, now: Listed): string[] {
  const readingOf = ({ source }: Listed) => ({
    ...source.reading,
    ...(source.kind === 'texts' && { textColumn: source.textColumns, idColumn: source.idColumn }),
  });
  const { topics: _topics, ...fitOptions } = { ...FIT_OPTIONS, method: METHOD_SETTING };
  return [
    ...differences(READ_OPTIONS, readingOf(then), readingOf(now)),
    ...differences(TEXT_OPTIONS, then.fit.settings.text, now.fit.settings.text),
    ...differences(fitOptions, then.fit.settings.fit, now.fit.settings.fit),
  ];
}

/** The latest first. */
export function listFits({ fit: present, source, otherFits = [] }: ProjectData): FitRow[] {
  const all: Listed[] = [...otherFits, ...(present ? [{ fit: present, source }] : [])];
  return all
    .map((listed) => {
      const { number, origin, names, stability } = listed.fit;
      const parent = all.find(({ fit }) => fit.number === origin?.from);
      const isFitted = origin?.step === 'fresh' || origin?.step === 'refit';
      const changes = parent && isFitted ? changesBetween(parent, listed) : [];
      const reliable = stability?.byTopic.filter(({ verdict }) => verdict === 'reliable').length;
      return { number, origin, names, changes, reliable };
    })
    .toSorted((a, b) => b.number - a.number);
}

export interface FitComparison {
  readonly number: number;
  /** How the other fit's options differ from those of the present one. */
  readonly changes: readonly string[];
  /** The other fit's topics. */
  readonly topics: readonly { readonly name: string; readonly words: readonly string[] }[];
  /** For each present topic, the nearest of those. */
  readonly nearest: readonly Counterpart[];
}

const wordsOf = (model: Model, topic: number) => model.topWords(topic).map(({ word }) => word);

export async function compareWith(data: ProjectData, number: number): Promise<FitComparison> {
  const [fit, other] = [data.fit!, otherFit(data, number)];
  const model = await decodeOtherModel(other);
  return {
    number,
    changes: changesBetween({ fit, source: data.source }, other),
    topics: indices(model.topics).map((k) => ({ name: other.fit.names[k], words: wordsOf(model, k) })),
    nearest: await counterparts(fit.model, model),
  };
}
