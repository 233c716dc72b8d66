import { indices, largest } from '../core/arrays.ts';
import type { Pacer } from '../core/pacer.ts';
import type { ModelData } from '../models/model-types.ts';
import { mean } from './statistics.ts';
import { mapTopics, margins } from './topic-words.ts';

/** The words that most set a topic apart from its corpus, as a sparse vector of length 1. */
export interface Signature {
  readonly words: readonly number[];
  readonly weights: readonly number[];
}

const WORDS = 50;

/**
 * K signatures. A word weighs sqrt(p) - sqrt(f), for its probability p in the topic and f in the corpus. Plain
 * probabilities would not do: topics that have learned nothing all share the corpus's common words, and so recur.
 */
export async function signatures(model: ModelData, pacer: Pacer): Promise<Signature[]> {
  const roots = (await margins(model, pacer)).frequencies.map(Math.sqrt);
  const excess = new Float32Array(roots.length);
  return mapTopics(model, pacer, (row) => {
    for (let w = 0; w < row.length; w++) excess[w] = roots[w] > 0 ? Math.sqrt(row[w]) - roots[w] : 0;
    const words = largest(excess, WORDS).filter((w) => excess[w] > 0);
    const length = Math.hypot(...words.map((w) => excess[w]));
    return { words, weights: words.map((w) => excess[w] / length) };
  });
}

/**
 * Pairs the topics of two fits one to one, so that the sum of their signatures' cosines is greatest. Returns, for
 * each fit, every topic's similarity to its matched topic.
 */
export async function matchTopics(
  first: readonly Signature[],
  second: readonly Signature[],
  pacer: Pacer,
): Promise<[number[], number[]]> {
  const topicsByWord = new Map<number, { topic: number; weight: number }[]>();
  second.forEach(({ words, weights }, topic) =>
    words.forEach((w, i) =>
      (topicsByWord.get(w) ?? topicsByWord.set(w, []).get(w)!).push({ topic, weight: weights[i] }),
    ),
  );
  const cosines = first.map(() => new Float64Array(second.length));
  await pacer.each(first.length, 1, (k) =>
    first[k].words.forEach((w, i) => {
      for (const { topic, weight } of topicsByWord.get(w) ?? [])
        cosines[k][topic] += first[k].weights[i] * weight;
    }),
  );
  const { linearSumAssignment } = await import('linear-sum-assignment');
  const { rowAssignments, columnAssignments } = linearSumAssignment(cosines, { maximaze: true });
  return [
    indices(first.length).map((k) => Math.min(cosines[k][rowAssignments[k]], 1)),
    indices(second.length).map((k) => Math.min(cosines[columnAssignments[k]][k], 1)),
  ];
}

/** K: each topic's mean cosine over its matches with several other fits. */
export function meanScores(matches: readonly (readonly number[])[]): number[] {
  return matches[0].map((_, k) => mean(matches.map((match) => match[k])));
}

/** fits x K: every topic's mean similarity to its matched topics in the other fits. */
export async function matchAll(fits: readonly Signature[][], pacer: Pacer): Promise<number[][]> {
  const matches = fits.map((): number[][] => []);
  for (let a = 0; a < fits.length; a++) {
    for (let b = 0; b < a; b++) {
      const [forA, forB] = await matchTopics(fits[a], fits[b], pacer);
      matches[a].push(forA);
      matches[b].push(forB);
    }
  }
  return matches.map(meanScores);
}
