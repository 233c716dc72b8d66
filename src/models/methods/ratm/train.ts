import { sum } from '../../../core/arrays.ts';
import { checkSequence } from '../../../corpus/validate.ts';
import { countSentences } from '../../../corpus/sentences.ts';
import { addColumns, reorderColumns } from '../../estimates.ts';
import { initialise } from '../../initialise/index.ts';
import type { Trainer } from '../../method.ts';
import { hasConverged, WINDOW } from '../../passes.ts';
import { ATTENTION_STRENGTH, SentenceRule, startingSlotPriors } from './rule.ts';
import { sentenceRequest, sequenceOf } from './sentences.ts';
import { readCounts } from '../../run.ts';
import { estimateConcentration } from './concentration.ts';
import { DEFAULT_WINDOW } from './index.ts';

const STARTING_CONCENTRATION = 5;

/** The fit goes on while pi, as shares, moves more than this over a window. */
const SETTLED = 0.005;
/** Estimating kappa costs a few passes, so it ends once a step is under this share. */
const SETTLED_CONCENTRATION = 0.05;

/** pi, moved twice as far as EM would towards the slots' use; any further oscillates. No slot is shut for good. */
async function estimateSlotPriors({ space, tables, slotPriors }: SentenceRule): Promise<readonly number[]> {
  const use = addColumns(
    new Float64Array(slotPriors.length).fill(1e-3),
    await space.engine.read(tables.slotUse),
  );
  const scaled = (values: readonly number[]) =>
    values.map((value) => (ATTENTION_STRENGTH * value) / sum(values));
  const moved = scaled(scaled([...use]).map((next, c) => next ** 2 / slotPriors[c]));
  return scaled(moved.map((prior) => Math.max(prior, 1e-3)));
}

export const memory: Trainer['memory'] = async (usual, corpus, _, pacer) => {
  await checkSequence(corpus, pacer);
  return sentenceRequest(usual, sequenceOf(corpus));
};

/** Fits whole documents as LDA's warm start does, and then their sentences. */
export const train: Trainer['train'] = async (run, lda, corpus) => {
  const { engine } = lda;
  const { pacer, settings } = run;
  const { from, tolerance, concentration = 'auto' } = run.plan;
  const sequence = sequenceOf(corpus);
  await initialise(run, lda);
  const earlier =
    from?.meanAttention && Array.from(from.meanAttention, (share) => ATTENTION_STRENGTH * share);
  const window = run.plan.window ?? (earlier ? earlier.length - 1 : DEFAULT_WINDOW);
  const learned = Number(from?.training.settings.concentration ?? STARTING_CONCENTRATION);
  const options = {
    slotPriors: earlier?.length === window + 1 ? earlier : startingSlotPriors(window),
    concentration: concentration === 'auto' ? learned : concentration,
  };
  const rule = await SentenceRule.open(
    lda,
    await countSentences(sequence, pacer),
    sequence.documentOffsets,
    options,
    pacer,
  );

  const record = () =>
    Object.assign(settings, {
      window,
      concentration: rule.concentration === Infinity ? 'Infinity' : rule.concentration,
    });
  let earlierPriors = rule.slotPriors;
  let isLearning = concentration === 'auto';
  async function learn(history: readonly number[]): Promise<'converged' | void> {
    rule.slotPriors = await estimateSlotPriors(rule);
    if (history.length % WINDOW !== 0) return;
    const moved = Math.max(...rule.slotPriors.map((prior, c) => Math.abs(prior - earlierPriors[c])));
    if (moved < SETTLED * ATTENTION_STRENGTH && hasConverged(history, tolerance)) return 'converged';
    earlierPriors = rule.slotPriors;
    if (!isLearning) return;
    const before = rule.concentration;
    rule.concentration = await estimateConcentration(rule, sequence, pacer);
    isLearning = Math.abs(rule.concentration / before - 1) > SETTLED_CONCENTRATION;
    record();
  }
  run.readCounts = () => readCounts(lda, { words: rule.space.words, documents: rule.tables.documents });
  run.readTensors = async () => ({
    meanAttention: Float32Array.from(rule.slotPriors, (prior) => prior / ATTENTION_STRENGTH),
  });
  record();

  const outcome = await run.passes('fit', rule.space, rule, {
    ...run.schedule,
    tolerance: 0,
    between: { every: 1, run: learn },
  });
  const { readTensors } = run;
  run.readTensors = async (order) => {
    const { sentenceTopic, attention } = await rule.results(pacer);
    await pacer.each(rule.space.documents.rows, 256, (start, end) =>
      reorderColumns(sentenceTopic, order, start, end),
    );
    return { sentenceTopic, attention, ...(await readTensors(order)) };
  };
  const model = await run.model(rule.space, outcome);
  rule.space.release();
  for (const table of [rule.tables.slotUse, rule.tables.documents]) engine.release(table);
  return model;
};
