import { counted } from '../core/units.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { documentCount } from '../corpus/counts.ts';
import { checkFitOptions, fitLda, type Model, type Progress } from '../models/index.ts';
import type { Checkpoints } from './checkpoints.ts';
import type { Plan } from './fit-plan.ts';
import { FITTERS } from './fitters.ts';
import type { Job } from './job.ts';
import type { StreamedInput } from './streamed-input.ts';

const STAGES: Record<Progress['stage'], string> = {
  'warm-start': 'Warm start, pass',
  priors: 'Learning the priors, pass',
  fit: 'Pass',
};

function closingLines(
  { training, vocabulary }: Model,
  { options, streamed, resumed }: Plan,
  seconds: number,
): string[] {
  const { converged, method, passes, notes, documents, settings } = training;
  const took = `${counted(passes, 'pass', 'passes')} (${seconds.toFixed(1)} s)`;
  let ending = `Stopped at --max-passes, after ${took}, without converging.`;
  if (converged) ending = `Converged after ${took}.`;
  else if (method === 'gibbs') ending = `Sampled for ${took}.`;
  else if (options.tolerance === 0) ending = `Ran ${took}.`;
  const { from } = options;
  if (!from || !streamed || resumed || options.replace) return [...notes, ending];
  const added = counted(vocabulary.length - from.vocabulary.length, 'new word');
  const update =
    documents > from.training.documents
      ? `Added ${counted(Number(settings.streamDocuments), 'document')} and ${added} to the model, which now rests on ${counted(documents, 'document')}.`
      : 'These are the documents that the model last saw, so they were not added a second time.';
  return [...notes, ending, update];
}

/** Runs the fit, with its progress, checkpoints and closing lines. */
export async function train(
  { terminal }: Job,
  input: Corpus | StreamedInput,
  plan: Plan,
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
    if (stage === 'fit') passes = pass;
    await checkpoints?.offer(progress);
  }

  // One pass over a large input may take minutes, so it shows its own progress. The first reading is no pass.
  let passes: number | undefined;
  function* stream({ shuffled, documents }: StreamedInput): Generator<Corpus> {
    const cap = done + checkFitOptions(plan.kind, plan.options).maxPasses;
    let seen = 0;
    for (const piece of shuffled()) {
      if (passes !== undefined) {
        const step = `Pass ${passes + 1} of at most ${cap}, document ${(seen + 1).toLocaleString('en')}`;
        terminal.progress(step, (passes + seen / documents) / cap);
      }
      yield piece;
      seen += documentCount(piece);
    }
    passes ??= done;
  }

  const options = { ...plan.options, onProgress };
  const fitted = await ('shuffled' in input
    ? fitLda(() => stream(input), options)
    : FITTERS[plan.kind](input, options));
  const model = checkpoints?.withEarlierPasses(fitted) ?? fitted;
  terminal.note(...closingLines(model, plan, (performance.now() - began) / 1000));
  return model;
}
