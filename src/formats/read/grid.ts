import { indices } from '../../core/arrays.ts';
import { isColumnName, isTextName, proseIn } from './columns.ts';
import { at, badInput, type Context, counted, quoted, Tally } from './context.ts';
import { checkLimit } from './limits.ts';
import { distinct } from './names.ts';
import { type GridRow, isEmpty, sampleOf, type Table } from './table.ts';
import type { Cell, ReadOptions } from './types.ts';

/** Rows of cells in which the header is yet to be found. A blank line has no cells. */
export interface Grid {
  readonly name: string;
  /** A worksheet's columns. The rows of a CSV file must instead agree with its header. */
  readonly width?: number;
  rows(): AsyncIterable<GridRow[]> | Iterable<GridRow[]>;
}

const TITLE_ROWS = 20;
const SAMPLE_ROWS = 1000;

const filled = (row: GridRow) => row.cells.filter((cell) => !isEmpty(cell)).length;
const extent = (row: GridRow) => row.cells.findLastIndex((cell) => !isEmpty(cell)) + 1;
const isNumeric = (cell: Cell) =>
  !isEmpty(cell) && !/\p{L}{2}|\p{Lo}/u.test(String(cell)) && /\d/.test(String(cell));

/** The position of the table's first row, below any title. */
function findStart(rows: readonly GridRow[], options: ReadOptions): number {
  const top = rows.slice(0, TITLE_ROWS);
  const usual = rows.map(filled).toSorted((a, b) => a - b)[rows.length >> 1];
  const names = (row: GridRow) => row.cells.filter((cell) => isColumnName(cell, options)).length;
  const wide = Math.max(
    0,
    top.findIndex((row) => filled(row) >= Math.min(usual, Math.max(2, usual / 2))),
  );
  // pandas leaves its index column unnamed, so a header may fill one cell of two.
  const named = top.findIndex(
    (row) => row.cells.some((cell) => isTextName(cell, options)) && extent(row) >= Math.min(usual, 2),
  );
  if (named < 0) return wide;
  if (named <= wide) return named;
  const setApart = top[named].line > top[named - 1].line + 1 || filled(top[named]) > filled(top[wide]);
  return names(top[named]) > names(top[wide]) && (setApart || names(top[named]) > 1) ? named : wide;
}

/** Whether a row names the columns of the rows below it. In doubt a sentence is data, so that no text is lost. */
export function isHeader(cells: readonly Cell[], below: readonly GridRow[], options: ReadOptions): boolean {
  if (options.header !== undefined) return options.header;
  const recurs = (c: number) => !isEmpty(cells[c]) && below.some((row) => row.cells[c] === cells[c]);
  if (cells.some((cell, c) => isTextName(cell, options) && (options.textColumn || !recurs(c)))) return true;
  let votes = 0;
  for (const [c, cell] of cells.entries()) {
    const values = below.map((row) => row.cells[c]).filter((value) => !isEmpty(value));
    if (isEmpty(cell) || values.length === 0) continue;
    if (isColumnName(cell, options) && proseIn(cell) < 3) votes += 2;
    else if (values.filter(isNumeric).length > 0.9 * values.length) votes += isNumeric(cell) ? -1 : 1;
    else if (recurs(c)) votes--;
    else if (new Set(values).size < values.length / 5) votes++;
  }
  return votes === 0 ? cells.every((cell) => proseIn(cell) < 4) : votes > 0;
}

export async function tableFromGrid(grid: Grid, context: Context): Promise<Table> {
  const { name } = grid;
  const sample = (await sampleOf(grid.rows(), SAMPLE_ROWS)).filter((row) => filled(row) > 0);
  if (sample.length === 0) return { name, columns: [], rows: () => [] };
  const start = context.options.header === false ? 0 : findStart(sample, context.options);
  const [top, ...below] = sample.slice(start);
  checkLimit('columns', grid.width ?? top.cells.length, at(name, top.line));
  const header = isHeader(top.cells, below, context.options);
  // Without a header, nothing marks the rows above as a title.
  const firstLine = header ? top.line + 1 : sample[0].line;
  if (!header && context.options.header === undefined) {
    context.note(`${name}: line ${top.line} is read as data. If it names the columns, give --header.`);
  } else if (header && !top.cells.some((cell) => isColumnName(cell, context.options))) {
    context.note(
      `${name}: line ${top.line} is read as the names of the columns. If it is data, give --no-header.`,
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
    const [blank, short] = [new Tally(), new Tally()];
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
            `this row has ${extent(row)} cells, but line ${top.line} has ${width}. Put quotes around text that holds the separator, name every column, or set --delimiter. For one text a line, give --format lines.`,
          );
        }
        if (cells.length < width && grid.width === undefined) short.add(line);
        kept.push(cells.length === width ? cells : Array.from({ length: width }, (_, c) => cells[c] ?? null));
      }
      yield kept;
    }
    blank.report(context, name, (count) => `skipped ${counted(count, 'blank row')}`);
    short.report(context, name, (count) => `kept ${counted(count, 'row')} with fewer than ${width} cells`);
  }
  return { name, columns: distinct(indices(width).map(heading)), rows };
}
