import { indices } from '../../core/arrays.ts';
import { checkInteger, checkNumber, invalidOption } from '../../core/checks.ts';
import type { Results } from '../../formats/write/index.ts';
import { modelSummary } from '../../formats/write/json.ts';
import type { Model } from '../../models/index.ts';
import { Checkpoints } from '../checkpoints.ts';
import { misuse } from '../errors.ts';
import { type Plan, planFit, type PlanFlags } from '../fit-plan.ts';
import type { Job } from '../job.ts';
import { number } from '../option-values.ts';
import { OutputFolder } from '../output-folder.ts';
import { streamInput } from '../streamed-input.ts';
import { formatTable, percent, topicWords } from '../terminal.ts';
import { train } from '../train.ts';

interface Flags extends PlanFlags {
  readonly out?: string;
  readonly export?: string;
  readonly checkpointEvery?: string;
  readonly topWords?: string;
  readonly json?: true;
}

/** Texts of more kept tokens than this, on average, are long enough to wander over many subjects. */
const LONG_TEXT = 1000;

async function holdInput(job: Job, { text, inherited }: Plan) {
  const { corpus, source } = await job.corpus(text, inherited);
  const results = async (model: Model): Promise<Results> => ({ model, corpus, source, signal: job.signal });
  return { corpus, summary: corpus.summary, results };
}

export async function fit(job: Job, paths: string[], flags: Flags): Promise<void> {
  const { terminal } = job;
  const { out, topWords = '10', checkpointEvery = '60' } = flags;
  const words = checkInteger('--top-words', number(topWords, { flag: '--top-words' }), 1);
  const seconds = checkNumber(
    '--checkpoint-every',
    number(checkpointEvery, { flag: '--checkpoint-every' }),
    0,
  );
  if (out === '' || out === '-') throw invalidOption('--out', 'the name of a folder', out);
  if (!out && (flags.export || flags.resume))
    throw misuse(`${flags.export ? '--export' : '--resume'} needs a folder. Add --out.`);
  const folder = out ? new OutputFolder(job, out, flags.export) : undefined;
  const checkpoints = out ? new Checkpoints(job, out, seconds) : undefined;
  const plan = await planFit(job, flags, checkpoints);
  await job.find(paths);
  folder?.check();
  checkpoints?.mentionUnused();

  const input = await (plan.streamed ? streamInput(job, plan) : holdInput(job, plan));
  // Reading may have opened a vocabulary that was not named.
  folder?.check();
  const { summary } = input;
  const cut = plan.text.passages ?? plan.inherited?.passages;
  if (summary && !cut && summary.keptTokens > LONG_TEXT * summary.documents)
    terminal.note('These texts are long. --passages often gives sharper topics.');
  const model = await train(job, 'corpus' in input ? input.corpus : input, plan, checkpoints);
  // In place, since the settings object is also the key to a user's tokeniser.
  if (model.text && job.textColumns) Object.assign(model.text, { columns: job.textColumns });
  const files =
    (await folder?.write(model, () => {
      checkpoints?.remove();
      return input.results(model);
    })) ?? [];

  if (flags.json) return terminal.printJson({ ...modelSummary(model, words), corpus: summary, files });
  const rows = indices(model.topics).map((k) => [
    String(k),
    percent(model.topicSizes[k]),
    topicWords(model, k, words),
  ]);
  await terminal.print(formatTable([['Topic', 'Share', 'Top words'], ...rows]));
  if (!out)
    terminal.note("Nothing was saved. Add --out FOLDER for the model, each document's topics and a report.");
}
