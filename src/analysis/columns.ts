import { indices, sum } from '../core/arrays.ts';
import { checkKeys } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus, Metadata } from '../corpus/corpus.ts';
import { type CalendarDate, type Period, possiblePeriods } from './dates.ts';
import { readLists } from './lists.ts';
import { areQuantities, findClock } from './numeric-dates.ts';
import { createDateReader } from './written-dates.ts';

/** The part of a corpus that says where its documents came from. */
export type Provenance = Pick<Corpus, 'metadata' | 'passages'>;

/** What `prevalenceColumns` says of one column. */
export interface ColumnSummary {
  readonly name: string;
  /** How `prevalence` reads it; 'none' where it refuses. */
  readonly kind: 'date' | 'number' | 'group' | 'none';
  /** Its distinct values; for lists, their distinct items. */
  readonly values: number;
  /** Set where a text may be in several groups. */
  readonly isList?: true;
  /** For dates, the periods that they can be counted by, shortest first. */
  readonly periods?: Period[];
  /** Why it cannot be used, why it is not read as dates, or which values are left out. */
  readonly note?: string;
}

/** A column over the T texts of a corpus. */
export interface Column {
  readonly summary: ColumnSummary;
  /** Its distinct values. */
  readonly values: readonly string[];
  /** For each value, the texts that have it. */
  readonly uses: readonly number[];
  /** T: the position of each text's value, or -1 without one. */
  readonly codes: Int32Array;
  /** For dates, one for each value. */
  readonly dates?: readonly (CalendarDate | undefined)[];
  /** For numbers, one for each value; NaN where it is none. */
  readonly numbers?: readonly number[];
  /** For lists, the items of each value. */
  readonly items?: readonly (readonly string[])[];
}

/** Columns are read several at once, so that a wide row comes into the cache less often. This bounds their values. */
const CELLS_AT_ONCE = 500_000;
/** The share of texts with a value that must hold a date, or a number. The rest may say "unknown". */
const MIN_READ_SHARE = 0.9;
const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;
/** Names of columns whose numbers are labels, such as user_id or countryCode. */
const LABEL_NAME =
  /(?:^|[^a-z])(?:id|code|zip|postcode|zipcode|label|class|category|cluster|group|speaker|author|user|party|country|region|district)$/i;
const BLANK = /^(?:|-|N\/A|n\/a|#N\/A|NaN|nan|NaT|NULL|null)$/;

/** T + 1: text t owns the documents from starts[t] up to starts[t + 1]. */
export function textStarts({ metadata = [], passages }: Provenance): number[] {
  const sources = passages?.sources;
  return indices(metadata.length + 1).filter((d) => !sources || d === 0 || sources[d] !== sources[d - 1]);
}

/** Numbers a column's distinct values as its cells go by. */
class ValueCounter {
  readonly values: string[] = [];
  /** For each value, the texts that have it. */
  readonly uses: number[] = [];
  readonly dateReader: ReturnType<typeof createDateReader>;
  /** The position of each value, and of each cell that was tidied to one; -1 for a blank. */
  readonly #codes = new Map<string, number>();

  constructor(name: string) {
    this.dateReader = createDateReader(name);
  }

  /** Gives the position of the cell's value, or -1 without one. */
  add(row: Metadata | undefined, name: string): number {
    const given = row && Object.hasOwn(row, name) ? (row[name] ?? '') : '';
    const cell = Array.isArray(given) ? JSON.stringify(given) : String(given);
    const code = this.#codes.get(cell) ?? this.#learn(cell);
    if (code >= 0) this.uses[code]++;
    return code;
  }

  #learn(cell: string): number {
    const value = cell.trim().normalize();
    let code = BLANK.test(value) ? -1 : this.#codes.get(value);
    if (code === undefined) {
      code = this.values.push(value) - 1;
      this.uses.push(0);
      this.dateReader.add(value);
      this.#codes.set(value, code);
    }
    if (cell !== value || code < 0) this.#codes.set(cell, code);
    return code;
  }
}

