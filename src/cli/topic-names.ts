// Names for topics, as people give them: on the command line, in a table or in a project.
import { WebtopicsError } from '../core/errors.ts';
import type { Model } from '../models/model-types.ts';
import { misuse } from './errors.ts';
import type { Job } from './job.ts';
import { readNamedRows } from './name-table.ts';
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
  const rows = await readNamedRows(await job.inputs.file(path), job.signal);
  if (!rows) throw refuse('names need a table with the columns "topic" and "name", such as topics.csv.');
  const names: Names = new Map();
  for (const { topic, name, topWords } of rows) {
    const k = addName(names, model, topic, name, refuse);
    const own = model.topWords(k, { count: COMPARED_WORDS }).filter(({ weight }) => weight > 0);
    if (topWords && !topWords.startsWith(own.map(({ word }) => word).join(', ')))
      throw refuse(
        `its topic ${k} has other top_words than this fit's, so it seems to be of another fit. To use it anyway, delete that column.`,
      );
  }
  return names;
}
