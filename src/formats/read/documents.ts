import type { Source } from './bytes.ts';
import { type Context, listed } from './context.ts';
import { type DocumentKind, documentText } from './document-text.ts';
import { withNameColumns } from './name-pattern.ts';
import { commonFolder, folderOf } from './names.ts';
import { isRecordKind, type RecordKind } from './records/formats.ts';
import { metadataOf } from './rows.ts';
import { allRows, type Table } from './table.ts';
import { isBlank } from './text.ts';
import type { InputRow, TextInput } from './types.ts';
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
  const subset = (await subsetOf(table, context))();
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
