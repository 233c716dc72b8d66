import { WebtopicsError } from '../../src/core/errors.ts';
import { fileFrom, type InputRow, readInput, type ReadOptions } from '../../src/formats/index.ts';
import type { Counts, Project, Texts } from '../project/project.ts';
import { defaultSettings, type Settings } from '../project/settings.ts';

/** A file with its path inside the folder that it came in. */
export type NamedFile = readonly [path: string, content: Blob];

export type Reading = Pick<
  ReadOptions,
  'format' | 'textColumn' | 'idColumn' | 'encoding' | 'delimiter' | 'header' | 'sheet'
>;

/** The workbench holds every text in memory, and a tab has about 4 GB. */
const MAX_CHARACTERS = 500_000_000;
const ROW_CHARACTERS = 100;
/** A few texts of this many characters each span many topics, and are better read in passages. */
const LONG_TEXT = 6000;
const FEW_TEXTS = 2000;

export async function readSource(
  files: readonly NamedFile[],
  reading: Reading,
  signal: AbortSignal,
  onRead: (texts: number) => void,
): Promise<Texts | Counts> {
  const collator = new Intl.Collator('en', { numeric: true });
  const sorted = files
    .toSorted(([a], [b]) => collator.compare(a, b))
    .map(([path, content]) => fileFrom(path, content));
  const input = await readInput(sorted, { ...reading, signal });
  if (input.kind === 'counts') return input;
  const documents: InputRow[] = [];
  let characters = 0;
  for await (const row of input.documents) {
    onRead(documents.push(row));
    if ((characters += row.text.length + ROW_CHARACTERS) <= MAX_CHARACTERS) continue;
    throw new WebtopicsError(
      'too-large',
      'The workbench takes up to 500 million characters. Give it a part of these texts, or use the webtopics command.',
    );
  }
  if (documents.length === 0)
    throw new WebtopicsError('empty-corpus', ['No text was found.', ...input.notes].join(' '));
  const { kind, columns, textColumns, idColumn, notes } = input;
  return { kind, columns, textColumns, idColumn, notes, documents };
}

/** A table as a file again, so that other columns can be chosen once its own file is gone. */
export function tableFile({ columns, documents }: Texts): NamedFile {
  const lines = documents.map(
    ({ cells }) =>
      `{${columns.map((name, c) => `${JSON.stringify(name)}:${JSON.stringify(cells[c] ?? null)}`).join()}}\n`,
  );
  return ['table.jsonl', new Blob(lines)];
}

export function nameOf(files: readonly NamedFile[]): string {
  const [first, ...rest] = files[0][0].split('/');
  if (files.length === 1) return first.replace(/(\.\w{1,8})?(\.gz)?$/, '') || first;
  return rest.length > 0 ? first : `${first} and ${files.length - 1} more`;
}

/** Settings with which a source gives readable topics at the first try. */
export function suggestSettings(source: Project['source']): Settings {
  const { text, fit } = defaultSettings();
  const texts = source.kind === 'texts' ? source.documents.length : source.corpus.ids.length;
  const characters =
    source.kind === 'texts' ? source.documents.reduce((total, row) => total + row.text.length, 0) : 0;
  const passages = texts < FEW_TEXTS && characters / texts > LONG_TEXT;
  // A passage has about 1,200 characters.
  const documents = passages ? characters / 1200 : texts;
  const topics = documents < 30 ? 3 : documents < 200 ? 5 : documents < 2000 ? 10 : 20;
  return { text: { ...text, passages }, fit: { ...fit, topics } };
}
