import { indices } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import type { Model } from '../../models/model-types.ts';

/** The bars that a chart of words shows, and the steps of its relevance slider. */
export const BARS = 30;
export const STEPS = 100;

export interface RelevantWords {
  /** V: P(word). */
  readonly marginal: Float64Array;
  /** The words among a topic's first BARS at some step of the slider (Sievert and Shirley 2014). */
  readonly wordsOf: (topic: number) => number[];
}

export async function relevantWords(model: Model, pacer: Pacer): Promise<RelevantWords> {
  const { topicWord, topicSizes } = model;
  const V = model.vocabulary.length;
  const marginal = new Float64Array(V);
  await pacer.each(model.topics, 1, (k) => {
    for (let w = 0; w < V; w++) marginal[w] += topicSizes[k] * topicWord[k * V + w];
  });
  const rarestFirst = indices(V)
    .filter((w) => marginal[w] > 0)
    .toSorted((a, b) => marginal[a] - marginal[b]);

  function wordsOf(topic: number): number[] {
    const weights = topicWord.subarray(topic * V, (topic + 1) * V);
    // Relevance is log p - (1 - lambda) log m, so a word is out once BARS rarer words have as large a p.
    const best: number[] = Array(BARS).fill(0);
    const candidates = rarestFirst.filter((w) => {
      if (weights[w] <= best[0]) return false;
      let place = 0;
      for (; best[place + 1] < weights[w]; place++) best[place] = best[place + 1];
      best[place] = weights[w];
      return true;
    });
    const logWeights = Float64Array.from(candidates, (w) => Math.log(weights[w]));
    const logMarginals = Float64Array.from(candidates, (w) => Math.log(marginal[w]));
    const relevance = new Float64Array(candidates.length);
    const chosen = new Set<number>();
    let top: number[] = [];
    for (let step = 0; step <= STEPS; step++) {
      for (let c = 0; c < relevance.length; c++)
        relevance[c] = logWeights[c] - (step / STEPS) * logMarginals[c];
      // The leaders seldom change from one step to the next, and only a word that reaches the last of them can.
      const bar = step === 0 ? -Infinity : Math.min(...top.map((c) => relevance[c]));
      const rivals: number[] = [];
      for (let c = 0; c < relevance.length; c++) if (relevance[c] >= bar) rivals.push(c);
      if (rivals.length === top.length) continue;
      top = rivals.toSorted((a, b) => relevance[b] - relevance[a] || a - b).slice(0, BARS);
      for (const c of top) chosen.add(candidates[c]);
    }
    return [...chosen];
  }
  return { marginal, wordsOf };
}