type Reading = Omit<Column, 'codes'>;

/** Undefined if too many texts have a value that was not read. Otherwise, a note on them where there are any. */
function checkUnread(
  { values, uses }: ValueCounter,
  kind: string,
  isRead: (v: number) => boolean,
): { note?: string } | undefined {
  const [texts, unread] = [sum(uses), sum(uses.filter((_, v) => !isRead(v)))];
  // R writes NA for a blank. Among groups it may be Namibia or North America.
  const blanks = uses[values.indexOf('NA')] ?? 0;
  if (unread - blanks > (1 - MIN_READ_SHARE) * (texts - blanks)) return undefined;
  if (unread === 0) return {};
  const example = values.find((_, v) => !isRead(v));
  return {
    note: `Values that are not ${kind}, such as "${example}", leave out ${unread} of ${texts} texts.`,
  };
}

function readAsDates(
  name: string,
  counter: ValueCounter,
  reading?: { dates: NonNullable<Column['dates']>; note?: string },
): Reading | undefined {
  const { dates = [], note: choice } = reading ?? {};
  const { values, uses } = counter;
  const dated = dates.filter((date) => date !== undefined);
  const unread = dated.length > 1 && checkUnread(counter, 'dates', (v) => dates[v] !== undefined);
  if (!unread) return undefined;
  // Among other numbers, those that look like years are not. 0 and 9999 often stand for an unknown year.
  const isQuantity =
    dated.every((date) => !date.month) && values.some((value, v) => !dates[v] && Number(value) % 9999 > 0);
  const areBare = () => values.every((value, v) => !dates[v] || /^(\d{4}|\d{8})(\.0)?$/.test(value));
  if (isQuantity || (areBare() && areQuantities(name, dated))) return undefined;
  const note = [choice, unread.note].filter(Boolean).join(' ');
  const periods = possiblePeriods(dated);
  return {
    summary: { name, kind: 'date', values: values.length, periods, ...(note && { note }) },
    values,
    uses,
    dates,
  };
}

function readAsNumbers(name: string, counter: ValueCounter, numbers: number[]): Reading | undefined {
  const { values, uses } = counter;
  const read = numbers.filter(Number.isFinite);
  const unread = read.length > 2 && checkUnread(counter, 'numbers', (v) => Number.isFinite(numbers[v]));
  const areLabels = () =>
    read.every(Number.isInteger) &&
    (LABEL_NAME.test(name.replaceAll(/(?<=[a-z])(?=[A-Z])/g, '_')) ||
      values.some((value) => /^0\d\d/.test(value)));
  if (!unread || areLabels()) return undefined;
  return { summary: { name, kind: 'number', values: values.length, ...unread }, values, uses, numbers };
}

function whyNotGroups(values: number, texts: number): string | undefined {
  if (values < 2) return values === 0 ? 'It is empty.' : 'It has only one value.';
  return values > 0.75 * texts ? 'Nearly every text has its own value.' : undefined;
}

function readAsGroups(name: string, { values, uses }: ValueCounter, doubt?: string): Reading {
  const items = doubt ? undefined : readLists(values);
  const groups = items ? new Set(items.flat()).size : values.length;
  const mentions = sum(items ? uses.map((texts, v) => texts * items[v].length) : uses);
  const refusal = whyNotGroups(groups, mentions);
  const note = doubt ?? refusal;
  const summary: ColumnSummary = {
    name,
    kind: refusal ? 'none' : 'group',
    values: groups,
    ...(items?.some((list) => list.length > 1) && { isList: true }),
    ...(note && { note }),
  };
  return { summary, values, uses, items };
}

