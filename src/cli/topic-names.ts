// Names for topics, as people give them: on the command line, in a table or in a project.
import { WebtopicsError } from '../core/errors.ts';
import { readInput } from '../formats/read/index.ts';
import type { Model } from '../models/model-types.ts';
import { misuse } from './errors.ts';
import type { Job } from './job.ts';
import { isProjectFile, isSameFit, openFit } from './stored-fit.ts';

/** By topic. '' removes a name. */
type Names = Map<number, string>;

function addName(
  names: Names,
  { topics }: Model,
  topic: string,
  name: string,
  refuse: (cause: string) => Error,
): number {
  const k = Number(topic);
  if (!/^\d+(\.0+)?$/.test(topic.trim()) || k >= topics)
    throw refuse(`There is no topic "${topic}". The topics are numbered from 0 to ${topics - 1}.`);
  if (names.has(k)) throw refuse(`Topic ${k} is named twice. Give it one name.`);
  names.set(k, name.trim().replaceAll(/\s*[\t\r\n]\s*/g, ' '));
  return k;
}

/** Of arguments such as `3=Trade`. */
export function parseNames(given: readonly string[], model: Model): Names {
  const names: Names = new Map();
  for (const text of given) {
    const parts = /^(.*?)=(.*)$/s.exec(text);
    if (!parts)
      throw misuse(
        `"${text}" names no topic. Write 3=Trade, and quote a name with spaces: "7=Foreign policy".`,
      );
    addName(names, model, parts[1], parts[2], misuse);
  }
  return names;
}

/** The first words of a topic are enough to tell that a table is of another fit. */
const COMPARED_WORDS = 3;
/** What topics.csv puts before a cell that a spreadsheet would take for a formula. */
const FORMULA_GUARD = /^'(?=[=+\-@＝＋－＠])/;

/** The names in a table with the columns `topic` and `name`, or in a project of this fit. A blank changes nothing. */
export async function readNames(job: Job, path: string, model: Model): Promise<Names> {
  const refuse = (cause: string) => new WebtopicsError('invalid-input', `${path}: ${cause}`);
  if (isProjectFile(path)) {
    const other = (await openFit(job, path)).results.model;
    if (!isSameFit({ ...model, docTopic: new Float32Array() }, other))
      throw refuse(
        "its topics are not this fit's, as happens after a refit, a merge or a split. Give the commands that file in place of the folder.",
      );
    return new Map([...(other.names ?? []).entries()].filter(([, name]) => name));
  }
  const lacksColumns = refuse('names need a table with the columns "topic" and "name", such as topics.csv.');
  const file = await job.inputs.file(path);
  const input = await readInput(file, { textColumn: 'name', signal: job.signal }).catch((error: unknown) => {
    throw error instanceof WebtopicsError && error.code === 'invalid-option' ? lacksColumns : error;
  });
  if (input.kind !== 'texts') throw lacksColumns;
  const columns = input.columns.map((column) => column.trim().toLowerCase());
  if (!columns.includes('topic') || !columns.includes('name')) throw lacksColumns;
  const names: Names = new Map();
  for await (const { cells } of input.documents) {
    const cell = (column: string) => String(cells[columns.indexOf(column)] ?? '').replace(FORMULA_GUARD, '');
    if (cell('name').trim() === '') continue;
    const k = addName(names, model, cell('topic'), cell('name'), refuse);
    const own = model.topWords(k, { count: COMPARED_WORDS }).filter(({ weight }) => weight > 0);
    if (cell('top_words') && !cell('top_words').startsWith(own.map(({ word }) => word).join(', ')))
      throw refuse(
        `its topic ${k} has other top_words than this fit's, so it seems to be of another fit. To use it anyway, delete that column.`,
      );
  }
  return names;
}
