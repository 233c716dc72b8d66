// One random start ends in one of many local optima. Several starts are merged into the topics that they agree on.
import { indices } from '../../../core/arrays.ts';
import { createRandom } from '../../../core/random.ts';
import type { Tallied } from '../../../engine/row-terms.ts';
import type { Workspace } from '../../../engine/workspace.ts';
import type { Run } from '../../run.ts';
import { BLOCK_STAGES, blocksPay, findTopicsInBlocks } from '../blocks/index.ts';
import { wordTableOf } from '../blocks/topics.ts';
import { startAtRandom } from '../from-chance.ts';
import { startFromSet } from '../from-topics.ts';
import { withSideWorkspace } from '../side-engine.ts';
import { planThinning, thin } from '../thinning.ts';
import type { Stage, WarmStart } from '../warm-start.ts';
import { signaturesOf } from './agreement.ts';
import { mergeDownTo } from './merge.ts';
import { placeSeeds } from './seed-places.ts';
import { SPLIT, splitAndMerge } from './split.ts';
import { sideBySide, type TopicSet, toTopicSet } from './topic-set.ts';

/** A start costs in proportion to the topics, so few topics can afford longer ones. */
function startStage(topics: number): Stage {
  return { length: Math.min(Math.max(25 / topics, 0.65), 1), momentum: 1.8, lightPriors: true };
}

/** From the merged topics, on the whole corpus. More momentum would deal them out anew. */
export const SETTLE: Stage = { length: 0.6, momentum: 1.3, lightPriors: true };

/** The stages that find the topics of several starts, in their order. Starts in blocks have been split already. */
export function stagesOf(starts: number, data: Tallied, topics: number): Stage[] {
  if (blocksPay(data, topics)) return indices(starts).flatMap(() => BLOCK_STAGES);
  return [...indices(starts).map(() => startStage(topics)), ...(starts > 1 ? [SPLIT] : [])];
}

const randomOf = ({ plan }: Run, start: number) => createRandom(plan.seed, `start ${start}`);

/** `nextSample` gives each start after the first its own tokens. */
async function runStarts(
  run: Run,
  space: Workspace,
  warm: WarmStart,
  nextSample?: () => Promise<Tallied>,
): Promise<TopicSet[]> {
  const { starts, topics } = run.plan;
  const results: Promise<TopicSet>[] = [];
  for (const start of indices(starts)) {
    if (start > 0 && nextSample) await space.load(await nextSample());
    await startAtRandom(space, true, randomOf(run, start), run.pacer);
    await warm.run(space, startStage(topics));
    const result = space.engine.read(space.words).then((table) => toTopicSet(table, topics, run.pacer));
    // A GPU goes on with the next start meanwhile. If that fails, nobody awaits this one.
    result.catch(() => {});
    if (!space.engine.runsAhead) await result;
    results.push(result);
  }
  return Promise.all(results);
}

/** Undefined where the backend cannot hold the blocks. */
async function runStartsInBlocks(
  run: Run,
  space: Workspace,
  warm: WarmStart,
  sample: () => Promise<Tallied>,
) {
  const [{ starts, topics }, { pacer }] = [run.plan, run];
  const sets: TopicSet[] = [];
  for (const start of indices(starts)) {
    const found = await findTopicsInBlocks(
      { run, warm, data: await sample(), random: randomOf(run, start) },
      space,
    );
    if (!found) return undefined;
    sets.push(await toTopicSet(await wordTableOf(found, space.words.rows, topics, pacer), topics, pacer));
  }
  return sets;
}

async function findTopics(run: Run, space: Workspace, warm: WarmStart): Promise<TopicSet> {
  const [{ topics, seed }, { pacer }] = [run.plan, run];
  const thinning = planThinning(space.data, topics);
  const random = createRandom(seed, 'thinning');
  const sample = async () => (thinning ? thin(space.data, thinning, random, pacer) : space.data);
  const runWhole = async () =>
    thinning
      ? withSideWorkspace(run, space, topics, await sample(), (part) => runStarts(run, part, warm, sample))
      : runStarts(run, space, warm);
  const inBlocks = blocksPay(space.data, topics)
    ? await runStartsInBlocks(run, space, warm, sample)
    : undefined;
  const sets = inBlocks ?? (await runWhole());
  if (sets.length === 1) return sets[0];
  for (const set of sets) run.starts.push(await signaturesOf(set, pacer));
  const merged = await mergeDownTo(topics, await sideBySide(sets, pacer), pacer);
  return blocksPay(space.data, topics) ? merged : splitAndMerge(run, space, warm, await sample(), merged);
}

/** Leaves the workspace at the topics that the starts found, with those that have seeds first. */
export async function startFromStarts(run: Run, space: Workspace, warm: WarmStart): Promise<void> {
  const found = await findTopics(run, space, warm);
  const seeds = run.origins.seeds?.ids;
  const { topics, afresh } = seeds
    ? await placeSeeds(found, seeds, run.pacer)
    : { topics: found, afresh: [] };
  await startFromSet(space, topics, afresh, run.pacer);
}
