import { indices } from '../../core/arrays.ts';
import { checkInteger, checkNumber, invalidOption } from '../../core/checks.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import type { TextSettings } from '../../corpus/text-settings.ts';
import { modelSummary } from '../../formats/write/json.ts';
import { checkFitOptions, type Model, type ModelKind, type Progress } from '../../models/index.ts';
import type { AnyOptions } from '../../models/settings.ts';
import type { TextOptions } from '../../text/options.ts';
import { Checkpoints } from '../checkpoints.ts';
import { misuse } from '../errors.ts';
import { FITTERS } from '../fitters.ts';
import type { Job } from '../job.ts';
import { FITTING } from '../option-tables.ts';
import { number } from '../option-values.ts';
import { OutputFolder } from '../output-folder.ts';
import { count, formatTable, percent, topicWords } from '../terminal.ts';

interface Flags {
  readonly topics?: string;
  readonly out?: string;
  readonly export?: string;
  readonly model?: ModelKind;
  readonly from?: string;
  readonly resume?: true;
  readonly checkpointEvery?: string;
  readonly topWords?: string;
  readonly json?: true;
}

interface Plan {
  readonly kind: ModelKind;
  readonly options: AnyOptions;
}

const STAGES: Record<Progress['stage'], string> = {
  'warm-start': 'Warm start, pass',
  priors: 'Learning the priors, pass',
  fit: 'Pass',
};

/** Texts of more kept tokens than this, on average, are long enough to wander over many subjects. */
const LONG_TEXT = 1000;

/** The text options that cut new input as a model's own was cut. */
function optionsOf(text: TextSettings): TextOptions {
  const { languages, stopWords, keepWords, userWords, minLength } = text;
  return {
    ...(languages.length > 0 && { language: languages }),
    builtInStopWords: Object.keys(text.stopLists).length > 0,
    joinPhrases: text.phrases.map(({ shown }) => shown),
    stem: text.stemmers.length > 0,
    passages: text.passageWords,
    stopWords,
    keepWords,
    userWords,
    minLength,
  };
}

/** The checked options of the fit, with the model that it continues or resumes. */
async function plan(job: Job, flags: Flags, checkpoints?: Checkpoints): Promise<Plan> {
  const fromCheckpoint = flags.from !== undefined && checkpoints?.isAt(flags.from);
  const resumed = flags.resume || fromCheckpoint ? await checkpoints!.resume() : undefined;
  const from = resumed ?? (flags.from === undefined ? undefined : await job.model(flags.from));
  if (flags.topics === undefined && !from) {
    throw misuse('Say how many topics to find, as in --topics 20. `webtopics search` helps to choose.');
  }
  const kind = flags.model ?? from?.kind ?? 'lda';
  const topics = flags.topics === undefined ? undefined : number(flags.topics, { flag: '--topics' });
  const options = { ...(await job.options<AnyOptions>(FITTING)), topics, from, signal: job.signal };
  const { maxPasses } = checkFitOptions(kind, options);
  if (!resumed) return { kind, options };

  // It must end as the interrupted fit would have: within the same cap, and sorted unless that one kept numbers.
  const sortTopics = options.sortTopics ?? (flags.from === undefined || fromCheckpoint);
  const { passes } = resumed.training;
  const left = Math.max(1, maxPasses - passes);
  const burnIn = options.burnIn && Math.max(0, options.burnIn - passes);
  return { kind, options: { ...options, warmStart: 0, maxPasses: left, burnIn, sortTopics } };
}

async function train(
  { terminal }: Job,
  corpus: Corpus,
  { kind, options }: Plan,
  checkpoints?: Checkpoints,
): Promise<Model> {
  const done = checkpoints?.passesDone ?? 0;
  const began = performance.now();
  let place: string | undefined;
  async function onProgress(progress: Progress): Promise<void> {
    const { stage, objective, device } = progress;
    if (device !== place)
      terminal.note(`${done ? `Resuming after pass ${done}` : 'Fitting'} with ${device}.`);
    place = device;
    const before = stage === 'fit' ? done : 0;
    const [pass, cap] = [before + progress.pass, before + progress.maxPasses];
    const step = `${STAGES[stage]} ${pass} of at most ${cap}`;
    terminal.progress(`${step}, objective ${objective.toFixed(4)}`, pass / cap);
    await checkpoints?.offer(progress);
  }
  const fitted = await FITTERS[kind](corpus, { ...options, onProgress });
  const model = checkpoints?.withEarlierPasses(fitted) ?? fitted;
  const { converged, method, passes, notes } = model.training;
  const took = `${count(passes, 'pass', 'passes')} (${((performance.now() - began) / 1000).toFixed(1)} s)`;
  const capped = `Stopped at --max-passes, after ${took}, without converging.`;
  // A sampler has no test of convergence to meet.
  terminal.note(
    ...notes,
    converged ? `Converged after ${took}.` : method === 'gibbs' ? `Sampled for ${took}.` : capped,
  );
  return model;
}

export async function fit(job: Job, paths: string[], flags: Flags): Promise<void> {
  const { terminal, signal } = job;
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
  const planned = await plan(job, flags, checkpoints);
  const textOptions = await job.textOptions();
  const inherited = planned.options.from?.text;
  if (inherited?.ownTokenizer && !textOptions.tokenizer) {
    throw misuse('The model was fitted with a tokeniser of your own. Give it with --tokenizer.');
  }
  await job.find(paths);
  folder?.check();
  checkpoints?.mentionUnused();

  const { corpus, source } = await job.corpus(textOptions, inherited && optionsOf(inherited));
  // Reading may have opened a vocabulary that was not named.
  folder?.check();
  if (corpus.summary && !corpus.passages && corpus.summary.keptTokens > LONG_TEXT * corpus.ids.length) {
    terminal.note('These texts are long. --passages often gives sharper topics.');
  }
  const model = await train(job, corpus, planned, checkpoints);
  const files = (await folder?.write({ model, corpus, source, signal }, () => checkpoints?.remove())) ?? [];

  if (flags.json) return terminal.printJson({ ...modelSummary(model, words), corpus: corpus.summary, files });
  const rows = indices(model.topics).map((k) => [
    String(k),
    percent(model.topicSizes[k]),
    topicWords(model, k, words),
  ]);
  await terminal.print(formatTable([['Topic', 'Share', 'Top words'], ...rows]));
  if (!out)
    terminal.note("Nothing was saved. Add --out FOLDER for the model, each document's topics and a report.");
}
