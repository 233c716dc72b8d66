import { indices } from '../../core/arrays.ts';
import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import { at, badInput, type Context, LineTally, listed, quoted } from './context.ts';
import { createRowFilter, FOOTER_ROWS } from './footer.ts';
import { findHeader, isHeader, namesIn } from './header.ts';
import { checkLimit } from './limits.ts';
import { distinctColumns, type GridRow, isColumnName, isEmpty, sampleOf, type Table } from './table.ts';
import { extent, filled } from './profile.ts';
import type { Cell } from './types.ts';

/** Rows of cells in which the header is yet to be found. A blank line has no cells. */
interface Grid {
  readonly name: string;
  /** A worksheet's columns. The rows of a CSV file must instead agree with its header. */
  readonly width?: number;
  /** Set where a program wrote the rows, so that there are no titles, totals or footnotes. */
  readonly isBare?: boolean;
  rows(): AsyncIterable<GridRow[]> | Iterable<GridRow[]>;
}

const startOf = ({ cells }: GridRow) => quoted(cells.filter((cell) => !isEmpty(cell)).join(' '));

/** Nothing, or a line that was drawn to divide the rows. */
const isRule = (cell: Cell) => isEmpty(cell) || (typeof cell === 'string' && /^[-–—_=\s]+$/.test(cell));

/** The rows of the option `range`. */
function withinRange(grid: Grid, range: string, context: Context): Grid {
  const [first, last] = range.split(/[-–:]/).map(Number);
  async function* rows() {
    const outside = new LineTally();
    for await (const batch of grid.rows()) {
      yield batch.filter((row) => {
        const isInside = row.line >= first && row.line <= (last || Infinity);
        if (!isInside && filled(row) > 0) outside.add(row.line);
        return isInside;
      });
    }
    outside.report(context, grid.name, 'left out', 'row', ` outside lines ${range}`);
  }
  return { ...grid, rows, isBare: true };
}

/** Says how the top of the table was read, wherever that was a choice. */
function noteHeader(name: string, sample: GridRow[], start: number, height: number, context: Context): void {
  const { header, headerRows } = context.options;
  const top = sample[start];
  if (height === 0 && header === undefined) {
    context.note(
      say`${name}: line ${top.line} is read as data. If it names the columns, use ${option('header', true)}.`,
    );
  } else if (height > 1 && headerRows === undefined) {
    context.note(
      say`${name}: the header has ${height} rows, so ${startOf(sample[start + 1])} is not read as data. If it is data, use ${option('headerRows', 1)}.`,
    );
  } else if (height === 1 && !top.cells.some((cell) => isColumnName(cell, context.options))) {
    context.note(
      say`${name}: line ${top.line} is read as the names of the columns. If it is data, use ${option('header', false)}.`,
    );
  }
  if (height > 0 && start > 0) {
    context.note(
      say`${name}: skipped ${counted(start, 'row')} above the header on line ${top.line}, from ${startOf(sample[0])}. If the table starts elsewhere, set ${option('range')}.`,
    );
  }
}

export async function tableFromGrid(whole: Grid, context: Context): Promise<Table> {
  const { options } = context;
  const grid = options.range === undefined ? whole : withinRange(whole, options.range, context);
  const { name } = grid;
  // In a single column, a dash is somebody's answer.
  const isBlankRow = ({ cells }: GridRow) => cells.every(cells.length > 1 && !grid.isBare ? isRule : isEmpty);
  const sample = (await sampleOf(grid.rows(), (row) => row.cells)).filter((row) => !isBlankRow(row));
  if (sample.length === 0) return { name, columns: [], rows: () => [] };
  checkLimit('columns', grid.width ?? sample[0].cells.length, at(name, sample[0].line));
  const { start, height } = whole.isBare
    ? { start: 0, height: Number(isHeader(sample[0].cells, sample.slice(1), options)) }
    : findHeader(sample, options);
  const top = sample[start];
  const header = sample.slice(start, start + height);
  // Without a header, nothing marks the rows above as a title.
  const firstLine = height > 0 ? header.at(-1)!.line + 1 : sample[0].line;
  noteHeader(name, sample, start, header.length, context);
  const width =
    grid.width ??
    Math.min(
      Math.max(...[top, ...header].map(({ cells }) => cells.length)),
      Math.max(...sample.slice(start).map(extent)),
    );
  const { names, labels } = namesIn(header, width);
  const filter = grid.isBare ? undefined : createRowFilter(sample.slice(start + height), width);
  // Files that were pasted together each bring their header.
  const repeatsHeader = (cells: Cell[]) =>
    width > 1 && header.some((row) => row.cells.every((cell, c) => cell === cells[c]));

  async function* rows(): AsyncGenerator<Cell[][]> {
    const [blank, short, repeated] = [new LineTally(), new LineTally(), new LineTally()];
    const between = { count: 0, examples: [] as string[] };
    function cellsOf(data: readonly GridRow[]): Cell[][] {
      const kept: Cell[][] = [];
      for (const row of data) {
        const { line, spread: cells = row.cells } = row;
        if (filter?.isInterruption(row)) {
          if (between.count++ < 3) between.examples.push(`${startOf(row)} on line ${line}`);
          continue;
        }
        if (cells.length > width && extent(row) > width) {
          throw badInput(
            at(name, line),
            say`this row has ${extent(row)} cells, but line ${top.line} has ${width}. Put quotes around text that holds the separator, and name every column. If the separator is another, set ${option('delimiter')}. For other quotes than double ones, set ${option('quote')}. For one text a line, use ${option('format', 'lines')}.`,
          );
        }
        if (cells.length < width && grid.width === undefined) short.add(line);
        kept.push(cells.length === width ? cells : indices(width).map((c) => cells[c] ?? null));
      }
      return kept;
    }
    // The last rows are held back until it is known whether they end the table.
    const held: GridRow[] = [];
    for await (const batch of grid.rows()) {
      for (const row of batch) {
        const { line, cells } = row;
        if (line < firstLine) continue;
        // In a file of one column, "" is how writers mark an empty text.
        if (isBlankRow(row) && !(width === 1 && cells.length === 1)) blank.add(line);
        else if (filter && repeatsHeader(cells)) repeated.add(line);
        else held.push(row);
      }
      yield cellsOf(held.splice(0, held.length - FOOTER_ROWS));
    }
    const footer = held.splice(held.length - (filter?.countFooter(held) ?? 0));
    yield cellsOf(held);
    blank.report(context, name, 'skipped', 'blank row');
    repeated.report(context, name, 'skipped', 'repeat', ' of the header');
    short.report(context, name, 'kept', 'row', ` with fewer than ${width} cells`);
    const remedy = say` To keep every row, use ${option('range', `${height > 0 ? top.line : firstLine}-`)}.`;
    if (between.count > 0) {
      context.note(
        say`${name}: left out ${counted(between.count, 'row')} of headings or totals, such as ${listed(between.examples)}.${remedy}`,
      );
    }
    if (footer.length > 0) {
      context.note(
        say`${name}: left out ${counted(footer.length, 'row')} at the end as totals or footnotes, from ${startOf(footer[0])} on line ${footer[0].line}.${remedy}`,
      );
    }
  }
  const columns = names.map((text, c) => text || `column_${c + 1}`);
  return { name, columns: distinctColumns(name, columns, context), labels, rows };
}
