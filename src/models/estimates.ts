import { sum } from '../core/arrays.ts';
import { invalidOption } from '../core/checks.ts';
import type { ModelData } from './model-types.ts';
import { MODEL } from './options.ts';
import type { Priors } from '../engine/workspace.ts';

export function checkModel(name: string, model: ModelData): void {
  if (!MODEL.accepts(model as unknown)) throw invalidOption(name, MODEL.expected, model);
}

/** K: the sums of a rows x K table's columns, over rows start..end, added to `sums`. */
export function addColumns(
  sums: Float64Array,
  table: Float32Array,
  start = 0,
  end = table.length / sums.length,
): Float64Array {
  const K = sums.length;
  let at = start * K;
  // Four rows at a time, since loading and storing a sum costs more than adding to it.
  for (; at + 4 * K <= end * K; at += 4 * K) {
    for (let k = 0, i = at; k < K; k++, i++)
      sums[k] = sums[k] + table[i] + table[i + K] + table[i + 2 * K] + table[i + 3 * K];
  }
  for (; at < end * K; at += K) for (let k = 0; k < K; k++) sums[k] += table[at + k];
  return sums;
}

/** Reorders the columns of rows start..end in place: column k becomes what column order[k] was. */
export function reorderColumns(
  table: Float32Array,
  order: readonly number[],
  start: number,
  end: number,
): void {
  const K = order.length;
  const row = new Float32Array(K);
  for (let r = start; r < end; r++) {
    for (let k = 0; k < K; k++) row[k] = table[r * K + order[k]];
    table.set(row, r * K);
  }
}

/** Turns rows start..end of D x K counts into posterior means, in place. An empty row without a prior is even. */
export function toShares(table: Float32Array, alpha: Float32Array, start: number, end: number): void {
  const K = alpha.length;
  for (let at = start * K; at < end * K; at += K) {
    let total = 0;
    for (let k = 0; k < K; k++) total += table[at + k] + alpha[k];
    const scale = 1 / total;
    for (let k = 0; k < K; k++) table[at + k] = total > 0 ? (table[at + k] + alpha[k]) * scale : 1 / K;
  }
}

/** Returns a function that fills words start..end of K x V posterior means, from V x K counts and their sums. */
export function topicWordFiller(
  topicWord: Float32Array,
  wordCounts: Float32Array,
  sizes: Float64Array,
  { eta }: Priors,
) {
  const [K, V, etaTotal] = [sizes.length, eta.length, sum(eta)];
  return (start: number, end: number): void => {
    for (let k = 0; k < K; k++) {
      const scale = 1 / (sizes[k] + etaTotal);
      if (scale === Infinity) topicWord.fill(1 / V, k * V + start, k * V + end);
      else for (let w = start; w < end; w++) topicWord[k * V + w] = (wordCounts[w * K + k] + eta[w]) * scale;
    }
  };
}
