import { indices } from '../core/arrays.ts';
import type { Pacer } from '../core/pacer.ts';
import type { ModelData } from '../models/model-types.ts';
import { cosinesWith, type Signature, signatureOf } from '../models/signatures.ts';
import { mean } from './statistics.ts';
import { mapTopics, margins } from './topic-words.ts';

/** K signatures. */
export async function signatures(model: ModelData, pacer: Pacer): Promise<Signature[]> {
  const roots = (await margins(model, pacer)).frequencies.map(Math.sqrt);
  const excess = new Float32Array(roots.length);
  return mapTopics(model, pacer, (row) => {
    for (let w = 0; w < row.length; w++) excess[w] = roots[w] > 0 ? Math.sqrt(row[w]) - roots[w] : 0;
    return signatureOf(excess);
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
  const compare = cosinesWith(second);
  const cosines: Float64Array[] = [];
  await pacer.each(first.length, 1, (k) => cosines.push(compare(first[k])));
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
