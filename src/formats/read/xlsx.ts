// Chooses among the worksheets of an xlsx file.
import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import type { Source } from './bytes.ts';
import { choices, type Context, quoted } from './context.ts';
import { tableFromGrid } from './grid.ts';
import { fold } from './names.ts';
import { stackTables } from './stack.ts';
import { sampleOf, type Table } from './table.ts';
import { openWorkbook, type Sheet } from './workbook.ts';
import { readSheet } from './worksheet.ts';

/** No worksheet may have this in its name. */
const ALL = '*';

const namesOf = (sheets: readonly Sheet[]) => choices(sheets.map(({ name }) => name));

/** The sheets of these names. A name that no sheet has may be several, with commas between them. */
function findSheets(file: string, sheets: readonly Sheet[], wanted: readonly string[]): Sheet[] {
  const find = (name: string) => sheets.find((sheet) => fold(sheet.name) === fold(name));
  const names = wanted.flatMap((name) => (find(name) ? name : name.split(/[,，、]/)));
  const unknown = names.find((name) => !find(name));
  if (unknown === undefined) return [...new Set(names.map((name) => find(name)!))];
  throw new WebtopicsError(
    'invalid-option',
    say`${file}: there is no worksheet ${quoted(unknown.trim())}. Set ${option('sheet')} to one of ${namesOf(sheets)}.`,
  );
}

/** Reads the named worksheets as one table, or else the visible one with the most in it. */
export async function openTable(source: Source, context: Context): Promise<Table> {
  const book = await openWorkbook(source, context);
  let held = 0;
  async function open(sheet: Sheet, name: string): Promise<Table> {
    const { rows, width } = await readSheet(name, sheet, book, held, context);
    held += rows.length * width;
    return tableFromGrid({ name, width, rows: () => [rows] }, context);
  }
  const nameOf = (sheet: Sheet) => `${source.name}, sheet ${quoted(sheet.name)}`;
  const visible = book.sheets.filter(({ isHidden }) => !isHidden);
  const bySize = visible.toSorted((a, b) => b.part.size! - a.part.size!);
  const wanted = [context.options.sheet ?? []].flat();

  if (wanted.length === 0) {
    let table: Table = { name: source.name, columns: [], rows: () => [] };
    for (const sheet of bySize) {
      table = await open(sheet, source.name);
      if (bySize.length > 1 && (await sampleOf(table.rows(), (cells) => cells)).length === 0) continue;
      const others = book.sheets.filter((other) => other !== sheet);
      if (others.length === 0) return table;
      const advice = say` Only the worksheet ${quoted(sheet.name)} is read, and not ${namesOf(others)}. To read others, name them in ${option('sheet')}, or give ${ALL} for all that are alike.`;
      context.note(say`${source.name}: there are ${book.sheets.length} worksheets.${advice}`);
      return { ...table, advice };
    }
    return table;
  }

  const isAll = wanted.some((name) => name.trim() === ALL);
  const sheets = isAll ? visible : findSheets(source.name, book.sheets, wanted);
  if (sheets.length === 1) return open(sheets[0], source.name);
  const tables = new Map<Sheet, Table>();
  for (const sheet of isAll ? bySize : sheets) tables.set(sheet, await open(sheet, nameOf(sheet)));
  const filled = [...tables.values()].filter(({ columns }) => columns.length > 0);
  // A cover, a list of contents or a summary has other columns than the largest sheet.
  const usual = new Set(filled[0]?.columns.map(fold));
  const isAlike = ({ columns }: Table) =>
    2 * columns.filter((name) => usual.has(fold(name))).length > Math.min(usual.size, columns.length);
  const chosen = sheets.filter((sheet) => {
    const table = tables.get(sheet)!;
    return filled.includes(table) && (!isAll || isAlike(table));
  });
  if (chosen.length === 0) return { name: source.name, columns: [], rows: () => [] };
  const others = (isAll ? book.sheets : sheets).filter((sheet) => !chosen.includes(sheet));
  const rest =
    others.length > 0 ? ` Left out as empty, hidden or with other columns: ${namesOf(others)}.` : '';
  context.note(`${source.name}: read the worksheets ${namesOf(chosen)} as one.${rest}`);
  const stack = stackTables(
    chosen.map((sheet) => tables.get(sheet)!),
    'sheet',
    chosen.map(({ name }) => name),
  );
  return { ...stack, name: source.name };
}
