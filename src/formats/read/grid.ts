import { indices, sum } from '../../core/arrays.ts';
import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import { at, badInput, type Context, LineTally, quoted } from './context.ts';
import { checkLimit } from './limits.ts';
import { distinct } from './names.ts';
import type { ReadOptions } from './options.ts';
import {
  countProseWords,
  type GridRow,
  isColumnName,
  isEmpty,
  isTextName,
  sampleOf,
  type Table,
} from './table.ts';
import type { Cell } from './types.ts';

/** Rows of cells in which the header is yet to be found. A blank line has no cells. */
interface Grid {
  readonly name: string;
  /** A worksheet's columns. The rows of a CSV file must instead agree with its header. */
  readonly width?: number;
  rows(): AsyncIterable<GridRow[]> | Iterable<GridRow[]>;
}

const TITLE_ROWS = 20;

const filled = (row: GridRow) => row.cells.filter((cell) => !isEmpty(cell)).length;
const extent = (row: GridRow) => row.cells.findLastIndex((cell) => !isEmpty(cell)) + 1;
const isNumeric = (cell: Cell) =>
  !isEmpty(cell) && !/\p{L}{2}|\p{Lo}/u.test(String(cell)) && /\d/.test(String(cell));

const recurs = (cell: Cell, c: number, rows: readonly GridRow[]) => rows.some((row) => row.cells[c] === cell);

/** The position of the table's first row, below any title. */
function findStart(rows: readonly GridRow[], options: ReadOptions): number {
  const top = rows.slice(0, TITLE_ROWS);
  const usual = rows.map(filled).toSorted((a, b) => a - b)[(rows.length - 1) >> 1];
  const names = (row: GridRow) => row.cells.filter((cell) => isColumnName(cell, options)).length;
  const wide = top.findIndex((row) => filled(row) >= Math.min(usual, Math.max(2, usual / 2)));
  // pandas leaves its index column unnamed, so a header may fill one cell of two.
  const named = top.findIndex(
    (row, r) =>
      extent(row) >= Math.min(usual, 2) &&
      row.cells.some(
        (cell, c) => isTextName(cell, options) && (r === 0 || !recurs(cell, c, rows.slice(r + 1))),
      ),
  );
  if (named < 0) {
    // A row with gaps above a header groups its columns.
    const [upper, lower, ...below] = rows.slice(Math.max(0, wide));
    const grouping =
      below.length > 0 && filled(lower) > filled(upper) && headerVotes(lower.cells, below, options) > 1;
    return Math.max(0, wide) + Number(grouping);
  }
  if (named <= wide || wide < 0) return named;
  const [above, row] = [top[named - 1], top[named]];
  const setApart =
    row.line > above.line + 1 || filled(row) > filled(top[wide]) || /^\s*[#`]/.test(String(above.cells[0]));
  return names(row) > names(top[wide]) && (setApart || names(row) > 1) ? named : wide;
}

/** Evidence that a row names the columns below it, less evidence that it is one more row of them. */
function headerVotes(cells: readonly Cell[], below: readonly GridRow[], options: ReadOptions): number {
  const vote = (cell: Cell, c: number) => {
    const values = below.map((row) => row.cells[c]).filter((value) => !isEmpty(value));
    if (isEmpty(cell) || values.length === 0) return 0;
    if (values.filter(isNumeric).length > 0.9 * values.length) return isNumeric(cell) ? -1 : 1;
    if (recurs(cell, c, below)) return -1;
    return isColumnName(cell, options) ? 2 : Number(new Set(values).size < values.length / 5);
  };
  return sum(cells.map(vote));
}

/** In doubt a row with a sentence is data, so that no text is lost. */
export function isHeader(cells: readonly Cell[], below: readonly GridRow[], options: ReadOptions): boolean {
  if (options.header !== undefined) return options.header;
  // A name that recurs often in its column, such as "comment", is a label.
  const isName = (cell: Cell, c: number) =>
    isTextName(cell, options) && below.filter((row) => row.cells[c] === cell).length <= below.length / 20;
  if (cells.some(isName)) return true;
  const votes = headerVotes(cells, below, options);
  return votes === 0 ? cells.every((cell) => countProseWords(cell) < 4) : votes > 0;
}

export async function tableFromGrid(grid: Grid, context: Context): Promise<Table> {
  const { name } = grid;
  const sample = (await sampleOf(grid.rows(), (row) => row.cells)).filter((row) => filled(row) > 0);
  if (sample.length === 0) return { name, columns: [], rows: () => [] };
  const start = context.options.header === false ? 0 : findStart(sample, context.options);
  const [top, ...below] = sample.slice(start);
  checkLimit('columns', grid.width ?? top.cells.length, at(name, top.line));
  const header = isHeader(top.cells, below, context.options);
  // Without a header, nothing marks the rows above as a title.
  const firstLine = header ? top.line + 1 : sample[0].line;
  if (!header && context.options.header === undefined) {
    context.note(
      say`${name}: line ${top.line} is read as data. If it names the columns, use ${option('header', true)}.`,
    );
  } else if (header && !top.cells.some((cell) => isColumnName(cell, context.options))) {
    context.note(
      say`${name}: line ${top.line} is read as the names of the columns. If it is data, use ${option('header', false)}.`,
    );
  }
  if (header && start > 0) {
    const title = quoted(sample[0].cells.join(' ').trim());
    context.note(
      `${name}: skipped ${counted(start, 'row')} above the header on line ${top.line}, from ${title}.`,
    );
  }
  const width = grid.width ?? Math.min(top.cells.length, Math.max(extent(top), ...below.map(extent)));
  const heading = (c: number) =>
    header && !isEmpty(top.cells[c]) ? String(top.cells[c]).trim() : `column_${c + 1}`;

  async function* rows(): AsyncGenerator<Cell[][]> {
    const [blank, short] = [new LineTally(), new LineTally()];
    for await (const batch of grid.rows()) {
      const kept: Cell[][] = [];
      for (const row of batch) {
        const { line, cells } = row;
        if (line < firstLine) continue;
        // In a file of one column, "" is how writers mark an empty text.
        if (cells.every(isEmpty) && !(width === 1 && cells.length === 1)) {
          blank.add(line);
          continue;
        }
        if (cells.length > width && extent(row) > width) {
          throw badInput(
            at(name, line),
            say`this row has ${extent(row)} cells, but line ${top.line} has ${width}. Put quotes around text that holds the separator, and name every column. If the separator is another, set ${option('delimiter')}. For one text a line, use ${option('format', 'lines')}.`,
          );
        }
        if (cells.length < width && grid.width === undefined) short.add(line);
        kept.push(cells.length === width ? cells : Array.from({ length: width }, (_, c) => cells[c] ?? null));
      }
      yield kept;
    }
    blank.report(context, name, 'skipped', 'blank row');
    short.report(context, name, 'kept', 'row', ` with fewer than ${width} cells`);
  }
  return { name, columns: distinct(indices(width).map(heading)), rows };
}
