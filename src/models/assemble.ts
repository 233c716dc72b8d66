import { indices, largest, sum } from '../core/arrays.ts';
import type { Pacer } from '../core/pacer.ts';
import { addColumns, reorderColumns, topicWordFiller, toShares } from './estimates.ts';
import type { ModelData } from './model-types.ts';
import { checkFinite } from './passes.ts';
import type { Priors } from '../engine/workspace.ts';

/** Expected counts as a fit leaves them. Assembling takes over both arrays. */
export interface Fitted {
  /** V x K. */
  readonly wordCounts: Float32Array;
  /** D x K. */
  readonly documentCounts: Float32Array;
  readonly priors: Priors;
}

export type Estimates = Pick<ModelData, 'topics' | 'wordCounts' | 'topicWord' | 'docTopic' | 'alpha' | 'eta'>;

const ROWS = 64;

/**
 * A model's tables from a fit's counts. The first `pinned` topics keep their numbers and the rest follow, largest
 * first; topic k is the fit's order[k].
 */
export async function assemble(
  fitted: Fitted,
  pinned: number,
  pacer: Pacer,
): Promise<{ estimates: Estimates; order: number[] }> {
  const { wordCounts, documentCounts, priors } = fitted;
  const [K, V] = [priors.alpha.length, priors.eta.length];
  const sizes = new Float64Array(K);
  await pacer.each(V, ROWS, (start, end) => addColumns(sizes, wordCounts, start, end));
  checkFinite(sum(sizes));
  const order = [...indices(pinned), ...largest(sizes, K).filter((k) => k >= pinned)];
  const alpha = Float32Array.from(order, (k) => priors.alpha[k]);

  const topicWord = new Float32Array(K * V);
  const fill = topicWordFiller(
    topicWord,
    wordCounts,
    Float64Array.from(order, (k) => sizes[k]),
    priors,
  );
  await pacer.each(V, ROWS, (start, end) => {
    reorderColumns(wordCounts, order, start, end);
    fill(start, end);
  });
  await pacer.each(documentCounts.length / K, ROWS, (start, end) => {
    reorderColumns(documentCounts, order, start, end);
    toShares(documentCounts, alpha, start, end);
  });
  return {
    estimates: { topics: K, wordCounts, topicWord, docTopic: documentCounts, alpha, eta: priors.eta },
    order,
  };
}

const SAME_COSINE = 0.98;

/** A note on the first two topics that are nearly the same, if any are. */
export async function duplicateTopicWarning(
  { topics: K, topicWord, eta }: Estimates,
  pacer: Pacer,
): Promise<string[]> {
  const V = eta.length;
  const rows: { values: Float32Array; scale: number; peaks: number[] }[] = [];
  // For unit vectors the squared distance is 2 - 2 cos, and a few peaks rule out nearly every pair.
  const isNear = (a: (typeof rows)[0], b: (typeof rows)[0], words: Iterable<number>) => {
    let distance = 0;
    for (const w of words) {
      distance += (a.values[w] * a.scale - b.values[w] * b.scale) ** 2;
      if (distance > 2 - 2 * SAME_COSINE) return false;
    }
    return true;
  };
  for (let k = 0; k < K; k++) {
    const values = topicWord.subarray(k * V, (k + 1) * V);
    let squares = 0;
    for (let w = 0; w < V; w++) squares += values[w] * values[w];
    const row = { values, scale: squares ** -0.5, peaks: largest(values, 8) };
    const twin = rows.findIndex(
      (other) => isNear(row, other, row.peaks) && isNear(row, other, values.keys()),
    );
    if (twin >= 0)
      return [`Topics ${twin} and ${k} are nearly the same. Ask for fewer topics, or give more text.`];
    rows.push(row);
    if (pacer.due) await pacer.pause();
  }
  return [];
}
