import type { Cell } from './types.ts';

/** One file's rows, which can be read again and again. */
export interface Table {
  readonly name: string;
  /** Distinct names. */
  readonly columns: readonly string[];
  /** Batches of rows, each with a cell for every column. */
  rows(): AsyncIterable<Cell[][]> | Iterable<Cell[][]>;
}

/** A row of a CSV file or a worksheet, before it is known whether it is a title, the header or data. */
export interface GridRow {
  readonly line: number;
  readonly cells: Cell[];
}

export function isEmpty(cell: Cell | undefined): boolean {
  return cell === null || cell === undefined || (typeof cell === 'string' && !/\S/.test(cell));
}

export function dateCell(date: Date): string | null {
  return Number.isNaN(date.getTime())
    ? null
    : date.toISOString().replace('T00:00:00.000Z', '').replace('.000Z', 'Z');
}

/** A value of JSON or Parquet as a cell: lists and records as JSON, integers too large for a number as text. */
export function toCell(value: unknown): Cell {
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value === null || value === undefined) return null;
  if (value instanceof Date) return dateCell(value);
  return JSON.stringify(value, (_, inner: unknown) => (typeof inner === 'bigint' ? toCell(inner) : inner));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** Visits a record's values under dotted names, such as `user.name`. */
export function eachField(
  record: Record<string, unknown>,
  visit: (name: string, value: unknown) => void,
  prefix = '',
): void {
  for (const key in record) {
    const value = record[key];
    if (isRecord(value)) eachField(value, visit, `${prefix}${key}.`);
    else visit(prefix + key, value);
  }
}

/** The first rows, for telling what the columns hold: a thousand, or fewer where they are wide or long. */
export async function sampleOf<Row>(
  batches: AsyncIterable<Row[]> | Iterable<Row[]>,
  cellsOf: (row: Row) => Cell[],
): Promise<Row[]> {
  const sample: Row[] = [];
  let weight = 0;
  for await (const rows of batches) {
    for (const row of rows) {
      for (const cell of cellsOf(row)) weight += 100 + String(cell).length;
      if (sample.push(row) === 1000 || (weight > 5e6 && sample.length > 20)) return sample;
    }
  }
  return sample;
}
