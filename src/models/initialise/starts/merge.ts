import { indices } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import { pairProducts, wardJoins } from '../../ward.ts';
import { regroup, type TopicSet } from './topic-set.ts';

/** The two halves of a topic that was split. */
export type Twins = readonly [number, number];

/** Twins merge at this share of the usual cost, so that a near tie leaves the topics as they were. */
const TWIN_COST = 0.9;
/**
 * A topic weighs its tokens to this power. At 1, two pieces of a large topic that differ only by noise would cost as much
 * to merge as two small topics with nothing in common. The halves of a split have had less time to settle.
 */
const SIZE_POWER = { starts: 0.75, halves: 0.5 };

/**
 * Each topic's group, once the cheapest pairs have been merged until `wanted` are left. This is Ward's clustering of
 * the square roots of their words' probabilities, weighed by their sizes.
 */
export async function groupTopics(wanted: number, set: TopicSet, twins: readonly Twins[], pacer: Pacer) {
  const M = set.sizes.length;
  const greatest = Math.max(...set.sizes) || 1;
  const power = twins.length > 0 ? SIZE_POWER.halves : SIZE_POWER.starts;
  // Sizes are relative, so that single precision holds the costs. An empty topic merges for next to nothing.
  const sizes = set.sizes.map((size) => (size / greatest) ** power + 1e-12);
  const overlaps = await pairProducts(set, (count, topic) => Math.sqrt(count / set.sizes[topic]), pacer);
  for (const [i, j] of twins)
    overlaps[i * M + j] = overlaps[j * M + i] = 1 - TWIN_COST * (1 - overlaps[i * M + j]);
  let groupOf = indices(M);
  for (const [kept, gone] of await wardJoins(overlaps, sizes, wanted, pacer))
    groupOf = groupOf.map((group) => (group === gone ? kept : group));
  const groups = groupOf.filter((group, topic) => group === topic);
  return groupOf.map((group) => groups.indexOf(group));
}

export async function mergeDownTo(wanted: number, set: TopicSet, pacer: Pacer): Promise<TopicSet> {
  return regroup(set, await groupTopics(wanted, set, [], pacer), wanted, pacer);
}
