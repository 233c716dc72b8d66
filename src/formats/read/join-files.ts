// Joins a table of metadata to files by a column of their names.
import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import { badInput, choices, type Context, listed, quoted } from './context.ts';
import { baseName, extensionOf, fold, withoutExtension, withoutGzip } from './names.ts';
import { allRows, findColumn, isEmpty, type Table, withColumns } from './table.ts';
import type { Cell } from './types.ts';

/** The ways to write a path, longest first: each tail of it, with and without its extension. */
function spellings(path: string): string[] {
  const folders = fold(path).split('/');
  const tails = folders.map((_, i) => folders.slice(i).join('/'));
  return tails.flatMap((tail) => [tail, withoutGzip(tail), withoutExtension(tail)]);
}

/** Finds the file that a cell names, or all that it might. */
function fileFinder(paths: readonly string[]): (cell: Cell) => number[] {
  const files = new Map<string, number[]>();
  for (const [file, path] of paths.entries()) {
    for (const spelling of new Set(spellings(path))) {
      if (files.get(spelling)?.push(file) === undefined) files.set(spelling, [file]);
    }
  }
  return (cell) => {
    if (isEmpty(cell) || String(cell).length > 1000) return [];
    const written = fold(String(cell)).replaceAll('\\', '/');
    const tails = baseName(written) === written ? [written] : spellings(written);
    return files.get(tails.find((tail) => files.has(tail)) ?? '') ?? [];
  };
}

/** The sheet's column of file names, if `joinOn` gives one: as `file=name`, or as a name that the files lack. */
function namedKey(table: Table, sheet: Table, { options }: Context): number | undefined {
  const items = [options.joinOn ?? []].flat();
  if (items.length !== 1) return undefined;
  const [own, theirs] = items[0].split('=');
  const isSheets =
    sheet.columns.map(fold).includes(fold(own)) && !table.columns.map(fold).includes(fold(own));
  if (fold(own) !== 'file' && (theirs !== undefined || !isSheets)) return undefined;
  return findColumn(sheet, theirs ?? own, 'joinOn');
}

const FILE_COLUMN = /file|path|datei|fichier|archivo|arquivo|文件/i;

/**
 * Of the columns that name many files, the one that does so exactly, since a column of numbers fits 1.txt, 2.txt, ...
 * by chance. Columns that are as good but give a file different rows are refused.
 */
function chooseKey(sheet: Table, rows: Cell[][], find: (cell: Cell) => number[]): number | undefined {
  const columns = sheet.columns.map((name, c) => {
    const files = rows.map((cells): number | undefined => find(cells[c])[0]);
    const matched = rows.filter((_, r) => files[r] !== undefined);
    const isExact = matched.every((cells) => extensionOf(String(cells[c]).trim()) !== '');
    const count = new Set(files.filter((file) => file !== undefined)).size;
    return { c, name, files, count, rank: 2 * Number(isExact) + Number(FILE_COLUMN.test(name)) };
  });
  const most = Math.max(1, ...columns.map(({ count }) => count));
  const [best, ...others] = columns
    .filter(({ count }) => 2 * count >= most)
    .toSorted((a, b) => b.rank - a.rank || b.count - a.count);
  const rival = others.find(
    ({ rank, count, files }) =>
      rank === best.rank &&
      count >= 0.8 * best.count &&
      files.some((file, r) => file !== undefined && best.files[r] !== undefined && file !== best.files[r]),
  );
  if (!rival) return best?.c;
  throw badInput(
    sheet.name,
    say`two columns name the files, and they disagree: ${choices([best.name, rival.name])}. Give the right one as ${option('joinOn')}.`,
  );
}

/** Joins by a column of file names. Nothing if `joinOn` names other columns, or if none names `least` files. */
export async function joinByFileNames(
  table: Table,
  sheet: Table,
  least: number,
  context: Context,
): Promise<Table | undefined> {
  const paths = (await allRows(table)).map(([path]) => String(path));
  const find = fileFinder(paths);
  const all = await allRows(sheet);
  const isNamed = [context.options.joinOn ?? []].flat().length > 0;
  const key = isNamed ? namedKey(table, sheet, context) : chooseKey(sheet, all, find);
  if (key === undefined) return undefined;
  const matches = new Set(all.flatMap((cells) => find(cells[key]).slice(0, 1))).size;
  if (isNamed && matches === 0) {
    throw badInput(
      sheet.name,
      say`its column ${quoted(sheet.columns[key])} names none of the files, such as ${paths[0]}. Give another as ${option('joinOn')}.`,
    );
  }
  if (!isNamed && matches < least) return undefined;
  const rows = paths.map((): Cell[] | undefined => undefined);
  const unused: string[] = [];
  for (const cells of all) {
    const [files, name] = [find(cells[key]), quoted(String(cells[key] ?? ''))];
    if (files.length > 1) {
      throw badInput(
        sheet.name,
        `${name} could be ${listed(files.map((file) => paths[file]))}. Write its folder and extension too.`,
      );
    }
    if (files.length === 0) unused.push(name);
    else if (rows[files[0]]) throw badInput(sheet.name, `two rows name the file ${name}. Keep one.`);
    else rows[files[0]] = cells;
  }
  const missing = paths.filter((_, file) => !rows[file]);
  context.note(
    `${sheet.name}: joined to ${counted(matches, 'file')} by its column ${quoted(sheet.columns[key])}.`,
  );
  if (missing.length > 0) context.note(`${sheet.name}: there is no row for ${listed(missing)}.`);
  if (unused.length > 0) context.note(`${sheet.name}: there is no file for ${listed(unused)}.`);
  // A sheet's own column of file names usually has this name, and would only repeat it.
  const added = [...sheet.columns.keys()].filter((c) => sheet.columns[c] !== 'file');
  const byPath = new Map<Cell, Cell[] | undefined>(paths.map((path, f) => [path, rows[f]]));
  const cellsFor = ([path]: readonly Cell[]) => added.map((c) => byPath.get(path)?.[c] ?? null);
  return withColumns(
    table,
    added.map((c) => sheet.columns[c]),
    () => ({ cellsFor }),
  );
}
