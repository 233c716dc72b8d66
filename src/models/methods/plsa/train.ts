import { sum } from '../../../core/arrays.ts';
import { createRandom } from '../../../core/random.ts';
import { splitTokens } from '../../../corpus/split.ts';
import { invalidCorpus } from '../../../corpus/validate.ts';
import { initialise } from '../../initialise/index.ts';
import type { Trainer } from '../../method.ts';
import type { Outcome } from '../../passes.ts';
import { scoreHidden } from '../../perplexity.ts';
import { emRule } from '../../rules/em.ts';
import { noiseTemperature } from '../../rules/tempered.ts';
import type { Run } from '../../run.ts';
import { tally } from '../../../engine/row-terms.ts';
import { Workspace } from '../../../engine/workspace.ts';
import { chooseDocumentSmoothing } from './document-smoothing.ts';
import { smooth, usualSmoothing } from './smoothing.ts';

const HIDDEN_SHARE = 0.1;
const COOLING = 0.95;
const PASSES_PER_CHECK = 10;
const FINAL_PASSES = 10;

/**
 * Tempered EM with early stopping (Hofmann 1999). A tenth of the tokens is hidden, and EM runs at each temperature
 * while their likelihood gains. The search starts at the noise temperature, since EM takes long to undo the
 * overfitting of a start at 1, and goes down, then up. A few passes over all the tokens end the fit.
 */
async function fitTempered(run: Run, whole: Workspace): Promise<Outcome> {
  const { engine } = whole;
  const { maxPasses, tolerance, seed } = run.plan;
  const V = whole.words.rows;
  const { kept, hidden } = await splitTokens(
    whole.data.counts,
    HIDDEN_SHARE,
    createRandom(seed, 'tempering'),
    run.pacer,
  );
  if (hidden.words.length === 0) {
    throw invalidCorpus(
      'No document has ten tokens, so none can be hidden. Give the temperature as a number.',
    );
  }
  const space = await Workspace.open(engine, await tally(kept, V, run.pacer), whole.priors);
  const [hiddenMatrix, hiddenTokens] = [await engine.matrix(hidden, V), sum(hidden.counts)];
  const copy = (to: Workspace, from: Workspace) => {
    for (const axis of ['documents', 'words'] as const) to.mix(to[axis], 0, from[axis], 1);
  };

  async function score(): Promise<number> {
    const words = space.like(space.words);
    space.sumTopics(space.words);
    engine.normalise({
      out: words,
      counts: space.words,
      terms: space.wordTerms,
      topicTotals: space.topicTotals,
      power: 1,
    });
    const total = scoreHidden(space, hiddenMatrix, words);
    engine.release(words);
    await engine.finish();
    return total.value / hiddenTokens;
  }

  let { history } = run.schedule;
  async function advance(on: Workspace, temperature: number, passes: number): Promise<void> {
    run.settings.temperature = temperature;
    const schedule = { history, maxPasses: history.length + passes, tolerance: 0 };
    ({ history } = await run.passes('fit', on, emRule(on, { temperature }), schedule, maxPasses));
  }

  const searchPasses = maxPasses - Math.min(FINAL_PASSES, Math.ceil(maxPasses / 2));
  const best = { score: -Infinity, temperature: noiseTemperature(space) };

  /** Runs at one temperature while the hidden tokens gain, and says whether they ever did. `whole` keeps the best. */
  async function gainsAt(temperature: number): Promise<boolean> {
    const before = best.score;
    copy(space, whole);
    while (history.length < searchPasses) {
      await advance(space, temperature, Math.min(PASSES_PER_CHECK, searchPasses - history.length));
      const now = await score();
      const gain = now - best.score;
      if (gain <= 0) break;
      Object.assign(best, { score: now, temperature });
      copy(whole, space);
      if (gain < tolerance) break;
    }
    return best.score > before + tolerance;
  }

  // The hidden tokens must have no part in the start either.
  await initialise(run, space);
  copy(whole, space);
  await gainsAt(best.temperature);
  for (const step of [COOLING, 1 / COOLING]) {
    while (await gainsAt(Math.min(best.temperature * step, 1)));
  }
  const converged = history.length < searchPasses;
  space.release();
  engine.release(hiddenMatrix);
  await advance(whole, best.temperature, maxPasses - Math.max(searchPasses, history.length));
  return { history, converged };
}

/** The search holds the corpus twice: whole, and without the hidden tokens. */
export const memory: Trainer['memory'] = async (usual, _, { temperature }) => {
  if (temperature !== 'auto') return usual;
  const { nonZeros, documentTables, wordTables } = usual;
  return { ...usual, nonZeros: 2 * nonZeros, documentTables: documentTables + 1, wordTables: wordTables + 1 };
};

async function fitAt(run: Run, space: Workspace, temperature: number): Promise<Outcome> {
  run.settings.temperature = temperature;
  await initialise(run, space);
  return run.passes('fit', space, emRule(space, { temperature }), run.schedule);
}

export const train: Trainer['train'] = async (run, space) => {
  const { temperature = noiseTemperature(space), resume } = run.plan;
  // A checkpoint goes on as it began.
  const isSmoothed = resume ? resume.training.settings.smoothing !== undefined : temperature !== 1;
  const usual = usualSmoothing(space);
  if (isSmoothed) smooth(run, space, usual);
  const outcome = await (temperature === 'auto' ? fitTempered(run, space) : fitAt(run, space, temperature));
  if (isSmoothed) {
    const document = await chooseDocumentSmoothing(space, usual, run.settings.temperature!, run.pacer);
    smooth(run, space, { ...usual, document });
  }
  return run.model(space, outcome);
};
