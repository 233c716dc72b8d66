import type { StabilityOptions } from '../../analysis/index.ts';
import { WebtopicsError } from '../../core/errors.ts';
import { checkOptions } from '../../core/options.ts';
import { counted } from '../../core/units.ts';
import { BACKEND_OPTIONS } from '../../engine/open.ts';
import type { Results } from '../../formats/write/results.ts';
import { reportFile } from '../../views/report.ts';
import { parseNumber } from '../flags.ts';
import type { Job } from '../job.ts';
import { projectFile } from '../project-file.ts';
import { describeSample, openFit } from '../stored-fit.ts';
import { formatTable, topicWords } from '../terminal.ts';

const WORDS = 6;

export const STABILITY_OPTIONS = { backend: BACKEND_OPTIONS.backend, threads: BACKEND_OPTIONS.threads };

/** Fits of fewer of a model's documents than this share would find other topics, however stable its own are. */
const LEAST_SHARE = 0.8;

/** An online update's folder has only the documents that were added. */
function refuseUpdate({ model: { training, state }, corpus: { ids }, sampled }: Results): void {
  if (sampled || state?.streamDocuments === undefined || ids.length >= LEAST_SHARE * training.documents)
    return;
  throw new WebtopicsError(
    'invalid-input',
    `This model learned from ${counted(training.documents, 'document')}, and only ${ids.length.toLocaleString('en')} are stored with it. For its stability, store them all with \`webtopics attach\`, or fit them together.`,
  );
}

export async function stability(
  job: Job,
  path: string,
  flags: { readonly seeds?: string; readonly json?: true },
): Promise<void> {
  const { terminal, signal } = job;
  const options = await job.options<StabilityOptions>(STABILITY_OPTIONS);
  checkOptions('stability', STABILITY_OPTIONS, options);
  const stored = await openFit(job, path);
  const { project, results, folder } = stored;
  terminal.note(...describeSample(stored));
  refuseUpdate(results);
  const found = await project.checkStability({
    // The fit may have been made on another machine, so its backend and threads do not hold here.
    backend: undefined,
    threads: undefined,
    ...options,
    seeds: flags.seeds === undefined ? undefined : parseNumber(flags.seeds, { name: 'seeds' }),
    signal,
    onProgress: ({ run, runs, pass }) =>
      terminal.progress(`Fit ${run} of ${runs}, pass ${pass}`, (run - 1) / runs),
  });

  const { model } = results;
  const rows = found.byTopic.map(({ score, verdict }, k) => [
    String(k),
    score.toFixed(2),
    verdict,
    topicWords(model, k, WORDS),
  ]);
  const table = formatTable([['Topic', 'Stability', 'Verdict', 'Top words'], ...rows]);
  // Printed first, so that the answer is not lost with a folder that cannot be written.
  await (flags.json
    ? terminal.printJson({ names: model.names, ...found })
    : terminal.print(`${table}\n\n${found.summary}`));
  try {
    await folder?.revise([reportFile(results, { stability: found }), projectFile(project.data)]);
  } catch (error) {
    if (!(error instanceof WebtopicsError && error.code === 'write-failed')) throw error;
    terminal.note(`The verdicts were not added to the report. ${error.message}`);
  }
}
