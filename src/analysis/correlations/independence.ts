// How much topics would occur together if they were independent but for their shares summing to one, as under a
// Dirichlet prior. The mean of y_j y_k is then a_j a_k for every j other than k, whatever the prior and the texts' lengths.
import { sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import type { PairSums } from './pair-sums.ts';

/** With fewer topics, the K factors can explain any one pair away, or blame another. */
export const LEAST_TOPICS = 5;
const ROUNDS = 40;
/** Huber's limit, in standard errors. Pairs beyond it weigh less, or a few linked ones would shift all the others. */
const OUTLYING = 1.5;

export interface Independence {
  /** The mean of y_j y_k under independence, for j < k. */
  expected(j: number, k: number): number;
  /** The standard error of the observed mean. */
  error(j: number, k: number): number;
}

export async function fitIndependence(
  { means, together, variances }: PairSums,
  pacer: Pacer,
): Promise<Independence> {
  const K = means.length;
  const factors = means.slice();
  const dispersion = sum(variances) / sum(together) || 0;
  const expected = (j: number, k: number) => factors[j] * factors[k];
  // A pair that seldom meets has too little variance of its own, so that of all pairs sets a floor.
  const error = (j: number, k: number) =>
    Math.sqrt(Math.max(variances[j * K + k], dispersion * expected(j, k)));

  function fitFactor(k: number, isRobust: boolean): void {
    let [observed, others] = [0, 0];
    for (let other = 0; other < K; other++) {
      if (other === k) continue;
      const low = Math.min(k, other);
      const high = Math.max(k, other);
      const gap = Math.abs(together[low * K + high] - expected(low, high));
      const limit = OUTLYING * error(low, high);
      const weight = isRobust && gap > limit ? limit / gap : 1;
      observed += weight * together[low * K + high];
      others += weight * factors[other];
    }
    factors[k] = others > 0 ? observed / others : 0;
  }

  for (let round = 0; round < ROUNDS; round++)
    await pacer.each(K, 1, (k) => fitFactor(k, round >= ROUNDS / 4));
  return { expected, error };
}
