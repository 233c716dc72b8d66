// Ward's clustering of topics, with weights. Clustering libraries take no weights, and need dense rows.
import { indices } from '../core/arrays.ts';
import type { Pacer } from '../core/pacer.ts';
import { type TopicSet, wordCountOf } from './initialise/starts/topic-set.ts';

/**
 * M x M: for each pair of topics, the sum over the set's rows of the product of their values, which `valueOf` makes of
 * an entry. The diagonal is 0.
 */
export async function pairProducts(
  set: TopicSet,
  valueOf: (count: number, topic: number) => number,
  pacer: Pacer,
): Promise<Float32Array> {
  const { offsets, topics, counts } = set;
  const M = set.sizes.length;
  const sums = new Float32Array(M * M);
  const values = new Float32Array(M);
  await pacer.each(wordCountOf(set), 64, (start, end) => {
    for (let w = start; w < end; w++) {
      const first = offsets[w];
      for (let a = first; a < offsets[w + 1]; a++) {
        const value = (values[a - first] = valueOf(counts[a], topics[a]));
        const row = topics[a] * M;
        for (let b = first; b < a; b++) sums[row + topics[b]] += value * values[b - first];
      }
    }
  });
  await pacer.each(M, 16, (start, end) => {
    for (let i = start; i < end; i++)
      for (let j = 0; j < i; j++) sums[j * M + i] = sums[i * M + j] += sums[j * M + i];
  });
  return sums;
}

/** The group of topic `gone` becomes part of that of topic `kept`. */
export type Join = readonly [kept: number, gone: number];

/**
 * Joins the cheapest pair of groups until `wanted` are left. The topics are vectors of length 1 with these M x M
 * `cosines`, so a pair costs 2 n_i n_j / (n_i + n_j) times 1 less its cosine. Both arrays are overwritten.
 */
export async function wardJoins(
  cosines: Float32Array,
  sizes: Float64Array,
  wanted: number,
  pacer: Pacer,
): Promise<Join[]> {
  const M = sizes.length;
  const costs = cosines;
  let groups = indices(M);

  function nearestTo(i: number): number {
    let best = -1;
    for (const j of groups) if (j !== i && (best < 0 || costs[i * M + j] < costs[i * M + best])) best = j;
    return best;
  }

  const nearest: number[] = [];
  await pacer.each(M, 1, (i) => {
    for (let j = 0; j < M; j++)
      costs[i * M + j] = (2 * sizes[i] * sizes[j] * (1 - cosines[i * M + j])) / (sizes[i] + sizes[j]);
    nearest.push(nearestTo(i));
  });
  const leastCost = (i: number) => costs[i * M + nearest[i]];
  const joins: Join[] = [];
  while (groups.length > wanted) {
    const kept = groups.reduce((best, i) => (leastCost(i) < leastCost(best) ? i : best));
    const [gone, cost] = [nearest[kept], leastCost(kept)];
    joins.push([kept, gone]);
    groups = groups.filter((i) => i !== gone);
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
  return joins;
}
