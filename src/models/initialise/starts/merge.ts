// Ward's clustering of topics, weighed by their tokens. Clustering libraries take no weights, and need dense rows.
import { indices } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import { regroup, type TopicSet, wordCountOf } from './topic-set.ts';

/**
 * M x M: the cost of merging each pair, which is 2 n_i n_j / (n_i + n_j) times 1 less the Bhattacharyya coefficient
 * of their words. That is Ward's cost for the square roots of their probabilities.
 */
async function mergeCosts(set: TopicSet, sizes: Float64Array, pacer: Pacer): Promise<Float32Array> {
  const { offsets, topics, counts } = set;
  const M = sizes.length;
  const costs = new Float32Array(M * M);
  const roots = new Float32Array(M);
  await pacer.each(wordCountOf(set), 64, (start, end) => {
    for (let w = start; w < end; w++) {
      const first = offsets[w];
      for (let a = first; a < offsets[w + 1]; a++) {
        const root = (roots[a - first] = Math.sqrt(counts[a] / set.sizes[topics[a]]));
        const row = topics[a] * M;
        for (let b = first; b < a; b++) costs[row + topics[b]] += root * roots[b - first];
      }
    }
  });
  await pacer.each(M, 16, (start, end) => {
    for (let i = start; i < end; i++) {
      for (let j = 0; j < i; j++) {
        const overlap = costs[i * M + j] + costs[j * M + i];
        costs[i * M + j] = costs[j * M + i] =
          (2 * sizes[i] * sizes[j] * (1 - overlap)) / (sizes[i] + sizes[j]);
      }
    }
  });
  return costs;
}

/** Merges the cheapest pair of topics until `wanted` are left. */
export async function mergeDownTo(wanted: number, set: TopicSet, pacer: Pacer): Promise<TopicSet> {
  const M = set.sizes.length;
  const greatest = Math.max(...set.sizes) || 1;
  // Sizes are relative, so that single precision holds the costs. An empty topic merges for next to nothing.
  const sizes = set.sizes.map((size) => size / greatest + 1e-12);
  const costs = await mergeCosts(set, sizes, pacer);
  let groupOf = indices(M);
  let groups = indices(M);

  function nearestTo(i: number): number {
    let best = -1;
    for (const j of groups) if (j !== i && (best < 0 || costs[i * M + j] < costs[i * M + best])) best = j;
    return best;
  }

  const nearest = groups.map(nearestTo);
  const leastCost = (i: number) => costs[i * M + nearest[i]];
  while (groups.length > wanted) {
    const kept = groups.reduce((best, i) => (leastCost(i) < leastCost(best) ? i : best));
    const [gone, cost] = [nearest[kept], leastCost(kept)];
    groups = groups.filter((i) => i !== gone);
    groupOf = groupOf.map((group) => (group === gone ? kept : group));
    // The update of Lance and Williams. It brings no group nearer to a third than its parts were.
    for (const i of groups) {
      const [toKept, toGone] = [costs[kept * M + i], costs[gone * M + i]];
      const weighed = (sizes[kept] + sizes[i]) * toKept + (sizes[gone] + sizes[i]) * toGone - sizes[i] * cost;
      costs[kept * M + i] = costs[i * M + kept] = weighed / (sizes[kept] + sizes[gone] + sizes[i]);
    }
    sizes[kept] += sizes[gone];
    for (const i of groups) if (nearest[i] === kept || nearest[i] === gone) nearest[i] = nearestTo(i);
    if (pacer.due) await pacer.pause();
  }
  const places = groupOf.map((group) => groups.indexOf(group));
  return regroup(set, places, wanted, pacer);
}
