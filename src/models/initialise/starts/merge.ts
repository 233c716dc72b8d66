import { indices } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import { pairProducts, wardJoins } from '../../ward.ts';
import { regroup, type TopicSet } from './topic-set.ts';

/**
 * Merges the cheapest pair of topics until `wanted` are left. This is Ward's clustering of the square roots of their
 * words' probabilities, weighed by their tokens.
 */
export async function mergeDownTo(wanted: number, set: TopicSet, pacer: Pacer): Promise<TopicSet> {
  const greatest = Math.max(...set.sizes) || 1;
  // Sizes are relative, so that single precision holds the costs. An empty topic merges for next to nothing.
  const sizes = set.sizes.map((size) => size / greatest + 1e-12);
  const overlaps = await pairProducts(set, (count, topic) => Math.sqrt(count / set.sizes[topic]), pacer);
  let groupOf = indices(sizes.length);
  for (const [kept, gone] of await wardJoins(overlaps, sizes, wanted, pacer))
    groupOf = groupOf.map((group) => (group === gone ? kept : group));
  const groups = groupOf.filter((group, topic) => group === topic);
  const places = groupOf.map((group) => groups.indexOf(group));
  return regroup(set, places, wanted, pacer);
}
