import { counted } from '../../core/units.ts';
import { largest } from '../../core/arrays.ts';
import { badInput, type Context, listed, quoted } from './context.ts';
import { baseName, fold, withoutExtension, withoutGzip } from './names.ts';
import { isEmpty, type Table } from './table.ts';
import type { Cell } from './types.ts';

/** A metadata sheet's columns, and its row for each file that has one. */
export interface Joined {
  readonly columns: readonly string[];
  readonly rows: readonly (Cell[] | undefined)[];
}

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

/** Joins by the column that names the most files; nothing if it names fewer than `least`. */
export async function joinSheet(
  sheet: Table,
  paths: readonly string[],
  least: number,
  context: Context,
): Promise<Joined | undefined> {
  const find = fileFinder(paths);
  const all: Cell[][] = [];
  for await (const batch of sheet.rows()) for (const cells of batch) all.push(cells);
  const matches = sheet.columns.map(
    (_, c) => new Set(all.flatMap((cells) => find(cells[c]).slice(0, 1))).size,
  );
  const [key] = largest(matches, 1);
  if (key === undefined || matches[key] < least) return undefined;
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
    `${sheet.name}: joined to ${counted(matches[key], 'file')} by its column ${quoted(sheet.columns[key])}.`,
  );
  if (missing.length > 0) context.note(`${sheet.name}: there is no row for ${listed(missing)}.`);
  if (unused.length > 0) context.note(`${sheet.name}: there is no file for ${listed(unused)}.`);
  return { columns: sheet.columns, rows };
}
