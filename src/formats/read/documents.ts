import { largest } from '../../core/arrays.ts';
import { counted } from '../../core/units.ts';
import type { Source } from './bytes.ts';
import { badInput, type Context, listed, quoted } from './context.ts';
import { type DocumentKind, documentText } from './document-text.ts';
import { withNameColumns } from './name-pattern.ts';
import { baseName, commonFolder, fold, folderOf, withoutExtension, withoutGzip } from './names.ts';
import { isRecordKind, type RecordKind } from './records/formats.ts';
import { metadataOf } from './rows.ts';
import { allRows, isEmpty, type Table, withColumns } from './table.ts';
import { isBlank } from './text.ts';
import type { Cell, InputRow, TextInput } from './types.ts';
import { UnreadableFiles } from './unreadable.ts';
import { conditionsOf, subsetOf } from './where.ts';

/** A row for each file: its path, its subfolder and what its name holds. */
export function tableOfFiles(paths: readonly string[], context: Context): Table {
  const root = commonFolder(paths).length;
  const folders = paths.map((path) => folderOf(path).slice(root, -1));
  const columns = folders.some(Boolean) ? ['file', 'folder'] : ['file'];
  const rows = () => [paths.map((path, f) => [path, folders[f]].slice(0, columns.length))];
  return withNameColumns({ name: 'The files', columns, rows }, paths, ([path]) => String(path), context);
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
export async function joinByFileNames(
  table: Table,
  sheet: Table,
  least: number,
  context: Context,
): Promise<Table | undefined> {
  const paths = (await allRows(table)).map(([path]) => String(path));
  const find = fileFinder(paths);
  const all = await allRows(sheet);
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

interface DocumentFile {
  readonly source: Source;
  readonly kind: DocumentKind | RecordKind;
}

async function textOfFile({ source, kind }: DocumentFile, context: Context): Promise<string> {
  if (!isRecordKind(kind)) return documentText(source, context, kind);
  return (await import('./records/index.ts')).textOfRecords({ source, kind }, context);
}

/** One document a file, with its row of the table. A file that cannot be read keeps its row, empty, with a note. */
export async function readDocuments(
  files: readonly DocumentFile[],
  table: Table,
  context: Context,
): Promise<TextInput> {
  const { columns } = table;
  const subset = subsetOf(columns, context)();
  const chosen = (await allRows(table))
    .map((cells, f) => ({ cells, file: files[f] }))
    .filter(({ cells }) => subset.keeps(cells));
  subset.finish();

  async function* documents(): AsyncGenerator<InputRow> {
    const empty: string[] = [];
    const failures = new UnreadableFiles(chosen.length, context);
    for (const { cells, file } of chosen) {
      const row = { id: file.source.name, metadata: metadataOf(columns, cells, [...columns.keys()]), cells };
      const text = await textOfFile(file, context).catch((error: unknown) => ({ note: failures.add(error) }));
      if (typeof text === 'string' && isBlank(text)) empty.push(row.id);
      yield typeof text === 'string' ? { ...row, text } : { ...row, text: '', ...text };
      if (context.pacer.due) await context.pacer.pause();
    }
    failures.report();
    const scans = empty.some((path) => /\.pdf$/i.test(path))
      ? ' A scanned PDF needs text recognition (OCR) first.'
      : '';
    if (empty.length > 0) context.note(`No text was found in ${listed(empty)}.${scans}`);
  }
  return {
    kind: 'texts',
    format: 'files',
    documents: { [Symbol.asyncIterator]: documents },
    columns,
    textColumns: [],
    idColumn: 'file',
    where: conditionsOf(context),
    ...context.log,
  };
}
