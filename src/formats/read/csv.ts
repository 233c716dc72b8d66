import { counted } from '../../core/units.ts';
import type { Source } from './bytes.ts';
import { isColumnName, isTextName } from './columns.ts';
import { at, type Context } from './context.ts';
import { CsvParser } from './csv-parser.ts';
import { isHeader, tableFromGrid } from './grid.ts';
import { checkLimit } from './limits.ts';
import type { ReadOptions } from './options.ts';
import { type GridRow, isEmpty, type Table } from './table.ts';
import { headOf, linesOf, LONG_TEXT, lookAhead } from './text.ts';

/** No line holds one, so every line is a single cell. */
const NO_DELIMITER = '\n';
/** Excel's way of naming the separator on the first line. */
const SEPARATOR_LINE = /^"?sep=(.)"?\s*$/i;

/** The rows that are not blank, as far as the lines parse. */
function tryDelimiter(head: readonly string[], delimiter: string): GridRow[] {
  const parser = new CsvParser('', delimiter);
  const rows: GridRow[] = [];
  try {
    for (let i = 0; i < head.length && rows.length < 200; i++) parser.push(head[i], i + 1, rows);
  } catch {
    // A wrong delimiter leaves few rows; with the right one, the real reading reports the line.
  }
  return rows.filter((row) => !row.cells.every(isEmpty));
}

/** How well a delimiter cuts the lines into a table: 0 for not at all, over 1 when it lays bare a header. */
function judge(head: readonly string[], delimiter: string, options: ReadOptions): number {
  const rows = tryDelimiter(head, delimiter);
  const share = (width: number) => rows.filter((row) => row.cells.length === width).length / rows.length;
  const top = rows.slice(0, 20).filter((row) => row.cells.length > 1);
  const named = top.find((row) => row.cells.some((cell) => isColumnName(cell, options)));
  if (named && (named === rows[0] || share(named.cells.length) >= 0.5)) return 1 + share(named.cells.length);
  const first = top.find((row) => share(row.cells.length) >= 0.5);
  if (!first) return 0;
  const below = rows.slice(rows.indexOf(first) + 1);
  // In prose a space follows the comma, and Chinese prose has few such commas.
  const spaced = rows.filter((row) => row.cells.length > 1 && String(row.cells[1]).startsWith(' ')).length;
  const likely = delimiter === '\t' || (spaced < rows.length / 4 && share(first.cells.length) >= 0.8);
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
  const firstCell = tryDelimiter(head, NO_DELIMITER)[0]?.cells[0] ?? null;
  const candidates = ['\t', ',', ';', '|'];
  const scores = candidates.map((delimiter) => judge(head, delimiter, options));
  const best = Math.max(...scores);
  if (best === 0 || (best <= 1 && isTextName(firstCell, options)))
    return { delimiter: NO_DELIMITER, named: false };
  return { delimiter: candidates[scores.indexOf(best)], named: best > 1.5 };
}

/** Measures the quoted cell of `row`, which has `length` characters before `line`, up to the next quote. */
function measureCell(name: string, row: number, length: number, line: number) {
  let reached = 1;
  return (piece: string) => {
    let start = 0;
    for (; reached < line; reached++) if ((start = piece.indexOf('\n', start) + 1) === 0) return false;
    const text = piece.slice(start);
    if (text.includes('"')) return true;
    return checkLimit('textLength', (length += text.length), at(name, row));
  };
}

/** Reads a CSV or TSV file, whatever its name says of its delimiter. */
export async function openCsv(source: Source, context: Context): Promise<Table> {
  const { format, delimiter: given = format === 'tsv' ? '\t' : undefined } = context.options;
  const head = await headOf(source, context);
  const delimiter = given?.replace(/^(\\t|tab)$/, '\t') ?? findDelimiter(head, context.options).delimiter;
  const skipped = SEPARATOR_LINE.test(head[0]) ? 1 : 0;
  async function* rows(): AsyncGenerator<GridRow[]> {
    const parser = new CsvParser(source.name, delimiter);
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
        measureCell(source.name, open.line, open.text.length, first + lines.length),
      );
    }
    const last: GridRow[] = [];
    parser.end(last);
    yield last;
    parser.strayQuotes.report(
      context,
      source.name,
      (count) => `kept ${counted(count, 'unclosed quote')} as text`,
    );
  }
  return tableFromGrid({ name: source.name, rows }, context);
}
