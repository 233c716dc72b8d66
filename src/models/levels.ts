// A model's word counts as small whole numbers, in an order that says nothing of its documents.
import { indices } from '../core/arrays.ts';
import type { SparseCounts } from '../corpus/counts.ts';
import type { ModelData } from './model-types.ts';

/** These set a compact model's size against its accuracy; bench/ship.ts measures both. */
const COARSENESS = 0.025;
/** A count below this level is pruned. It is under 1, so that a count which was rounded to 1 stays. */
const LEAST_LEVEL = 0.95;

/**
 * The word ids in the order of their spellings. A vocabulary's own order lists its rare words as they first occurred,
 * which would give away stretches of the training texts.
 */
export function alphabetical(vocabulary: readonly string[]): number[] {
  return indices(vocabulary.length).toSorted((a, b) => (vocabulary[a] < vocabulary[b] ? -1 : 1));
}

/**
 * Levels are evenly spaced in the square root of a count with its prior. Rounding then costs each entry about the same
 * likelihood, and large counts stay nearly exact. The step grows with a word's mean count, so that a larger corpus does
 * not make a needlessly exact file.
 */
export function levelStep({ training, vocabulary }: Pick<ModelData, 'training' | 'vocabulary'>): number {
  return COARSENESS * Math.sqrt(training.tokens / vocabulary.length) || 1;
}

/**
 * A sparse row for each of these words, whose `words` are topics and whose `counts` are levels. A compact model gives the
 * same as the model that it was made from.
 */
export function toLevels(model: ModelData, words: readonly number[]): SparseCounts {
  const { topics: K, wordCounts, eta } = model;
  const step = levelStep(model);
  const offsets = new Uint32Array(words.length + 1);
  const topics: number[] = [];
  const levels: number[] = [];
  words.forEach((w, row) => {
    const base = Math.sqrt(eta[w]);
    for (let k = 0; k < K; k++) {
      const level = (Math.sqrt(wordCounts[w * K + k] + eta[w]) - base) / step;
      if (level < LEAST_LEVEL) continue;
      topics.push(k);
      levels.push(Math.round(level));
    }
    offsets[row + 1] = topics.length;
  });
  return { offsets, words: Uint32Array.from(topics), counts: Float32Array.from(levels) };
}

/** V x K counts. */
export function fromLevels(
  { offsets, words: topics, counts: levels }: SparseCounts,
  K: number,
  step: number,
  eta: Float32Array,
): Float32Array {
  const counts = new Float32Array(eta.length * K);
  eta.forEach((prior, w) => {
    for (let i = offsets[w]; i < offsets[w + 1]; i++) {
      const rise = levels[i] * step;
      counts[w * K + topics[i]] = rise * (rise + 2 * Math.sqrt(prior));
    }
  });
  return counts;
}
