import { say } from '../../core/messages.ts';
import type { Source } from './bytes.ts';
import { type Context, listed, unreadable } from './context.ts';
import type { Joined } from './join.ts';
import { commonFolder, distinct, folderOf } from './names.ts';
import { metadataOf } from './rows.ts';
import { isBlank, wholeText } from './text.ts';
import type { InputRow, TextInput } from './types.ts';

const READERS = {
  text: async () => ({ readDocument: wholeText }),
  markdown: () => import('./markdown.ts'),
  html: () => import('./html.ts'),
  pdf: () => import('./pdf.ts'),
  docx: () => import('./docx.ts'),
};

export type DocumentKind = keyof typeof READERS;

export interface DocumentFile {
  readonly source: Source;
  readonly kind: DocumentKind;
}

/** Characters of PDF and Word text kept between passes, since extracting them is slow. */
const KEPT_LENGTH = 100_000_000;

export function isDocumentKind(kind: string): kind is DocumentKind {
  return kind in READERS;
}

/** One document a file. A damaged PDF or Word file among others keeps its row, empty, with a note. */
export function readDocuments(
  files: readonly DocumentFile[],
  sheet: Joined | undefined,
  context: Context,
): TextInput {
  const paths = files.map(({ source }) => source.name);
  const root = commonFolder(paths).length;
  const folders = paths.map((path) => folderOf(path).slice(root, -1));
  const own = folders.some(Boolean) ? ['file', 'folder'] : ['file'];
  // A sheet's own column of file names usually has this name, and would only repeat it.
  const joined = [...(sheet?.columns.keys() ?? [])].filter((c) => sheet?.columns[c] !== 'file');
  const columns = distinct([...own, ...joined.map((c) => sheet!.columns[c])]);
  const kept = new Map<Source, string>();
  let keptLength = 0;

  async function read({ source, kind }: DocumentFile): Promise<string> {
    const { readDocument } = await READERS[kind]();
    const packed = kind === 'pdf' || kind === 'docx';
    const text = await readDocument(source, context).catch((cause: unknown) => {
      const error = unreadable(source.name, kind === 'pdf' ? 'PDF' : kind, cause);
      if (!packed || files.length === 1 || error.code !== 'invalid-input') throw error;
      context.note(say`${error.parts} Its row is left empty.`);
      return '';
    });
    if (packed && (keptLength += text.length) < KEPT_LENGTH) kept.set(source, text);
    return text;
  }

  async function* documents(): AsyncGenerator<InputRow> {
    const empty: string[] = [];
    for (const [f, file] of files.entries()) {
      const text = kept.get(file.source) ?? (await read(file));
      if (isBlank(text)) empty.push(paths[f]);
      const cells = [
        ...[paths[f], folders[f]].slice(0, own.length),
        ...joined.map((c) => sheet?.rows[f]?.[c] ?? null),
      ];
      yield { id: paths[f], text, metadata: metadataOf(columns, cells, [...columns.keys()]), cells };
      if (context.pacer.due) await context.pacer.pause();
    }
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
    ...context.log,
  };
}
