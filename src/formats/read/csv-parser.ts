import { option, say } from '../../core/messages.ts';
import { at, badInput, Tally } from './context.ts';
import { checkLimit, INPUT_LIMITS } from './limits.ts';
import type { GridRow } from './table.ts';
import { isBlank } from './text.ts';

/** Enough for a row to be refused as too wide. */
const MOST_CELLS = INPUT_LIMITS.columns + 1;

/** A row whose quoted cell runs on past the end of a line. */
interface OpenRow {
  readonly line: number;
  readonly cells: string[];
  /** The quoted cell so far, its quotes still doubled. */
  text: string;
  /** The row's only line, until a second is added. */
  only?: string;
}

/** The quote that ends a cell, passing over doubled ones; -1 if it is not on this line. */
function closingQuote(line: string, from: number): number {
  let quote = line.indexOf('"', from);
  while (quote >= 0 && line[quote + 1] === '"') quote = line.indexOf('"', quote + 2);
  return quote;
}

function skipSpaces(line: string, from: number): number {
  while (line[from] === ' ') from++;
  return from;
}

/** RFC 4180, a line at a time. Quotes that do not enclose a whole cell are text. */
export class CsvParser {
  /** Rows in which an opening quote was taken as text. */
  readonly strayQuotes = new Tally();
  readonly #name: string;
  readonly #delimiter: string;
  #open: OpenRow | undefined;
  #width = 0;

  constructor(name: string, delimiter: string) {
    this.#name = name;
    this.#delimiter = delimiter;
  }

  get open(): Readonly<OpenRow> | undefined {
    return this.#open;
  }

  checkWidth(cells: readonly unknown[], line: number): void {
    if (cells.length >= MOST_CELLS) checkLimit('columns', cells.length, at(this.#name, line));
  }

  /** Refuses a row that is too wide from the start of its line alone. */
  checkStart(start: string, line: number): void {
    if (this.#open) return;
    const rows: GridRow[] = [];
    new CsvParser(this.#name, this.#delimiter).push(start, line, rows);
    for (const { cells } of rows) this.checkWidth(cells, line);
  }

  /** Adds the rows that end on this line to `rows`. */
  push(text: string, line: number, rows: GridRow[]): void {
    const open = this.#open;
    if (open && !this.#takeAsUnquoted(open, text, rows)) this.#continue(open, text, line, rows);
    else if (text.includes('"')) this.#parse(text, 0, { line, cells: [], text: '', only: text }, rows);
    else this.#finish(line, isBlank(text) ? [] : text.split(this.#delimiter, MOST_CELLS), rows);
  }

  end(rows: GridRow[]): void {
    if (this.#open && !this.#takeAsUnquoted(this.#open, undefined, rows))
      throw this.#unclosed(this.#open, 'is never closed');
  }

  #finish(line: number, cells: string[], rows: GridRow[]): void {
    this.#open = undefined;
    this.#width = cells.length || this.#width;
    rows.push({ line, cells });
  }

  /** Tab-separated files often have no quoting. A stray quote must not swallow the whole rows after it. */
  #takeAsUnquoted({ line, only }: OpenRow, next: string | undefined, rows: GridRow[]): boolean {
    if (this.#delimiter !== '\t' || only === undefined) return false;
    const cells = only.split('\t');
    const width = this.#width || cells.length;
    if (width < 2 || cells.length !== width || (next && next.split('\t').length !== width) || next === '')
      return false;
    this.#finish(line, cells, rows);
    this.strayQuotes.add(line);
    return true;
  }

  #continue(row: OpenRow, text: string, line: number, rows: GridRow[]): void {
    const close = closingQuote(text, 0);
    row.only = undefined;
    row.text += `\n${close < 0 ? text : text.slice(0, close)}`;
    checkLimit('textLength', row.text.length, at(this.#name, row.line));
    if (close < 0) return;
    const end = skipSpaces(text, close + 1);
    if (!this.#endsCell(text, end)) throw this.#unclosed(row, `runs into another on line ${line}`);
    row.cells.push(row.text.replaceAll('""', '"'));
    this.#parse(text, end + 1, row, rows);
  }

  #parse(text: string, from: number, row: OpenRow, rows: GridRow[]): void {
    for (let start = from; start <= text.length && row.cells.length < MOST_CELLS;) {
      const quote = skipSpaces(text, start);
      if (text[quote] === '"') {
        const close = closingQuote(text, quote + 1);
        if (close < 0) {
          row.text = text.slice(quote + 1);
          this.#open = row;
          return;
        }
        const end = skipSpaces(text, close + 1);
        if (this.#endsCell(text, end)) {
          row.cells.push(text.slice(quote + 1, close).replaceAll('""', '"'));
          start = end + 1;
          continue;
        }
      }
      const found = text.indexOf(this.#delimiter, start);
      const end = found < 0 ? text.length : found;
      row.cells.push(text.slice(start, end));
      start = end + 1;
    }
    this.#finish(row.line, row.cells, rows);
  }

  #endsCell(text: string, position: number): boolean {
    return position === text.length || text[position] === this.#delimiter;
  }

  #unclosed(row: OpenRow, what: string): Error {
    return badInput(
      at(this.#name, row.line),
      say`a quote opened in this row ${what}. Close it, and double each quote inside a quoted cell. For one text a line, use ${option('format', 'lines')}.`,
    );
  }
}
