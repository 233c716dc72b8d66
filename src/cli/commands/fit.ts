import { checkInteger, checkNumber } from '../../core/checks.ts';
import { counted } from '../../core/units.ts';
import { modelSummary } from '../../formats/write/json.ts';
import { chosenColumns, REPORT_OPTIONS, type ReportOptions } from '../../formats/write/report-options.ts';
import { type FitPlan, planFit } from '../../models/fit-plan.ts';
import type { FitOptions, Model, Progress } from '../../models/index.ts';
import { FIT_OPTIONS } from '../../models/fit-options.ts';
import { METHODS } from '../../models/registry.ts';
import { checkTextPlan, textOptionsInForce } from '../../project/defaults.ts';
import { TEXT_OPTIONS, type TextOptions } from '../../text/options.ts';
import { Checkpoints } from '../checkpoints.ts';
import { misuse } from '../errors.ts';
import { parseNumber } from '../flags.ts';
import type { Job } from '../job.ts';
import { type FolderFlags, openFolder, outputsOf } from '../output-folder.ts';
import { type Fittable, otherColumns, streamInput } from '../streamed-input.ts';
import { topicTable } from '../terminal.ts';

interface Flags extends FolderFlags {
  readonly from?: string;
  readonly resume?: true;
  readonly checkpointEvery?: string;
  readonly topWords?: string;
  readonly json?: true;
}

const STAGES: Record<Progress['stage'], string> = {
  'warm-start': 'Warm start, pass',
  priors: 'Learning the priors, pass',
  fit: 'Pass',
};

/** The options of the fit, with the model that it continues or resumes. */
async function fitOptions(job: Job, flags: Flags, checkpoints?: Checkpoints): Promise<FitOptions> {
  const resume = flags.resume ? await checkpoints!.open() : undefined;
  let from: Model | undefined;
  if (flags.from !== undefined && !checkpoints?.isAt(flags.from)) from = await job.model(flags.from);
  else if (flags.from !== undefined && !resume) from = await checkpoints!.open();
  checkpoints?.setOrigin(from, resume);
  const options = await job.options<FitOptions>(FIT_OPTIONS);
  if (options.replace && !from && !resume)
    throw misuse('--replace needs a model whose documents it replaces. Add --from, or leave it out.');
  if (options.topics === undefined && !from && !resume)
    throw misuse('Say how many topics to find, as in --topics 20. `webtopics search` helps to choose.');
  return { ...options, from, resume };
}

async function holdInput(job: Job, text: TextOptions, options: FitOptions): Promise<Fittable> {
  const project = await job.project({ text, fit: options });
  const { signal } = job;
  const { summary } = await project.corpus({ signal });
  if (summary && METHODS[planFit(options).method].streams)
    job.terminal.note(
      'To find its duplicates, the input is held in memory. With --no-drop-duplicates it is streamed.',
    );
  return {
    summary,
    columns: otherColumns(project.data.source),
    fit: (onProgress) => project.fit({ onProgress, signal }),
    outputs: async () => outputsOf(project, signal),
  };
}

function describeEnd(
  { training: { converged, passes } }: Model,
  { method, tolerance }: FitPlan,
  seconds: number,
): string {
  const took = `${counted(passes, 'pass', 'passes')} (${seconds.toFixed(1)} s)`;
  if (converged) return `Converged after ${took}.`;
  if (METHODS[method].runsEveryPass) return `Sampled for ${took}.`;
  return tolerance === 0 ? `Ran ${took}.` : `Stopped at --max-passes, after ${took}, without converging.`;
}

/** Runs the fit, with its progress, checkpoints and closing lines. */
async function train(
  { terminal }: Job,
  input: Fittable,
  plan: FitPlan,
  checkpoints?: Checkpoints,
): Promise<Model> {
  const started = performance.now();
  const doing = plan.resume ? `Resuming after pass ${plan.resume.training.passes}` : 'Fitting';
  let place: string | undefined;
  const model = await input.fit(async (progress) => {
    const { stage, pass, maxPasses, objective, device } = progress;
    if (device !== place) terminal.note(`${doing} with ${device}.`);
    place = device;
    terminal.progress(
      `${STAGES[stage]} ${pass} of at most ${maxPasses}, objective ${objective.toFixed(4)}`,
      pass / maxPasses,
    );
    await checkpoints?.offer(progress);
  });
  terminal.note(...model.training.notes, describeEnd(model, plan, (performance.now() - started) / 1000));
  return model;
}

export async function fit(job: Job, paths: string[], flags: Flags): Promise<void> {
  const { terminal } = job;
  const { out, topWords = '10', checkpointEvery = '60' } = flags;
  const words = checkInteger('--top-words', parseNumber(topWords, { name: '--top-words' }), 1);
  const seconds = checkNumber(
    '--checkpoint-every',
    parseNumber(checkpointEvery, { name: '--checkpoint-every' }),
    0,
  );
  if (out === undefined && flags.resume) throw misuse('--resume needs a folder. Add --out.');
  const folder = openFolder(job, flags);
  const checkpoints = out ? new Checkpoints(job, out, seconds) : undefined;
  const options = await fitOptions(job, flags, checkpoints);
  const plan = planFit(options);
  const text = await job.options<TextOptions>(TEXT_OPTIONS);
  checkTextPlan(text, plan);
  const report = await job.options<ReportOptions>(REPORT_OPTIONS);
  // A stream forgets the texts that it has read, so it cannot find duplicates.
  const streams = METHODS[plan.method].streams && !textOptionsInForce(text, plan).dropDuplicates;
  await job.find(paths);
  folder?.check();
  folder?.lock();
  if (!plan.resume) checkpoints?.mentionUnused();

  const input = await (streams ? streamInput : holdInput)(job, text, options);
  // A misspelt column is refused before the fit, and not after it.
  chosenColumns(input.columns, report);
  // Reading may have opened a vocabulary that was not named.
  folder?.check();
  const model = await train(job, input, plan, checkpoints);
  const files =
    (await folder?.write(model, async () => {
      checkpoints?.remove();
      const { results, project } = await input.outputs(model);
      return { results: { ...results, report }, project: { ...project, report } };
    })) ?? [];

  if (flags.json) return terminal.printJson({ ...modelSummary(model, words), corpus: input.summary, files });
  await terminal.print(topicTable(model, words));
  if (!out)
    terminal.note("Nothing was saved. Add --out FOLDER for the model, each document's topics and a report.");
}
