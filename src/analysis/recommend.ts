import type { Verdict } from './stability.ts';

/** One number of topics in a search, as means over its seeds. */
export interface SearchPoint {
  readonly topics: number;
  /** Of the held-out tokens; lower is better. */
  readonly perplexity: number;
  /** Mean NPMI; higher is better. */
  readonly coherence: number;
  /** From 0 to 1: how well a topic recurs from another random start. */
  readonly stability: number;
  /** How many of a fit's topics recur reliably. */
  readonly reliableTopics: number;
  readonly verdict: Verdict;
}

export function recommend(
  curve: readonly SearchPoint[],
  baseline: number,
): { recommended: number; reason: string } {
  const best = Math.min(...curve.map((point) => point.perplexity));
  const enough = best * Math.max(baseline / best, 1) ** 0.05;
  const { topics } = curve.find((point) => point.perplexity <= enough)!;
  return {
    recommended: topics,
    reason: `${topics} is the fewest topics that predict held-out words nearly as well as any.`,
  };
}
