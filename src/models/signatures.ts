import { largest } from '../core/arrays.ts';

/**
 * The words that most set a topic apart from its corpus, as a sparse vector of length 1. A word weighs
 * sqrt(p) - sqrt(f), for its probability p in the topic and f in the corpus. Plain probabilities would not do: topics
 * that have learned nothing all share the corpus's common words, and so recur.
 */
export interface Signature {
  readonly words: readonly number[];
  readonly weights: readonly number[];
}

const WORDS = 50;

/** `excess` holds sqrt(p) - sqrt(f) for every word, or for the words that `ids` lists. */
export function signatureOf(excess: ArrayLike<number>, ids?: readonly number[]): Signature {
  const places = largest(excess, WORDS).filter((i) => excess[i] > 0);
  const length = Math.hypot(...places.map((i) => excess[i]));
  return { words: places.map((i) => ids?.[i] ?? i), weights: places.map((i) => excess[i] / length) };
}

/** A function that gives a signature's cosine with each of these. */
export function cosinesWith(others: readonly Signature[]): (signature: Signature) => Float64Array {
  const topicsByWord = new Map<number, { topic: number; weight: number }[]>();
  others.forEach(({ words, weights }, topic) =>
    words.forEach((w, i) =>
      (topicsByWord.get(w) ?? topicsByWord.set(w, []).get(w)!).push({ topic, weight: weights[i] }),
    ),
  );
  return ({ words, weights }) => {
    const cosines = new Float64Array(others.length);
    words.forEach((w, i) => {
      for (const { topic, weight } of topicsByWord.get(w) ?? []) cosines[topic] += weights[i] * weight;
    });
    return cosines;
  };
}
