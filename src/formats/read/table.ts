import { WebtopicsError } from '../../core/errors.ts';
import { type Message, option, say } from '../../core/messages.ts';
import { choices, type Context, listed, quoted } from './context.ts';
import { distinct, fold } from './names.ts';
import type { ReadOptions } from './options.ts';
import type { Cell } from './types.ts';

/** One file's rows, which can be read again and again. */
export interface Table {
  readonly name: string;
  /** Distinct names. */
  readonly columns: readonly string[];
  /** What a second row of the header says of each column, such as a survey's question; '' for nothing. */
  readonly labels?: readonly string[];
  /** Where rows are the items of a nested list: what the names of their own fields start with. */
  readonly prefix?: string;
  /** The files or worksheets that it was stacked from. */
  readonly parts?: readonly Table[];
  /** Where else in the file to look, for a message that a column is lacking. */
  readonly advice?: Message;
  /** Set for a lone record. Among tables with other columns, it is a page of results with none on it. */
  readonly mayBeEmptyPage?: boolean;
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
  /** Where cells are merged across columns, the row with their values in each of those. */
  readonly spread?: Cell[];
  readonly isBold?: boolean;
}

export function isEmpty(cell: Cell | undefined): boolean {
  if (typeof cell !== 'string') return cell === null || cell === undefined;
  // Most cells start with a letter or a digit, which saves a search.
  const first = cell.charCodeAt(0);
  return !(first > 32 && first < 127) && !/\S/.test(cell);
}

/** A cell for matching. A file's name may have 07 where a worksheet has 7, and pandas writes 7.0. */
export function keyOf(cell: Cell): string {
  const text = fold(String(cell ?? ''));
  return /^\d+(\.\d+)?$/.test(text)
    ? text.replace(/^0+(?=\d)/, '').replace(/\.0+$|(\.\d*[1-9])0+$/, '$1')
    : text;
}

/** The members of a list of strings, which reaches a cell as JSON, or else the cell alone. */
export function itemsOf(cell: Cell, start = /^\["/): Cell[] {
  if (typeof cell !== 'string' || !start.test(cell)) return [cell];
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
  /^(?:\p{L}+(?:[_.-]| (?=text|body|narrative)))?(?:text|content|body|document|review|comment|abstract|message|description|summary|tweet|post|article|response|answer|feedback|sentence|speech|transcript|narrative|selftext|story|context|passage|paragraph|remark|texte|texto|testo|tekst|commentaire|réponse|kommentare?|antwort(?:en)?|comentario|comentário|respuesta|resposta|commento|verbatim|freitext|inhalt|bemerkung(?:en)?|remarque|opinión|observacione|opmerking(?:en)?|toelichting|treść|komentarz|yorum|metin|النص|التعليق|留言|意见|意見|自由記述|コメント|내용|의견|리뷰|текст|комментарий|отзыв|文本|内容|內容|正文|评论|評論|本文|テキスト)s?$/u;
const OTHER_NAME =
  /^(?:\p{L}+[ _.-])?(?:id|name|title|date|time|year|label|category|author|rating|score|url|file|filename|datum|fecha|tarih|дата|日期|日付|날짜|التاريخ|titel|titre|título|jahr|année|año|nom|nombre|naam|имя|фио|姓名|氏名|이름|الاسم|序号|番号|번호)$/u;

export function namedTextColumns({ textColumn = [] }: ReadOptions): readonly string[] {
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
export function countWords(cell: Cell | undefined): number {
  if (typeof cell !== 'string') return 0;
  const text = cell.slice(0, 2000).trim();
  const unspaced =
    text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/gu)?.length ?? 0;
  const words = text.match(/\p{L}\S*/gu)?.length ?? 0;
  const structured = /^(\{|\[\{)"/.test(text);
  return structured ? 0.1 : Math.max(unspaced / 2, words > 1 ? words : words / 10);
}

/** The last part of a dotted name. */
export const lastPart = (name: string): string => /(?<=\S\.)[^.\s]+$/.exec(name.slice(-100))?.[0] ?? name;

/** The position of a column given by its name in any case, its number from 1, its label or the end of its dotted name. */
export function findColumn(table: Table, name: string, optionName: string): number {
  const { columns, labels = [], advice = '' } = table;
  const only = (names: readonly string[]) => {
    const folded = names.map(fold);
    return folded.indexOf(fold(name)) === folded.lastIndexOf(fold(name)) ? folded.indexOf(fold(name)) : -1;
  };
  const found = [
    columns.indexOf(name),
    columns.map(fold).indexOf(fold(name)),
    /^\d+$/.test(name) ? Number(name) - 1 : -1,
    isEmpty(name) ? -1 : only(labels),
    only(columns.map(lastPart)),
  ].find((position) => position >= 0 && position < columns.length);
  if (found !== undefined) return found;
  const message = say`${table.name}: there is no column ${quoted(name)}. Set ${option(optionName)} to one of ${choices(columns)}.${advice}`;
  throw new WebtopicsError('invalid-option', message);
}

/** Numbers the repeats of a name, with a note. */
export function distinctColumns(place: string, names: readonly string[], context: Context): string[] {
  const columns = distinct(names);
  const renamed = columns.filter((name, c) => name !== names[c]);
  if (renamed.length > 0)
    context.note(`${place}: columns that repeat a name are called ${listed(renamed.map(quoted), 3)}.`);
  return columns;
}
