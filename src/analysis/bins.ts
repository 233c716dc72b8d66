// A column's values as the points of a chart: periods, ranges of numbers, or groups.
import { largest, sum } from '../core/arrays.ts';
import { WebtopicsError } from '../core/errors.ts';
import type { Column } from './columns.ts';
import {
  choosePeriod,
  describePeriod,
  MAX_BINS,
  MIN_BINS,
  type Period,
  periodNumber,
  periodStart,
  TEXTS_PER_BIN,
} from './dates.ts';

export interface BinLabel {
  /** A group's value, a period such as "2020 Q3", or a range such as "10–19". */
  readonly label: string;
  /** For dates, the period's first day as YYYY-MM-DD. */
  readonly start?: string;
  /** For numbers, the value or the middle of the range. */
  readonly value?: number;
  /** For dates and numbers. Neighbours differ by 1, so a larger difference is a gap without texts. */
  readonly position?: number;
}

export interface Binning {
  readonly period?: Period;
  /** In the order of time, of size or of the alphabet. */
  readonly labels: readonly BinLabel[];
  /** The bins of each of the column's values: none if it is left out, several for a list. */
  readonly binsOf: readonly (readonly number[])[];
  /** Whether some groups are left out. */
  readonly isPartial?: boolean;
  /** Which those are, and which differ only in their capitals. */
  readonly note?: string;
}

/** As many different numbers as this, such as the points of a scale, are never put in ranges. */
const FEW_NUMBERS = 12;
const MAX_GROUPS = 500;
/** Of more groups than that, this many are kept. */
const LARGEST_GROUPS = 100;

/** Bins for the distinct keys, in their order. NaN has none. */
function binKeys(keys: readonly number[], describe: (key: number, bin: number) => BinLabel): Binning {
  const sorted = [...new Set(keys)].filter((key) => !Number.isNaN(key)).toSorted((a, b) => a - b);
  const bins = new Map(sorted.map((key, bin) => [key, [bin]]));
  return { labels: sorted.map(describe), binsOf: keys.map((key) => bins.get(key) ?? []) };
}

function binDates(
  dates: NonNullable<Column['dates']>,
  texts: number,
  wanted?: Period,
  limit?: number,
): Binning {
  const days = new Map(
    dates.filter((date) => !!date).map((d) => [d.year * 1e4 + (d.month ?? 0) * 100 + (d.day ?? 0), d]),
  );
  const period = choosePeriod([...days.values()], texts, wanted, limit);
  const times = dates.map((date) => (date ? periodStart(date, period) : NaN));
  const describe = (time: number) => ({
    ...describePeriod(time, period),
    position: periodNumber(time, period),
  });
  return { period, ...binKeys(times, describe) };
}

const tidy = (value: number) => Number(value.toPrecision(12));

