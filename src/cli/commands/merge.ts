import { join } from 'node:path';
import { checkMerge, MERGE_OPTIONS, type MergeOptions, mergeTopics } from '../../analysis/merge-topics.ts';
import { counted } from '../../core/units.ts';
import { modelSummary } from '../../formats/write/json.ts';
import type { LoadOptions } from '../../formats/model-file/index.ts';
import { adoptInput, LOAD_OPTIONS } from '../apply.ts';
import { misuse } from '../errors.ts';
import { statOf } from '../input-files.ts';
import type { Job } from '../job.ts';
import { type FolderFlags, openFolder, outputsOf } from '../output-folder.ts';
import { PROJECT_NAME } from '../output-names.ts';
import { describeSample, isProjectFile, openFit, type StoredFit } from '../stored-fit.ts';
import { topicTable } from '../terminal.ts';

const WORDS = 10;

/** The stored fit, where a folder or a project is given that has all its documents. A model's file is only a model. */
async function openWhole(job: Job, path: string, loading: LoadOptions): Promise<StoredFit | undefined> {
  if (!isProjectFile(path) && !statOf(join(path, PROJECT_NAME))) return undefined;
  const stored = await openFit(job, path, loading);
  job.terminal.note(...describeSample(stored));
  return stored.results.sampled && stored.folder ? undefined : stored;
}

export async function merge(
  job: Job,
  modelPath: string,
  paths: string[],
  flags: FolderFlags & { readonly json?: true },
): Promise<void> {
  const { terminal, signal } = job;
  const hasInput = paths.length > 0;
  const folder = openFolder(job, flags);
  const options = { ...(await job.options<MergeOptions>(MERGE_OPTIONS)), signal };
  const loading = await job.options<LoadOptions>(LOAD_OPTIONS);
  const stored = hasInput ? undefined : await openWhole(job, modelPath, loading);
  if (flags.export && !hasInput && !stored)
    throw misuse('--export needs the documents. Give them after the model.');
  const before = stored?.project.results().model ?? (await job.model(modelPath, loading));
  checkMerge(before, options);
  if (hasInput) await job.find(paths);
  folder?.check();

  const project = hasInput ? await adoptInput(job, before, loading) : stored?.project;
  await project?.mergeTopics(options);
  const outputs = project && outputsOf(project, signal);
  const model = outputs?.results.model ?? (await mergeTopics(before, options));
  terminal.note(`Merged ${counted(before.topics, 'topic')} into ${model.topics}, which have new numbers.`);
  // Reading may have opened a vocabulary that was not named.
  folder?.check();
  const files = (await folder?.write(model, async () => outputs)) ?? [];
  if (flags.json) return terminal.printJson({ ...modelSummary(model, WORDS), files });
  await terminal.print(topicTable(model, WORDS));
  if (!folder) terminal.note('Nothing was saved. Add --out FOLDER for the merged model.');
  else if (!outputs)
    terminal.note("For each document's topics and a report, give the documents after the model.");
}
