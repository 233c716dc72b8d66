// What the columns of a table usually hold, against which a title, a header or a footnote stands out.
import { indices } from '../../core/arrays.ts';
import { type GridRow, isEmpty } from './table.ts';
import type { Cell } from './types.ts';

export interface ColumnProfile {
  /** Whether it holds numbers, dates or truth values. */
  readonly isTyped: boolean;
  /** Whether those are codes with a letter in front, such as P01. */
  readonly isCoded: boolean;
  /** Whether nearly every row fills it. */
  readonly isFull: boolean;
  readonly uses: ReadonlyMap<Cell, number>;
  readonly largest: () => number;
}

const PROFILED_ROWS = 100;

export const filled = (row: GridRow): number =>
  row.cells.reduce<number>((count, cell) => count + Number(!isEmpty(cell)), 0);
export const extent = (row: GridRow): number => row.cells.findLastIndex((cell) => !isEmpty(cell)) + 1;

/** 4 Mar 2021, March 4, 2021 and 2021年3月4日. */
const WORDED_DATE =
  /^(?:\d\d?\W+\p{L}{3,10}\W+|\p{L}{3,10}\.? \d\d?, )[12]\d{3}\b|^[12]\d{3}[年년] ?\d\d?[月월](?: ?\d\d?[日일])?/u;

/** A number, an amount, a date, a time or a truth value. */
export function isTyped(cell: Cell | undefined): boolean {
  if (typeof cell !== 'string') return !isEmpty(cell);
  if (cell.length > 40) return false;
  if (/^\d+$/.test(cell)) return true;
  if (!/\d/.test(cell)) return /^(true|false)$/i.test(cell);
  const bare = cell.replace(/(?<=:\d\d) ?([ap]m)?( ?(gmt|utc))?/i, '');
  return !/\p{L}{2}|\p{Lo}/u.test(bare) || !/\p{L}/u.test(bare.replace(WORDED_DATE, ''));
}

/** Such as Q1, which above plain numbers is a name. */
export const isCode = (cell: Cell | undefined): boolean =>
  typeof cell === 'string' && /^\p{L}[_ ]?\d/u.test(cell);

/** NaN for what is no number. Amounts may have a currency and groups of thousands. */
export function amountOf(cell: Cell | undefined): number {
  return typeof cell === 'number' ? cell : Number(String(cell ?? '').replace(/[\s,%\p{Sc}]/gu, '') || NaN);
}

export function profileOf(all: readonly GridRow[], width: number): ColumnProfile[] {
  const rows = all.slice(0, PROFILED_ROWS);
  return indices(width).map((c) => {
    const values = rows.map(({ cells }) => cells[c]).filter((cell) => !isEmpty(cell));
    const uses = new Map<Cell, number>();
    for (const value of values) uses.set(value, (uses.get(value) ?? 0) + 1);
    const typed = values.filter(isTyped);
    return {
      isTyped: typed.length > 0.7 * values.length,
      isCoded: typed.some(isCode),
      isFull: values.length > 0.8 * rows.length,
      uses,
      largest: () => Math.max(...typed.map(amountOf).filter(Number.isFinite)),
    };
  });
}

const NO_ANSWER =
  /^\W*(n\W?[ad]|nan|nil|null|none|unknown|missing|tb[acd]|k\W?a|(no|not|don.t|prefer) .*|)\W*$/i;

/** The cells of a row in the columns of numbers and dates: how many are such values, and how many are other words. */
export function typedCells({ cells }: GridRow, profile: readonly ColumnProfile[]) {
  let values = 0;
  let words = 0;
  profile.forEach((column, c) => {
    const cell = cells[c];
    if (!column.isTyped || isEmpty(cell)) return;
    if (isTyped(cell) && (column.isCoded || !isCode(cell))) values++;
    else if (/[^\p{ASCII}]|%/u.test(String(cell)) || !NO_ANSWER.test(String(cell))) words++;
  });
  return { values, words };
}

/** Without the rows of one cell at the end, which would outnumber the others in a short table with long footnotes. */
export function withoutLoneEnd(rows: readonly GridRow[]): readonly GridRow[] {
  const upper = rows.slice(0, rows.findLastIndex((row) => filled(row) > 1) + 1);
  const wide = upper.filter((row) => filled(row) > 1).length;
  return wide >= 3 && wide > upper.length / 2 ? upper : rows;
}
