import { sum } from '../../../core/arrays.ts';
import { TOKENS } from '../../../engine/engine.ts';
import { termColumn } from '../../../engine/row-terms.ts';
import type { Priors, Workspace } from '../../../engine/workspace.ts';
import { initialise } from '../../initialise/index.ts';
import type { Trainer } from '../../method.ts';
import { resolvePriors } from '../../options.ts';
import { leaveOneOutRule } from '../../rules/leave-one-out.ts';
import { type Counts, readCounts, type Run } from '../../run.ts';
import { chooseBackground, USUAL_BACKGROUND } from './background.ts';
import { MixtureRule } from './rule.ts';
import { SIZE_PRIOR } from './steps.ts';

const LDA_PASSES = 40;
/** From this chosen share on, the topics add little to the background. */
const MOSTLY_BACKGROUND = 0.8;
const WEAK_TOPICS =
  'These topics tell little about texts that they were not fitted to, so most words count as background. Give more texts, or ask for fewer topics.';

/** The priors of the LDA fit that comes first. Its eta is the mixture's too. */
function startingPriors({ plan, origins: { inheritance } }: Run, words: number): Priors {
  const usual = resolvePriors({}, plan.topics, words);
  const before = inheritance?.model.eta;
  const mean = before ? sum(before) / before.length : 0;
  const eta = mean > 0 ? Float32Array.from(inheritance!.oldIds, (w) => before![w] ?? mean) : usual.eta;
  return resolvePriors(plan.resume ? {} : plan, plan.topics, words, { ...usual, eta });
}

/** K: each topic's share of the texts, with its prior. */
function weighTopics({ documentCounts, documentLengths }: Counts, K: number): Float64Array {
  const sizes = new Float64Array(K).fill(SIZE_PRIOR);
  documentLengths.forEach((length, d) => {
    for (let k = 0; length > 0 && k < K; k++) sizes[k] += documentCounts[d * K + k] / length;
  });
  const total = sum(sizes);
  return sizes.map((size) => size / total);
}

/** Has every model of this run, checkpoints too, record the background and the topics' weights. */
function record(run: Run, space: Workspace, background: number): void {
  run.settings.backgroundShare = background;
  let weights: Float64Array;
  run.readCounts = async () => {
    const counts = await readCounts(space);
    weights = weighTopics(counts, space.engine.topics);
    return counts;
  };
  run.readTensors = async (order) => {
    const scale = background / (space.data.tokens + space.etaTotal);
    return {
      topicWeights: Float32Array.from(order, (k) => weights[k]),
      backgroundWords: termColumn(space.data.wordTerms, TOKENS).map(
        (n, w) => scale * (n + space.priors.eta[w]),
      ),
    };
  };
}

/** The trial of the background holds the corpus a second time. */
export const memory: Trainer['memory'] = async (usual, _, { background }) => {
  if (background !== 'auto') return usual;
  const { nonZeros, documentTables, wordTables } = usual;
  return { ...usual, nonZeros: 2 * nonZeros, documentTables: documentTables + 1, wordTables: wordTables + 1 };
};

/** A text that must take one topic whole seldom leaves it, so the topics are first found by LDA, where words move alone. */
export const train: Trainer['train'] = async (run, space) => {
  const { from, resume, background = 'auto', maxPasses } = run.plan;
  const priors = startingPriors(run, space.words.rows);
  space.setPriors(priors);
  run.settings.background = background;
  const share =
    background === 'auto'
      ? (resume?.training.settings.backgroundShare ?? (await chooseBackground(run, space, priors)))
      : background;
  if (background === 'auto' && share >= MOSTLY_BACKGROUND) run.notes.push(WEAK_TOPICS);
  await initialise(run, space);
  if (!from) {
    const schedule = { maxPasses: Math.min(LDA_PASSES, 2 * maxPasses), tolerance: 0 };
    await run.passes('warm-start', space, leaveOneOutRule(space), schedule);
  }
  // A text's row is a posterior over its one topic, to which no prior is added.
  space.setPriors({ alpha: new Float32Array(space.engine.topics), eta: space.priors.eta });

  // Under a large share the topics would fade into one, so a chosen share serves only for new texts.
  const rule = new MixtureRule(
    space,
    background === 'auto' ? USUAL_BACKGROUND : share,
    run.schedule.history.length,
  );
  if (from) rule.startFromWords();
  else rule.startFromDocuments();
  record(run, space, share);
  return run.model(space, await run.passes('fit', space, rule, run.schedule));
};
