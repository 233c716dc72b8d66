// Every topic is split in two, and the halves are merged again. That parts small topics that shared a place, and joins
// the pieces of a large one that had several.
import { indices, largest } from '../../../core/arrays.ts';
import { createRandom, type Random } from '../../../core/random.ts';
import type { Tallied } from '../../../engine/row-terms.ts';
import type { Workspace } from '../../../engine/workspace.ts';
import { MAX_TOPICS } from '../../options.ts';
import type { Run } from '../../run.ts';
import { MERGED_SOFTNESS, startFromTopics } from '../from-topics.ts';
import { ifItFits, withSideWorkspace } from '../side-engine.ts';
import type { Stage, WarmStart } from '../warm-start.ts';
import { groupTopics } from './merge.ts';
import { eachEntry, regroup, type TopicSet, toTopicSet } from './topic-set.ts';

export const SPLIT: Stage = { length: 0.3, momentum: 1.3, lightPriors: true };
/** Among many topics of real text some pair always parts, and a round costs in proportion to them. */
const mostRounds = (topics: number) => Math.min(Math.max(Math.floor(250 / topics), 1), 5);
/** A round that parts some topics is followed by this many more. Each one also moves the other topics a little at random. */
const FURTHER_ROUNDS = 2;

/** The workspace's further columns take halves of the smallest topics; usually there is one for every topic. */
async function runRound({ pacer }: Run, wide: Workspace, warm: WarmStart, set: TopicSet, random: Random) {
  const [K, width] = [set.sizes.length, wide.engine.topics];
  const twinOf = Array<number>(K).fill(width);
  for (const [rank, k] of largest(set.sizes, K).toReversed().entries()) twinOf[k] = K + rank;
  const fill = (row: Float32Array, w: number) =>
    eachEntry(set, w, (k, count) => {
      const share = twinOf[k] < width ? 0.25 + 0.5 * random() : 0;
      row[k] = count * (1 - share);
      if (share > 0) row[twinOf[k]] = count * share;
    });
  await startFromTopics(wide, { fill, softness: MERGED_SOFTNESS }, pacer);
  await warm.run(wide, SPLIT);
  const halves = await toTopicSet(await wide.engine.read(wide.words), width, pacer);
  const twins = indices(K).flatMap((k) => (twinOf[k] < width ? [[k, twinOf[k]] as const] : []));
  const groups = await groupTopics(K, halves, twins, pacer);
  const hasParted = twins.some(([k, twin]) => groups[k] !== groups[twin]);
  return { topics: await regroup(halves, groups, K, pacer), hasParted };
}

export async function splitAndMerge(
  run: Run,
  space: Workspace,
  warm: WarmStart,
  data: Tallied,
  merged: TopicSet,
) {
  const random = createRandom(run.plan.seed, 'split');
  async function runRounds(wide: Workspace): Promise<TopicSet> {
    let set = merged;
    for (let round = 1, last = 1; round <= last; round++) {
      if (round > 1) warm.add(SPLIT);
      const { topics, hasParted } = await runRound(run, wide, warm, set, random);
      set = topics;
      if (hasParted) last = Math.min(round + FURTHER_ROUNDS, mostRounds(run.plan.topics));
    }
    return set;
  }
  const width = Math.min(2 * run.plan.topics, MAX_TOPICS);
  const refined = await ifItFits(withSideWorkspace(run, space, width, data, runRounds));
  if (!refined)
    run.notes.push('There was too little memory to try splitting the topics, so small ones may be missing.');
  return refined ?? merged;
}
