import { indices } from '../../core/arrays.ts';
import { badInput, type Context } from './context.ts';
import { checkLimit } from './limits.ts';
import { parseXml } from './markup.ts';
import { isEmpty } from './table.ts';
import type { Cell } from './types.ts';
import { gathererOf, type Sheet, unescaped, type Workbook } from './workbook.ts';

interface SheetRow {
  readonly line: number;
  cells: Cell[];
  spread?: Cell[];
  isBold: boolean;
}

/** The position, from 0, of the column in an address such as AB12. */
function columnOf(address: string): number {
  let column = 0;
  for (let i = 0; address[i] >= 'A'; i++) column = column * 26 + address.charCodeAt(i) - 64;
  return column - 1;
}

function valueOf(
  text: string,
  { t: type = 'n', s: style }: Record<string, string>,
  book: Workbook,
): Cell | undefined {
  if (text === '') return null;
  if (type === 's') return book.strings[Number(text)];
  if (type === 'b') return text === '1';
  const number = Number(text);
  if (type !== 'n' || !Number.isFinite(number) || /^\d{16,}$/.test(text)) return unescaped(text);
  return book.styles[Number(style ?? 0)]?.meaning(number) ?? number;
}

/** Gives every cell of each merged range the value of its first. Returns the columns that the ranges extend into. */
function fillMerged(name: string, rows: SheetRow[], ranges: readonly string[], width: number): Set<number> {
  const positions = new Map(ranges.length > 0 ? rows.map(({ line }, r) => [line, r]) : []);
  const covered = new Set<number>();
  const across: { row: SheetRow; left: number; right: number }[] = [];
  let cells = 0;
  for (const range of ranges) {
    const [from, to = from] = range.split(':');
    const [top, bottom] = [from, to].map((address) => Number(address.replace(/^\D+/, '')));
    const [left, right] = [columnOf(from), Math.min(columnOf(to), width - 1)];
    const first = positions.get(top);
    const value = first === undefined ? undefined : rows[first].cells[left];
    if (value === undefined) continue;
    for (let r = first!; r < rows.length && rows[r].line <= bottom; r++) {
      // Only a damaged file has ranges that overlap, but those could be filled without end.
      checkLimit('cellsInMemory', (cells += Math.max(1, right - left + 1)), name);
      rows[r].cells[left] = value;
      if (right > left) across.push({ row: rows[r], left, right });
    }
    for (let c = left + 1; c <= right; c++) covered.add(c);
  }
  for (const { row, left, right } of across) {
    row.spread ??= row.cells.slice();
    for (let c = left + 1; c <= right; c++) row.spread[c] = row.cells[left];
  }
  return covered;
}

/** The rows that hold anything, and the columns that they span. `held` cells of other sheets count towards the limit. */
export async function readSheet(
  name: string,
  { part }: Sheet,
  book: Workbook,
  held: number,
  context: Context,
) {
  const rows: SheetRow[] = [];
  const ranges: string[] = [];
  const used: boolean[] = [];
  const gatherer = gathererOf(part);
  let line = 0;
  let column = 0;
  let cell: Record<string, string> = {};
  await parseXml(part, context, {
    open(tag, attributes) {
      if (tag === 'c') {
        cell = attributes;
        column = attributes.r ? columnOf(attributes.r) : column + 1;
      } else if (tag === 'row') {
        line = Number(attributes.r) || line + 1;
        column = -1;
      } else if (tag === 'mergeCell') ranges.push(attributes.ref ?? '');
      // Some programs write a value before a cell's own string, which is what Excel shows.
      else if (tag === 'is') gatherer.take();
      else gatherer.open(tag === 'v' ? 't' : tag);
    },
    text: (text) => gatherer.text(text),
    close(tag) {
      if (tag !== 'c') return gatherer.close(tag);
      const value = valueOf(gatherer.take(), cell, book);
      if (value === undefined || column < 0)
        throw badInput(name, `a cell in row ${line} is damaged. Save the file again.`);
      if (isEmpty(value)) return;
      if (rows.at(-1)?.line !== line) rows.push({ line, cells: [], isBold: true });
      checkLimit('columns', column + 1, name);
      used[column] = true;
      checkLimit('cellsInMemory', held + used.length * rows.length, name);
      const row = rows.at(-1)!;
      row.cells[column] = value;
      row.isBold &&= book.styles[Number(cell.s ?? 0)]?.isBold ?? false;
    },
  });
  // A margin is no column, nor is one that only widens its neighbour.
  const covered = fillMerged(name, rows, ranges, used.length);
  const left = used.indexOf(true);
  const kept = indices(used.length).filter((c) => used[c] || (c > left && !covered.has(c)));
  const pick = (cells: Cell[]) => kept.map((c) => cells[c] ?? null);
  for (const row of rows) {
    row.cells = pick(row.cells);
    if (row.spread) row.spread = pick(row.spread);
  }
  return { rows, width: kept.length };
}
