import { largest, sum } from '../../core/arrays.ts';
import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import { badInput, choices, type Context, listed, quoted } from './context.ts';
import { distinct, fold } from './names.ts';
import type { ReadOptions } from './options.ts';
import type { Cell } from './types.ts';

/** One file's rows, which can be read again and again. */
export interface Table {
  readonly name: string;
  /** Distinct names. */
  readonly columns: readonly string[];
  /** Batches of rows, each with a cell for every column. */
  rows(): AsyncIterable<Cell[][]> | Iterable<Cell[][]>;
}

export async function allRows(table: Table): Promise<Cell[][]> {
  const all: Cell[][] = [];
  for await (const batch of table.rows()) for (const cells of batch) all.push(cells);
  return all;
}

/** One pass over a table, which gives each row more cells, or none. `finish` is called after the last row. */
interface AddingPass {
  cellsFor(cells: readonly Cell[]): readonly Cell[] | undefined;
  finish?(): void;
}

/** The table with more columns at its end. A name that it has already is numbered. */
export function withColumns(table: Table, names: readonly string[], startPass: () => AddingPass): Table {
  const blank = names.map(() => null);
  async function* rows() {
    const pass = startPass();
    for await (const batch of table.rows())
      yield batch.map((cells) => [...cells, ...(pass.cellsFor(cells) ?? blank)]);
    pass.finish?.();
  }
  return { name: table.name, columns: distinct([...table.columns, ...names]), rows };
}

/** A row of a CSV file or a worksheet, before it is known whether it is a title, the header or data. */
export interface GridRow {
  readonly line: number;
  readonly cells: Cell[];
}

export function isEmpty(cell: Cell | undefined): boolean {
  return cell === null || cell === undefined || (typeof cell === 'string' && !/\S/.test(cell));
}

/** A cell for matching. A file's name may have 07 where a worksheet has 7, and pandas writes 7.0. */
export function keyOf(cell: Cell): string {
  const text = fold(String(cell ?? ''));
  return /^\d+(\.\d+)?$/.test(text)
    ? text.replace(/^0+(?=\d)/, '').replace(/\.0+$|(\.\d*[1-9])0+$/, '$1')
    : text;
}

/** The members of a list of strings, which reaches a cell as JSON, or else the cell alone. */
export function itemsOf(cell: Cell): Cell[] {
  if (typeof cell !== 'string' || !cell.startsWith('["')) return [cell];
  try {
    return JSON.parse(cell) as Cell[];
  } catch {
    return [cell];
  }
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

/** "Review text" is a name, but "no comment" is an answer. */
const TEXT_NAME =
  /^(?:\p{L}+(?:[_.-]| (?=text|body|narrative)))?(?:text|content|body|document|review|comment|abstract|message|description|summary|tweet|post|article|response|answer|feedback|sentence|speech|transcript|narrative|texte|texto|testo|tekst|текст|文本|内容|內容|正文|评论|評論|本文|テキスト)s?$/u;
const OTHER_NAME =
  /^(?:\p{L}+[ _.-])?(?:id|name|title|date|time|year|label|category|author|rating|score|url|file|filename)$/u;

function namedTextColumns({ textColumn = [] }: ReadOptions): readonly string[] {
  return typeof textColumn === 'string' ? [textColumn] : textColumn;
}

/** Whether this is the name that the user gave the text column, or else a usual one. */
export function isTextName(cell: Cell, options: ReadOptions): boolean {
  if (typeof cell !== 'string' || cell.length > 1000) return false;
  const named = namedTextColumns(options).filter((name) => !/^\d+$/.test(name));
  return named.length > 0 ? named.some((name) => fold(name) === fold(cell)) : TEXT_NAME.test(fold(cell));
}

/** Whether this is a name that headers often hold. */
export function isColumnName(cell: Cell, options: ReadOptions): boolean {
  if (typeof cell !== 'string' || cell.length > 1000) return false;
  return isTextName(cell, options) || TEXT_NAME.test(fold(cell)) || OTHER_NAME.test(fold(cell));
}

/** Roughly the words of running text in a cell. A lone label, code or address counts for little. */
export function countProseWords(cell: Cell | undefined): number {
  if (typeof cell !== 'string') return 0;
  const text = cell.slice(0, 2000).trim();
  const unspaced =
    text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/gu)?.length ?? 0;
  const words = text.split(/\s+/).filter((word) => /\p{L}/u.test(word)).length;
  const structured = /^(\{|\[\{)"/.test(text);
  return structured ? 0.1 : Math.max(unspaced / 2, words > 1 ? words : words / 10);
}

/** The position of a column given by its name, in any case, or by its number from 1. */
export function findColumn(
  place: string,
  columns: readonly string[],
  name: string,
  optionName: string,
): number {
  const found = [
    columns.indexOf(name),
    columns.map(fold).indexOf(fold(name)),
    /^\d+$/.test(name) ? Number(name) - 1 : -1,
  ].find((position) => position >= 0 && position < columns.length);
  if (found !== undefined) return found;
  const message = say`${place}: there is no column ${quoted(name)}. Set ${option(optionName)} to one of ${choices(columns)}.`;
  throw new WebtopicsError('invalid-option', message);
}

/** The named columns; else one called "text"; else the wordiest, where a usual name counts threefold. */
export function chooseTextColumns(
  place: string,
  columns: readonly string[],
  sample: Cell[][],
  context: Context,
): number[] {
  const named = namedTextColumns(context.options);
  if (named.length > 0)
    return [...new Set(named.map((name) => findColumn(place, columns, name, 'textColumn')))];
  if (columns.length === 1) return [0];
  const usual = (context.options.usualColumns ?? []).map((name) => columns.map(fold).indexOf(fold(name)));
  if (usual.length > 0 && !usual.includes(-1)) {
    context.note(
      `${place}: the text is read from ${listed(usual.map((c) => quoted(columns[c])))}, as for the model.`,
    );
    return usual;
  }
  const prose = columns.map((_, c) => sum(sample.map((cells) => countProseWords(cells[c]))));
  const scores = columns.map((name, c) =>
    fold(name) === 'text' && prose[c] > 0 ? Infinity : prose[c] * (isTextName(name, {}) ? 3 : 1),
  );
  const [best] = largest(scores, 1);
  const isProse = sample.some(
    (cells) => countProseWords(cells[best]) > (isTextName(columns[best], {}) ? 0 : 1),
  );
  if (!isProse) {
    throw badInput(
      place,
      say`no column holds running text in the first rows. Set ${option('textColumn')} to one of ${choices(columns)}.`,
    );
  }
  const rivals = columns.filter((_, c) => c !== best && prose[c] > prose[best] / 3).map(quoted);
  const others =
    rivals.length > 0
      ? say` There is also text in ${listed(rivals)}. To choose, set ${option('textColumn')}.`
      : '';
  context.note(say`${place}: the text is read from the column ${quoted(columns[best])}.${others}`);
  return [best];
}