/** Each value by itself where there are few, and otherwise ranges of a round width. */
function binNumbers(numbers: readonly number[], uses: readonly number[], limit?: number): Binning {
  const texts = sum(uses.filter((_, v) => Number.isFinite(numbers[v])));
  const order = [...numbers.keys()]
    .filter((v) => Number.isFinite(numbers[v]))
    .toSorted((a, b) => numbers[a] - numbers[b]);
  const most = Math.min(limit ?? MAX_BINS, Math.max(MIN_BINS, texts / TEXTS_PER_BIN));
  if (order.length <= (limit ?? Math.max(most, FEW_NUMBERS)))
    return binKeys(numbers, (value, position) => ({ label: String(value), value, position }));

  // The width suits the bulk of the texts, and the outliers join the ranges at its ends.
  const firstPast = (among: readonly number[]) => {
    let passed = 0;
    return numbers[among.find((v) => (passed += uses[v]) > 0.01 * texts)!];
  };
  const [least, greatest] = [numbers[order[0]], numbers[order.at(-1)!]];
  const [low, high] = [firstPast(order), firstPast(order.toReversed())];
  const areWhole = order.every((v) => Number.isInteger(numbers[v]));
  const rough = Math.max((high - low || greatest - least) / (most - 1), areWhole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const width = power * [1, 2, 5, 10].find((times) => times * power >= rough)!;
  const rangeOf = (value: number) => Math.floor(tidy(value / width));
  const margin = Math.ceil(most / 10);
  const first = rangeOf(least) < rangeOf(low) - margin ? rangeOf(low) - 1 : -Infinity;
  const last = rangeOf(greatest) > rangeOf(high) + margin ? rangeOf(high) + 1 : Infinity;
  const keys = numbers.map((value) => Math.min(Math.max(rangeOf(value), first), last));
  return binKeys(keys, (position) => {
    const [from, to] = [tidy(position * width), tidy((position + 1) * width - Number(areWhole))];
    const range = from === to ? `${from}` : `${from}${from < 0 ? ' to ' : '–'}${to}`;
    const label = position === first ? `up to ${to}` : position === last ? `${from} and over` : range;
    return { label, value: tidy((from + to) / 2), position };
  });
}

/** "Prime Minister" and "Prime minister" are probably one group, but "Aa" and "aa" may be two. */
function noteOnCapitals(labels: readonly string[]): string | undefined {
  const firsts = new Map(labels.toReversed().map((label) => [label.toLowerCase(), label]));
  const other = labels.find((label) => firsts.get(label.toLowerCase()) !== label);
  return (
    other &&
    `Groups such as "${firsts.get(other.toLowerCase())}" and "${other}" differ only in their capitals, and are kept apart.`
  );
}

/** Every group of a column, or the `most` largest. */
export function binGroups({ values, uses, items }: Column, most?: (groups: number) => number): Binning {
  const lists = items ?? values.map((value) => [value]);
  const sizes = new Map<string, number>();
  lists.forEach((list, v) => list.forEach((item) => sizes.set(item, (sizes.get(item) ?? 0) + uses[v])));
  const all = [...sizes.keys()];
  const kept = largest([...sizes.values()], most?.(all.length) ?? all.length).map((i) => all[i]);
  const areNumbers = kept.every((value) => Number.isFinite(Number(value)));
  const collator = new Intl.Collator('en', { numeric: true });
  const sorted = kept.toSorted((a, b) => (areNumbers ? Number(a) - Number(b) : collator.compare(a, b)));
  const bins = new Map(sorted.map((label, bin) => [label, bin]));
  const isPartial = kept.length < all.length;
  const passedOver = all.filter((label) => !bins.has(label) && sizes.get(label) === sizes.get(kept.at(-1)!));
  const note = [
    isPartial && `Only the ${kept.length} largest of ${all.length.toLocaleString('en')} groups are kept.`,
    passedOver.length > 0 &&
      `The others include ${passedOver.length.toLocaleString('en')} of the same size as the smallest of them.`,
    noteOnCapitals(kept),
  ]
    .filter(Boolean)
    .join(' ');
  return {
    labels: sorted.map((label) => ({ label })),
    binsOf: lists.map((list) => list.flatMap((item) => bins.get(item) ?? [])),
    ...(isPartial && { isPartial }),
    ...(note && { note }),
  };
}

/** `period` is for dates, by default the shortest that gives a readable chart. `limit` asks for about so many bins at most. */
export function binColumn(column: Column, period?: Period, limit?: number): Binning {
  const { summary, uses, dates, numbers } = column;
  if (dates) return binDates(dates, sum(uses.filter((_, v) => dates[v])), period, limit);
  if (period) {
    const remedy = summary.note ?? 'Leave out the period.';
    throw new WebtopicsError('invalid-option', `"${summary.name}" holds no dates. ${remedy}`);
  }
  if (numbers) return binNumbers(numbers, uses, limit);
  return binGroups(column, (groups) => limit ?? (groups > MAX_GROUPS ? LARGEST_GROUPS : groups));
}
