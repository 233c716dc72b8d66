// Ours, since csv-parse took 1.6 to 3 times as long to parse as this takes to read, and cannot take back a stray quote
// that would swallow the rows after it.
import { option, say } from '../../core/messages.ts';
import type { Source } from './bytes.ts';
import { at, badInput, type Context, LineTally } from './context.ts';
import { tableFromGrid } from './grid.ts';
import { isHeader } from './header.ts';
import { checkLimit, INPUT_LIMITS } from './limits.ts';
import type { ReadOptions } from './options.ts';
import { type GridRow, isColumnName, isEmpty, isTextName, type Table } from './table.ts';
import { headOf, isBlank, linesOf, LONG_TEXT, lookAhead } from './text.ts';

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

type Quoting = NonNullable<ReadOptions['quote']>;

/** The quote around a cell, and how it is written inside. No line holds a line end, so with that nothing is quoted. */
const QUOTES: Record<Quoting, { readonly mark: string; readonly inner: string }> = {
  double: { mark: '"', inner: '""' },
  single: { mark: "'", inner: "''" },
  backslash: { mark: '"', inner: '\\"' },
  none: { mark: '\n', inner: '\n' },
};

function skipSpaces(line: string, from: number): number {
  while (line[from] === ' ') from++;
  return from;
}

/** RFC 4180, a line at a time. Quotes that do not enclose a whole cell are text. */
class CsvParser {
  /** Rows in which an opening quote was taken as text. */
  readonly strayQuotes = new LineTally();
  readonly #name: string;
  readonly #delimiter: string;
  readonly #quoting: Quoting;
  readonly #quote: string;
  #open: OpenRow | undefined;
  #width = 0;