function describeColumn(name: string, counter: ValueCounter): Reading {
  const reading = counter.dateReader.read();
  if ('doubt' in reading) return readAsGroups(name, counter, reading.doubt);
  const written = readAsDates(name, counter, reading);
  if (written) return written;
  const numbers = counter.values.map((value) =>
    NUMBER.test(value) && Number.isFinite(Number(value)) ? Number(value) : NaN,
  );
  const clock = findClock(name, numbers);
  return (
    readAsDates(name, counter, clock && { dates: numbers.map(clock.dateOf), note: clock.note }) ??
    readAsNumbers(name, counter, numbers) ??
    readAsGroups(name, counter)
  );
}

/** The same column with each value as a group, even if it is a number or a date. */
export function asGroups(column: Column): Column {
  const { summary, values, uses, codes } = column;
  if (!column.dates && !column.numbers) return column;
  return { summary: { name: summary.name, kind: 'group', values: values.length }, values, uses, codes };
}

export async function readColumn(
  { metadata = [] }: Provenance,
  name: string,
  starts: readonly number[],
  pacer: Pacer,
): Promise<Column> {
  const counter = new ValueCounter(name);
  const codes = new Int32Array(starts.length - 1);
  await pacer.each(codes.length, 256, (start, end) => {
    for (let t = start; t < end; t++) codes[t] = counter.add(metadata[starts[t]], name);
  });
  return { ...describeColumn(name, counter), codes };
}

export function columnNames({ metadata = [] }: Provenance): string[] {
  const names = new Set<string>();
  metadata.forEach((row, d) => {
    // The passages of a text share its row.
    if (row !== metadata[d - 1]) for (const name of Object.keys(row ?? {})) names.add(name);
  });
  return [...names];
}

export function hasColumn({ metadata = [] }: Provenance, name: string): boolean {
  return metadata.some((row) => Object.hasOwn(row ?? {}, name));
}

export function checkHasColumn(corpus: Provenance, name: string): void {
  if (hasColumn(corpus, name)) return;
  const names = columnNames(corpus);
  const remedy = names.length > 0 ? `It has ${names.join(', ')}.` : 'Give its documents metadata.';
  throw new WebtopicsError('invalid-option', `The corpus has no column "${name}". ${remedy}`);
}

/** Reads a column of dates, numbers or groups, and refuses any other. `factor(name)` reads it as groups. */
export async function openColumn(
  corpus: Provenance,
  name: string,
  starts: readonly number[],
  pacer: Pacer,
): Promise<Column> {
  const inner = /^factor\((.+)\)$/s.exec(name)?.[1];
  if (inner && !hasColumn(corpus, name)) return asGroups(await openColumn(corpus, inner, starts, pacer));
  checkHasColumn(corpus, name);
  const column = await readColumn(corpus, name, starts, pacer);
  const { kind, note } = column.summary;
  if (kind !== 'none') return column;
  throw new WebtopicsError(
    'invalid-input',
    `The column "${name}" holds no dates, numbers or groups. ${note}`,
  );
}

/**
 * For each metadata column in order: whether `prevalence` can use it, and if not, why.
 *
 * @example
 * console.table(await prevalenceColumns(corpus));
 */
export async function prevalenceColumns(
  corpus: Provenance,
  options: { readonly signal?: AbortSignal } = {},
): Promise<ColumnSummary[]> {
  checkKeys('prevalenceColumns', options, ['signal']);
  const [pacer, starts] = [new Pacer(options.signal), textStarts(corpus)];
  const names = columnNames(corpus);
  const texts = starts.length - 1;
  const width = Math.ceil(CELLS_AT_ONCE / texts);
  const summaries: ColumnSummary[] = [];
  for (let first = 0; first < names.length; first += width) {
    const counters = names.slice(first, first + width).map((name) => new ValueCounter(name));
    await pacer.each(texts, 256 / counters.length, (start, end) => {
      for (let t = start; t < end; t++)
        counters.forEach((counter, c) => counter.add(corpus.metadata![starts[t]], names[first + c]));
    });
    await pacer.each(counters.length, 1, (c) =>
      summaries.push(describeColumn(names[first + c], counters[c]).summary),
    );
  }
  return summaries;
}
