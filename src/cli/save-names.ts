import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMPACT_NAME, modelFile } from '../formats/write/exports.ts';
import { modelSummary } from '../formats/write/json.ts';
import type { Model } from '../models/model-types.ts';
import type { Project } from '../project/project.ts';
import { blobOf } from '../project/zip.ts';
import { attempt } from './errors.ts';
import { statOf } from './input-files.ts';
import type { Job } from './job.ts';
import { filesOf, type OutputFile, outputsOf } from './output-folder.ts';
import { PROJECT_NAME } from './output-names.ts';
import type { FitFolder } from './stored-fit.ts';

/** The files that show names. The others, such as documents.csv, have only the topics' numbers. */
const TABLES = ['topics.csv', 'tree.csv'];
const REMADE = [...TABLES, COMPACT_NAME, 'report.html', PROJECT_NAME];
const JSON_NAME = 'results.json';
const MAX_FIRST_LINE = 1 << 24;

async function isAsWritten(path: string, file: OutputFile): Promise<boolean> {
  const written = new Uint8Array(await (await blobOf(file.chunks())).arrayBuffer());
  return attempt('read', path, () => readFileSync(path)).equals(written);
}

/**
 * results.json with a new first line, which has the topics. Its documents are copied, since a streamed fit's are stored
 * nowhere else. There is none if that line is not this model's.
 */
async function renamedJson(job: Job, path: string, model: Model): Promise<OutputFile | undefined> {
  const head = Buffer.from((await job.inputs.file(path)).read(0, MAX_FIRST_LINE));
  const start = head.indexOf('\n');
  const { topics } = modelSummary(model);
  const wordsOf = (some: typeof topics) => JSON.stringify(some.map(({ words }) => words));
  let summary: { topics: typeof topics };
  try {
    summary = JSON.parse(`${head.toString('utf8', 0, start)}]}`);
    if (wordsOf(summary.topics) !== wordsOf(topics)) return undefined;
  } catch {
    return undefined;
  }
  return {
    name: JSON_NAME,
    async *chunks() {
      yield JSON.stringify({ ...summary, topics }).slice(0, -']}'.length);
      yield* createReadStream(path, { start });
    },
  };
}

/** Gives a folder's project these names, and rewrites every file that shows them. One that was edited is set aside. */
export async function saveNames(
  job: Job,
  folder: FitFolder,
  project: Project,
  names: readonly string[],
): Promise<string[]> {
  const pathOf = (name: string) => join(folder.path, name);
  const exists = (name: string) => statOf(pathOf(name))?.isFile();
  const present = () =>
    filesOf(outputsOf(project, job.signal)).filter(
      ({ name, group }) => REMADE.includes(name) && (group === 'standard' || exists(name)),
    );
  const edited: string[] = [];
  for (const file of present())
    if (TABLES.includes(file.name) && exists(file.name) && !(await isAsWritten(pathOf(file.name), file)))
      edited.push(file.name);

  project.setNames(names);
  const files: OutputFile[] = [modelFile({ ...folder.model, names }), ...present()];
  if (exists(JSON_NAME)) {
    const json = await renamedJson(job, pathOf(JSON_NAME), project.results().model);
    if (json) files.push(json);
    else edited.push(JSON_NAME);
  }
  return folder.revise(files, edited);
}