  constructor(name: string, delimiter: string, quoting: Quoting) {
    this.#name = name;
    this.#quoting = quoting;
    this.#quote = QUOTES[quoting].mark;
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
    new CsvParser(this.#name, this.#delimiter, this.#quoting).push(start, line, rows);
    for (const { cells } of rows) this.checkWidth(cells, line);
  }

  /** Adds the rows that end on this line to `rows`. */
  push(text: string, line: number, rows: GridRow[]): void {
    const open = this.#open;
    if (open && !this.#takeAsUnquoted(open, text, rows)) this.#continue(open, text, line, rows);
    else if (text.includes(this.#quote))
      this.#parse(text, 0, { line, cells: [], text: '', only: text }, rows);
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
    const close = this.#closingQuote(text, 0);
    row.only = undefined;
    row.text += `\n${close < 0 ? text : text.slice(0, close)}`;
    checkLimit('textLength', row.text.length, at(this.#name, row.line));
    if (close < 0) return;
    const end = skipSpaces(text, close + 1);
    if (!this.#endsCell(text, end)) throw this.#unclosed(row, `runs into another on line ${line}`);
    row.cells.push(this.#unescaped(row.text));
    this.#parse(text, end + 1, row, rows);
  }

  #parse(text: string, from: number, row: OpenRow, rows: GridRow[]): void {
    for (let start = from; start <= text.length && row.cells.length < MOST_CELLS;) {
      const quote = skipSpaces(text, start);
      if (text[quote] === this.#quote) {
        const close = this.#closingQuote(text, quote + 1);
        if (close < 0) {
          row.text = text.slice(quote + 1);
          this.#open = row;
          return;
        }
        const end = skipSpaces(text, close + 1);
        if (this.#endsCell(text, end)) {
          row.cells.push(this.#unescaped(text.slice(quote + 1, close)));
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

  /** The quote that ends a cell, passing over inner ones and apostrophes; -1 if it is not on this line. */
  #closingQuote(line: string, from: number): number {
    const quote = this.#quote;
    for (let i = line.indexOf(quote, from); i >= 0; i = line.indexOf(quote, i + 1)) {
      if (this.#quoting === 'backslash') {
        if (line[i - 1] !== '\\' || (line[i - 2] === '\\' && this.#endsCell(line, i + 1))) return i;
      } else if (line[i + 1] === quote) i++;
      else if (this.#quoting === 'double' || this.#endsCell(line, skipSpaces(line, i + 1))) return i;
    }
    return -1;
  }

  #unescaped(text: string): string {
    return text.replaceAll(QUOTES[this.#quoting].inner, this.#quote);
  }

  #endsCell(text: string, position: number): boolean {
    return position === text.length || text[position] === this.#delimiter;
  }

  #unclosed(row: OpenRow, what: string): Error {
    return badInput(
      at(this.#name, row.line),
      say`a quote opened in this row ${what}. Close it, and double each quote inside a quoted cell. If quotes are only text in this file, use ${option('quote', 'none')}. For one text a line, use ${option('format', 'lines')}.`,
    );
  }
}

/** No line holds one, so every line is a single cell. */
const NO_DELIMITER = '\n';
/** Excel's way of naming the separator on the first line. */
const SEPARATOR_LINE = /^"?sep=(.)"?\s*$/i;

/** The rows that are not blank, as far as the lines parse. */
function tryDelimiter(
  head: readonly string[],
  delimiter: string,
  quoting: Quoting = 'double',
  most = 200,
): GridRow[] {
  const parser = new CsvParser('', delimiter, quoting);
  const rows: GridRow[] = [];
  try {
    for (let i = 0; i < head.length && rows.length < most; i++) parser.push(head[i], i + 1, rows);
  } catch {
    // A wrong delimiter leaves few rows; with the right one, the real reading reports the line.
  }
  return rows.filter((row) => !row.cells.every(isEmpty));
}

/** How well a delimiter cuts the lines into a table: 0 for not at all, over 1 when it reveals a header. */
function scoreDelimiter(head: readonly string[], delimiter: string, options: ReadOptions): number {
  if (!head.some((line) => line.includes(delimiter))) return 0;
  const rows = tryDelimiter(head, delimiter, options.quote);
  const share = (width: number) => rows.filter((row) => row.cells.length === width).length / rows.length;
  const top = rows.slice(0, 20).filter((row) => row.cells.length > 1);
  const named = top.find((row) => row.cells.some((cell) => isColumnName(cell, options)));
  if (named && (named === rows[0] || share(named.cells.length) >= 0.5)) return 1 + share(named.cells.length);
  const first = top.find((row) => share(row.cells.length) >= 0.5);
  if (!first) return 0;
  const below = rows.slice(rows.indexOf(first) + 1);
  // In prose a space follows the comma, and Chinese prose has few such commas.
  const spaced = rows.filter((row) => row.cells.length > 1 && String(row.cells[1]).startsWith(' ')).length;
  // Titles and footnotes may be many beside a short table, whose rows follow one another.
  const width = first.cells.length;
  const start = rows.findIndex(
    (_, r) => rows.slice(r, r + 5).filter(({ cells }) => cells.length === width).length === 5,
  );
  const isBlock =
    start >= 0 &&
    rows.slice(start, start + 0.8 * share(width) * rows.length).every(({ cells }) => cells.length === width);
  const likely = delimiter === '\t' || (spaced < rows.length / 4 && (isBlock || share(width) >= 0.8));
  return likely || (first === rows[0] && isHeader(first.cells, below, options))
    ? share(first.cells.length)
    : 0;
}

/** The delimiter that the first lines show, and whether a usual column name confirms it. */
export function findDelimiter(
  head: readonly string[],
  options: ReadOptions,
): { delimiter: string; named: boolean } {
  const declared = SEPARATOR_LINE.exec(head[0])?.[1];
  if (declared) return { delimiter: declared, named: true };
  const firstCell = tryDelimiter(head, NO_DELIMITER, 'double', 20)[0]?.cells[0] ?? null;
  const candidates = ['\t', ',', ';', '|'];
  const scores = candidates.map((delimiter) => scoreDelimiter(head, delimiter, options));
  const best = Math.max(...scores);
  if (best === 0 || (best <= 1 && isTextName(firstCell, options)))
    return { delimiter: NO_DELIMITER, named: false };
  return { delimiter: candidates[scores.indexOf(best)], named: best > 1.5 };
}

/** Double quotes, unless they leave the rows uneven or the cells in quotes, and another kind does not. */
function findQuoting(head: readonly string[], delimiter: string): Quoting {
  const signs = {
    single: (line: string) => line.startsWith("'") || line.includes(`${delimiter}'`),
    backslash: (line: string) => line.includes(QUOTES.backslash.inner),
  };
  const rowsWith = (quoting: Quoting) =>
    tryDelimiter(head, delimiter, quoting, Infinity).map(({ cells }) => cells.map(String));
  for (const quoting of ['backslash', 'single'] as const) {
    if (!head.some(signs[quoting])) continue;
    const [usual, other] = [rowsWith('double'), rowsWith(quoting)];
    const width = other[0]?.length;
    if (other.length < 2 || other.some((cells) => cells.length !== width)) continue;
    const mendsWideRows = other.length >= usual.length && usual.some((cells) => cells.length > width);
    const leavesQuotes =
      quoting === 'single'
        ? width > 1 && usual[0]?.every((cell) => /^\s*'.*'\s*$/.test(cell))
        : other.length >= usual.length &&
          usual.flat().some((cell) => cell.startsWith('"') && signs.backslash(cell)) &&
          !other.flat().some((cell) => cell.includes('""'));
    if (mendsWideRows || leavesQuotes) return quoting;
  }
  return 'double';
}

/** Measures the quoted cell of `row`, which has `length` characters before `line`, up to the next quote. */
function measureCell(name: string, row: number, length: number, line: number, quote: string) {
  let reached = 1;
  return (piece: string) => {
    let start = 0;
    for (; reached < line; reached++) if ((start = piece.indexOf('\n', start) + 1) === 0) return false;
    const text = piece.slice(start);
    if (text.includes(quote)) return true;
    return checkLimit('textLength', (length += text.length), at(name, row));
  };
}

/** Reads a CSV or TSV file, whatever its name says of its delimiter. */
export async function openCsv(source: Source, context: Context): Promise<Table> {
  const { format, delimiter: given = format === 'tsv' ? '\t' : undefined } = context.options;
  const head = await headOf(source, context);
  const delimiter = given?.replace(/^(\\t|tab)$/, '\t') ?? findDelimiter(head, context.options).delimiter;
  const { quote: quoting = findQuoting(head, delimiter) } = context.options;
  if (context.options.quote === undefined && quoting !== 'double') {
    const found =
      quoting === 'single'
        ? 'single quotes are taken to enclose cells'
        : '\\" is taken for a quote inside a cell';
    context.note(say`${source.name}: ${found}. If that is wrong, use ${option('quote', 'double')}.`);
  }
  const skipped = SEPARATOR_LINE.test(head[0]) ? 1 : 0;
  async function* rows(): AsyncGenerator<GridRow[]> {
    const parser = new CsvParser(source.name, delimiter, quoting);
    const onLong = (start: string, line: number) => parser.checkStart(start, line);
    for await (const { lines, first } of linesOf(source, context, onLong)) {
      const batch: GridRow[] = [];
      for (let i = first === 1 ? skipped : 0; i < lines.length; i++) parser.push(lines[i], first + i, batch);
      for (const { cells, line } of batch) parser.checkWidth(cells, line);
      yield batch;
      const { open } = parser;
      if (!open || open.text.length <= LONG_TEXT) continue;
      await lookAhead(
        source,
        context,
        'cell',
        measureCell(source.name, open.line, open.text.length, first + lines.length, QUOTES[quoting].mark),
      );
    }
    const last: GridRow[] = [];
    parser.end(last);
    yield last;
    parser.strayQuotes.report(context, source.name, 'kept', 'unclosed quote', ' as text');
  }
  return tableFromGrid({ name: source.name, rows }, context);
}
