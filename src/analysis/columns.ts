import { indices, sum } from '../core/arrays.ts';
import { checkKeys } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus, Metadata } from '../corpus/corpus.ts';
import { type CalendarDate, createDateReader, type Period, possiblePeriods } from './dates.ts';

/** The part of a corpus that says where its documents came from. */
export type Provenance = Pick<Corpus, 'metadata' | 'passages'>;

export interface ColumnSummary {
  readonly name: string;
  /** How `prevalence` reads it; 'none' where it refuses. */
  readonly kind: 'date' | 'group' | 'none';
  /** Its distinct values. */
  readonly values: number;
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
  /** T: the position of each text's value, or -1 without one. */
  readonly codes: Int32Array;
  /** For dates, one for each value. */
  readonly dates?: readonly (CalendarDate | undefined)[];
}

const MAX_GROUPS = 500;
/** Columns are read several at once, so that a wide row comes into the cache less often. This bounds their values. */
const CELLS_AT_ONCE = 500_000;
/** The share of texts with a value that must hold a date. The rest may say "unknown". */
const MIN_DATED_SHARE = 0.9;
const BLANK = /^(?:|-|N\/A|n\/a|#N\/A|NaN|nan|NaT|NULL|null)$/;

/** T + 1: text t owns the documents from starts[t] up to starts[t + 1]. */
export function textStarts({ metadata = [], passages }: Provenance): number[] {
  const sources = passages?.sources;
  return indices(metadata.length + 1).filter((d) => !sources || d === 0 || sources[d] !== sources[d - 1]);
}

function whyNotGroups(values: number, texts: number): string | undefined {
  if (values < 2) return values === 0 ? 'It is empty.' : 'It has only one value.';
  if (values > MAX_GROUPS)
    return `It has ${values} different values, and at most ${MAX_GROUPS} groups are compared.`;
  return values > 0.75 * texts ? 'Nearly every text has its own value.' : undefined;
}

/** Numbers a column's distinct values as its cells go by. */
class ValueCounter {
  readonly values: string[] = [];
  /** For each value, the texts that have it. */
  readonly uses: number[] = [];
  readonly dateReader = createDateReader();
  /** The position of each value, and of each cell that was tidied to one; -1 for a blank. */
  readonly #codes = new Map<string, number>();

  /** Gives the position of the cell's value, or -1 without one. */
  add(row: Metadata | undefined, name: string): number {
    const cell = row && Object.hasOwn(row, name) ? String(row[name] ?? '') : '';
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
    this.#codes.set(cell, code);
    return code;
  }
}

function describeColumn(name: string, counter: ValueCounter): Omit<Column, 'codes'> {
  const { values, uses } = counter;
  const texts = sum(uses);
  const reading = counter.dateReader.read();
  const common = { name, values: values.length };
  const dates = 'dates' in reading ? reading.dates : [];
  const dated = dates.filter((date) => date !== undefined);
  const others = values.filter((_, v) => !dates[v]);
  const undated = sum(uses.filter((_, v) => !dates[v]));
  // Among other numbers, those that look like years are not. 0 and 9999 often stand for an unknown year.
  const isQuantity = dated.every((date) => !date.month) && others.some((value) => Number(value) % 9999 > 0);
  if (dated.length > 1 && undated <= (1 - MIN_DATED_SHARE) * texts && !isQuantity) {
    const note =
      undated > 0 &&
      `Values that are not dates, such as "${others[0]}", leave out ${undated} of ${texts} texts.`;
    const periods = possiblePeriods(dated);
    const summary: ColumnSummary = { ...common, kind: 'date', periods, ...(note && { note }) };
    return { summary, values, dates };
  }
  const refusal = whyNotGroups(values.length, texts);
  const note = ('doubt' in reading && reading.doubt) || refusal;
  return { summary: { ...common, kind: refusal ? 'none' : 'group', ...(note && { note }) }, values };
}

export async function readColumn(
  { metadata = [] }: Provenance,
  name: string,
  starts: readonly number[],
  pacer: Pacer,
): Promise<Column> {
  const counter = new ValueCounter();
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

/** For each metadata column in order: whether `prevalence` can use it, and if not, why. */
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
    const counters = names.slice(first, first + width).map(() => new ValueCounter());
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
