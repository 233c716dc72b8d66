import { checkMerge, MERGE_OPTIONS, type MergeOptions, mergeTopics } from '../../analysis/merge-topics.ts';
import { counted } from '../../core/units.ts';
import { modelSummary } from '../../formats/write/json.ts';
import type { LoadOptions } from '../../formats/model-file/index.ts';
import type { Model } from '../../models/model-types.ts';
import { LOAD_OPTIONS } from '../apply.ts';
import { misuse } from '../errors.ts';
import type { Job } from '../job.ts';
import { type FolderFlags, openFolder, type Outputs, outputsOf } from '../output-folder.ts';
import { topicTable } from '../terminal.ts';

const WORDS = 10;

/** Merges in a project on the input, which gives the documents' topics and the report. */
async function mergeWithInput(
  job: Job,
  from: Model,
  options: MergeOptions,
  text: LoadOptions,
): Promise<Outputs> {
  const { signal } = job;
  const project = await job.project({ text, fit: { from } });
  const { training } = await project.adopt({ signal });
  job.terminal.note(...training.notes.slice(from.training.notes.length));
  await project.mergeTopics(options);
  return outputsOf(project, signal);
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
  if (flags.export && !hasInput) throw misuse('--export needs the documents. Give them after the model.');
  const options = { ...(await job.options<MergeOptions>(MERGE_OPTIONS)), signal };
  const loading = await job.options<LoadOptions>(LOAD_OPTIONS);
  const before = await job.model(modelPath, loading);
  checkMerge(before, options);
  if (hasInput) await job.find(paths);
  folder?.check();

  const outputs = hasInput ? await mergeWithInput(job, before, options, loading) : undefined;
  const model = outputs?.results.model ?? (await mergeTopics(before, options));
  terminal.note(`Merged ${counted(before.topics, 'topic')} into ${model.topics}, which have new numbers.`);
  // Reading may have opened a vocabulary that was not named.
  folder?.check();
  const files = (await folder?.write(model, async () => outputs)) ?? [];
  if (flags.json) return terminal.printJson({ ...modelSummary(model, WORDS), files });
  await terminal.print(topicTable(model, WORDS));
  if (!folder) terminal.note('Nothing was saved. Add --out FOLDER for the merged model.');
  else if (!hasInput)
    terminal.note("For each document's topics and a report, give the documents after the model.");
}
