// One random start ends in one of many local optima. Several starts are merged into the topics that they agree on,
// and then every topic is split in two and the halves merged again, which parts small topics that shared a place.
import { indices, largest } from '../../../core/arrays.ts';
import { WebtopicsError } from '../../../core/errors.ts';
import { createRandom, type Random } from '../../../core/random.ts';
import { documentCount } from '../../../corpus/counts.ts';
import { withEngine } from '../../../engine/open.ts';
import type { Tallied } from '../../../engine/row-terms.ts';
import { Workspace } from '../../../engine/workspace.ts';
import { MAX_TOPICS } from '../../options.ts';
import type { Run } from '../../run.ts';
import { startAtRandom } from '../from-chance.ts';
import { startFromTopics } from '../from-topics.ts';
import { type Stage, WARM_START_KERNELS, type WarmStart } from '../warm-start.ts';
import { signaturesOf } from './agreement.ts';
import { mergeDownTo } from './merge.ts';
import { placeSeeds } from './seed-places.ts';
import { planThinning, thin } from './thinning.ts';
import { eachEntry, sideBySide, type TopicSet, toTopicSet } from './topic-set.ts';

/** Each stage's passes, as a share of a single warm start's, and the momentum that it begins with. */
const START = { length: 0.8, momentum: 1.8, lightPriors: true };
const SPLIT = { length: 0.3, momentum: 1.8, lightPriors: true };
const SETTLE = { length: 0.6, momentum: 1.3, lightPriors: true };
const SPLIT_ROUNDS = 2;
/** The share of each word that is spread evenly when a stage begins from merged topics. */
const SOFTNESS = 0.02;

/** The stages of a warm start of several starts, in their order. */
export function stagesOf(starts: number): Stage[] {
  return [...Array(starts).fill(START), ...Array(starts > 1 ? SPLIT_ROUNDS : 0).fill(SPLIT), SETTLE];
}

/** Runs `work` on an engine of its own, of the same backend, with a workspace of `topics` topics. */
function withWorkspace<T>(
  { plan }: Run,
  main: Workspace,
  topics: number,
  data: Tallied,
  work: (space: Workspace) => Promise<T>,
): Promise<T> {
  const request = {
    topics,
    // Another sample of the documents may be a little larger.
    documents: Math.min(Math.ceil(1.1 * documentCount(data.counts)) + 100, main.matrix.documents),
    nonZeros: Math.min(Math.ceil(1.1 * data.counts.words.length) + 10_000, main.matrix.nonZeros),
    words: main.words.rows,
    documentTables: 3,
    wordTables: 3,
    expectedKernels: WARM_START_KERNELS,
    signal: plan.signal,
  };
  const priors = { alpha: new Float32Array(topics), eta: main.priors.eta };
  return withEngine({ ...plan, backend: main.engine.backend }, request, async (engine) =>
    work(await Workspace.open(engine, data, priors)),
  );
}

/** `nextSample` gives each start after the first its own tokens. */
async function runStarts(
  run: Run,
  space: Workspace,
  warm: WarmStart,
  nextSample?: () => Promise<Tallied>,
): Promise<TopicSet[]> {
  const { seed, starts, topics } = run.plan;
  const results: Promise<TopicSet>[] = [];
  for (const start of indices(starts)) {
    if (start > 0 && nextSample) await space.load(await nextSample());
    await startAtRandom(space, true, createRandom(seed, `start ${start}`), run.pacer);
    await warm.run(space, START);
    const result = space.engine.read(space.words).then((table) => toTopicSet(table, topics, run.pacer));
    // A GPU goes on with the next start meanwhile. If that fails, nobody awaits this one.
    result.catch(() => {});
    if (!space.engine.runsAhead) await result;
    results.push(result);
  }
  return Promise.all(results);
}

/** The workspace's further columns take halves of the smallest topics; usually there is one for every topic. */
async function splitAndMerge(run: Run, wide: Workspace, warm: WarmStart, set: TopicSet, random: Random) {
  const [K, width] = [set.sizes.length, wide.engine.topics];
  const twins = Array<number>(K).fill(width);
  for (const [rank, k] of largest(set.sizes, K).toReversed().entries()) twins[k] = K + rank;
  const fill = (row: Float32Array, w: number) =>
    eachEntry(set, w, (k, count) => {
      const share = twins[k] < width ? 0.25 + 0.5 * random() : 0;
      row[k] = count * (1 - share);
      if (share > 0) row[twins[k]] = count * share;
    });
  await startFromTopics(wide, { fill, softness: SOFTNESS }, run.pacer);
  await warm.run(wide, SPLIT);
  return mergeDownTo(K, await toTopicSet(await wide.engine.read(wide.words), width, run.pacer), run.pacer);
}

async function refine(run: Run, space: Workspace, warm: WarmStart, data: Tallied, merged: TopicSet) {
  const { topics, seed } = run.plan;
  const random = createRandom(seed, 'split');
  let set = merged;
  await withWorkspace(run, space, Math.min(2 * topics, MAX_TOPICS), data, async (wide) => {
    for (const _ of indices(SPLIT_ROUNDS)) set = await splitAndMerge(run, wide, warm, set, random);
  }).catch((error: unknown) => {
    if (!(error instanceof WebtopicsError && ['too-large', 'out-of-memory'].includes(error.code)))
      throw error;
    run.notes.push('There was too little memory to try splitting the topics, so small ones may be missing.');
  });
  return set;
}

async function findTopics(run: Run, space: Workspace, warm: WarmStart): Promise<TopicSet> {
  const { plan, pacer } = run;
  const thinning = planThinning(space.data, plan.topics);
  const random = createRandom(plan.seed, 'thinning');
  const sample = async () => (thinning ? thin(space.data, thinning, random, pacer) : space.data);
  const sets = thinning
    ? await withWorkspace(run, space, plan.topics, await sample(), (part) =>
        runStarts(run, part, warm, sample),
      )
    : await runStarts(run, space, warm);
  if (sets.length === 1) return sets[0];
  for (const set of sets) run.starts.push(await signaturesOf(set, pacer));
  const merged = await mergeDownTo(plan.topics, await sideBySide(sets, pacer), pacer);
  return refine(run, space, warm, await sample(), merged);
}

/** Leaves the workspace at the topics that the starts found, with those that have seeds first. */
export async function startFromStarts(run: Run, space: Workspace, warm: WarmStart): Promise<void> {
  const found = await findTopics(run, space, warm);
  const seeds = run.origins.seeds?.ids;
  const { topics, afresh } = seeds
    ? await placeSeeds(found, seeds, run.pacer)
    : { topics: found, afresh: [] };
  const fill = (row: Float32Array, w: number) => eachEntry(topics, w, (k, count) => (row[k] = count));
  await startFromTopics(space, { fill, softness: SOFTNESS, afresh }, run.pacer);
}
