import { WebtopicsError } from '../../src/core/errors.ts';
import { fileFrom, type InputRow, readInput, type ReadOptions } from '../../src/formats/index.ts';
import type { Texts } from '../../src/project/data.ts';
import { estimateDocuments, suggestTopics } from '../../src/project/defaults.ts';
import { createProject } from '../../src/project/open.ts';
import type { Project } from '../../src/project/project.ts';
import { withFields } from './wording.ts';

/** The workbench holds all of a project's rows. */
export type HeldProject = Project<readonly InputRow[]>;
export type Source = HeldProject['data']['source'];

/** A file with its path inside the folder that it came in. */
export type NamedFile = readonly [path: string, content: Blob];

export type Reading = Omit<ReadOptions, 'signal'>;

/** The workbench holds every text in memory, and a tab has about 4 GB. */
const MAX_CHARACTERS = 500_000_000;
const ROW_CHARACTERS = 100;

export async function readSource(
  files: readonly NamedFile[],
  reading: Reading,
  signal: AbortSignal,
  onRead: (texts: number) => void,
): Promise<Source> {
  const collator = new Intl.Collator('en', { numeric: true });
  const sorted = files
    .toSorted(([a], [b]) => collator.compare(a, b))
    .map(([path, content]) => fileFrom(path, content));
  const input = await readInput(sorted, { ...reading, signal });
  if (input.kind === 'counts')
    return { kind: 'counts', corpus: input.corpus, notes: input.messages.map(withFields) };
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
  const notes = input.messages.map(withFields);
  if (documents.length === 0)
    throw new WebtopicsError('empty-corpus', ['No text was found.', ...notes].join(' '));
  const { kind, columns, textColumns, idColumn, where } = input;
  return { kind, columns, textColumns, idColumn, where, notes, documents };
}

/** A table as a file again, so that other columns can be chosen once its own file is gone. */
export function tableFile({ columns, documents }: Texts<readonly InputRow[]>): NamedFile {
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

/** A new project, whose form shows the number of topics that a fit would take. */
export async function startProject(name: string, source: Source): Promise<HeldProject> {
  const project = (await createProject(source, { name })) as HeldProject;
  const { text } = project.data.settings;
  const documents =
    source.kind === 'texts' ? estimateDocuments(source.documents, text) : source.corpus.ids.length;
  project.setSettings({ text, fit: { topics: suggestTopics(documents), method: 'auto' } });
  return project;
}
