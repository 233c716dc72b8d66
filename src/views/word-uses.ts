import { largest, sum } from '../core/arrays.ts';
import type { ModelData } from '../models/model-types.ts';
import type { Share, WordUses } from './data.ts';
import { brief } from './display.ts';

/** A word's topics are listed until they hold this share of its tokens. */
const LISTED_USES = 0.99;

/** How the tokens of word `w` are shared among the topics. */
export function usesOfWord({ topics: K, vocabulary, wordCounts }: ModelData, w: number): WordUses {
  const counts = wordCounts.subarray(w * K, (w + 1) * K);
  const tokens = sum(counts);
  const topics: Share[] = [];
  let listed = 0;
  for (const k of largest(counts, K)) {
    if (listed >= LISTED_USES * tokens) break;
    topics.push([k, brief(counts[k] / tokens, 3)]);
    listed += counts[k];
  }
  return { word: vocabulary[w], tokens: brief(tokens, 6), topics };
}
