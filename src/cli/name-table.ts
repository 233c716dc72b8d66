// The names in a table of topics, as a fit writes it and as people save it again.
import { readFileSync } from 'node:fs';
import { WebtopicsError } from '../core/errors.ts';
import { fileFrom, type InputFile, readInput } from '../formats/read/index.ts';
import { attempt } from './errors.ts';
import { statOf } from './input-files.ts';

export const NAMES_TABLE = 'topics.csv';

/** What topics.csv puts before a cell that a spreadsheet would take for a formula. */
const FORMULA_GUARD = /^'(?=[=+\-@＝＋－＠])/;

interface NamedRow {
  readonly topic: string;
  readonly name: string;
  readonly topWords: string;
}

/** The rows that have a name, or undefined if the table lacks the column `topic` or `name`. */
export async function readNamedRows(file: InputFile, signal?: AbortSignal): Promise<NamedRow[] | undefined> {
  const input = await readInput(file, { textColumn: 'name', signal }).catch((error: unknown) => {
    if (!(error instanceof WebtopicsError && error.code === 'invalid-option')) throw error;
  });
  if (input?.kind !== 'texts') return undefined;
  const columns = input.columns.map((column) => column.trim().toLowerCase());
  if (!columns.includes('topic') || !columns.includes('name')) return undefined;
  const rows: NamedRow[] = [];
  for await (const { cells } of input.documents) {
    const cell = (column: string) => String(cells[columns.indexOf(column)] ?? '').replace(FORMULA_GUARD, '');
    if (cell('name').trim())
      rows.push({ topic: cell('topic'), name: cell('name'), topWords: cell('top_words') });
  }
  return rows;
}

/** Whether replacing the table at this path would lose a name that is not among `kept`. One that cannot be read may. */
export async function hasOtherNames(path: string, kept: readonly string[] = []): Promise<boolean> {
  if (!statOf(path)?.isFile()) return false;
  try {
    const rows = await readNamedRows(
      fileFrom(
        path,
        attempt('read', path, () => readFileSync(path)),
      ),
    );
    return rows?.some(({ name }) => !kept.includes(name)) ?? true;
  } catch (error) {
    if (error instanceof WebtopicsError) return true;
    throw error;
  }
}
