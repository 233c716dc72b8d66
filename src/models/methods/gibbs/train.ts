import { sum } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import { createRandom } from '../../../core/random.ts';
import type { Corpus } from '../../../corpus/corpus.ts';
import { eachDocument } from '../../../corpus/counts.ts';
import { checkSequence } from '../../../corpus/validate.ts';
import type { Workspace } from '../../../engine/workspace.ts';
import { writeRows } from '../../../engine/write-rows.ts';
import { initialise } from '../../initialise/index.ts';
import type { Trainer } from '../../method.ts';
import type { ModelData } from '../../model-types.ts';
import { type Average, countWholeTokens, samplerRule } from '../../rules/sampler.ts';
import { readCounts } from '../../run.ts';

/** The sampler's tokens lie in the order of the non-zeros. This puts them in reading order, where that is known. */
async function inReadingOrder(
  topics: Uint16Array,
  order: readonly number[],
  corpus: Corpus,
  pacer: Pacer,
): Promise<Uint16Array> {
  const { offsets, words, counts, sequence } = corpus;
  const numbers = new Uint16Array(order.length);
  order.forEach((old, k) => (numbers[old] = k));
  const result = new Uint16Array(topics.length);
  const nextToken = new Uint32Array(corpus.vocabulary.length);
  let end = 0;
  await eachDocument(corpus, pacer, (d) => {
    const start = end;
    for (let i = offsets[d]; i < offsets[d + 1]; end += counts[i++]) nextToken[words[i]] = end;
    for (let t = start; t < end; t++)
      result[t] = numbers[topics[sequence ? nextToken[sequence.tokens[t]]++ : t]];
  });
  return result;
}

/** A checkpoint's counts are the average so far. */
async function restoreAverage(
  space: Workspace,
  average: Average,
  checkpoint: ModelData,
  pacer: Pacer,
): Promise<void> {
  const { docTopic, documentLengths, alpha, topics: K } = checkpoint;
  const alphaTotal = sum(alpha);
  space.engine.write(average.words, checkpoint.wordCounts);
  await writeRows(space, average.documents, pacer, (row, d) => {
    for (let k = 0; k < K; k++)
      row[k] = Math.max(docTopic[d * K + k] * (documentLengths[d] + alphaTotal) - alpha[k], 0);
  });
  average.sweeps = checkpoint.state!.averagedSweeps!;
}

export const memory: Trainer['memory'] = async (usual, corpus, _, pacer) => {
  const tokens = await countWholeTokens(corpus, 'Gibbs sampling', pacer, 'choose another method');
  await checkSequence(corpus, pacer);
  return { ...usual, tokens };
};

export const train: Trainer['train'] = async (run, space, corpus) => {
  const { engine } = space;
  const { maxPasses, seed, resume } = run.plan;
  const done = run.schedule.history.length;
  const isAveraging = Boolean(resume?.state?.averagedSweeps);
  if (!isAveraging) run.settings.burnIn = Math.max(run.plan.burnIn ?? Math.floor(maxPasses / 4), done);
  await initialise(run, space);
  const assignments = await engine.assignments(space.matrix, corpus);
  // A resumed chain must not draw again what the interrupted one drew.
  const random = createRandom(seed, resume ? `gibbs after ${done}` : 'gibbs');
  const rule = samplerRule(space, assignments, isAveraging ? 0 : run.settings.burnIn! - done, random);
  const { average } = rule;
  if (isAveraging) await restoreAverage(space, average, resume!, run.pacer);
  run.readCounts = () => {
    run.state.averagedSweeps = average.sweeps;
    return readCounts(space, average.sweeps > 0 ? average : space);
  };

  const outcome = await run.passes('fit', space, rule, { ...run.schedule, tolerance: 0 });
  const topics = await engine.readAssignments(assignments);
  engine.release(assignments);
  run.readTensors = async (order) => ({
    tokenTopics: await inReadingOrder(topics, order, corpus, run.pacer),
  });
  return run.model(space, outcome);
};
