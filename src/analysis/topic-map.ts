import { indices, largest } from '../core/arrays.ts';
import { checkKeys } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import { createRandom } from '../core/random.ts';
import { topicDivergences } from './distances.ts';
import { dot, mean } from './statistics.ts';
import type { Topics } from './topic-words.ts';

export interface TopicMap {
  /** K: the coordinate along which topics differ most. */
  readonly x: number[];
  /** K. */
  readonly y: number[];
}

const MAX_BASIS = 100;

/** The part of `vector` outside an orthonormal basis, at length 1; undefined where only rounding is left. */
function orthonormal(vector: Float64Array, basis: readonly Float64Array[]): Float64Array | undefined {
  const rest = vector.slice();
  for (const other of [...basis, ...basis]) {
    const along = dot(rest, other);
    for (let i = 0; i < rest.length; i++) rest[i] -= along * other[i];
  }
  const length = Math.sqrt(dot(rest, rest));
  return length > 1e-9 * Math.sqrt(dot(vector, vector)) ? rest.map((value) => value / length) : undefined;
}

/**
 * Classical scaling to two axes. A full decomposition is cubic in K, so the eigenvectors are sought in a Krylov
 * space, grown from two vectors in case the eigenvalues are equal. Up to MAX_BASIS points that is the whole space.
 */
async function scale(distances: readonly Float64Array[], pacer: Pacer): Promise<number[][]> {
  const K = distances.length;
  const halfSquares = distances.map((row) => row.map((distance) => (distance * distance) / 2));
  const means = halfSquares.map(mean);
  const grand = mean(means);
  const gram = halfSquares.map((row, a) => row.map((value, b) => means[a] + means[b] - grand - value));

  const random = createRandom(0, 'topic map');
  const [basis, images]: Float64Array[][] = [[], []];
  await pacer.each(Math.min(K, MAX_BASIS), 1, (j) => {
    let vector = j < 2 ? undefined : orthonormal(images[j - 2], basis);
    while (!vector) vector = orthonormal(Float64Array.from(means, random), basis);
    basis.push(vector);
    images.push(Float64Array.from(gram, (row) => dot(row, vector)));
  });
  const { EigenvalueDecomposition } = await import('ml-matrix');
  const projected = basis.map((vector) => images.map((image) => dot(vector, image)));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(projected, {
    assumeSymmetric: true,
  });
  return largest(realEigenvalues, 2).map((e) => {
    const weights = eigenvectorMatrix.getColumn(e);
    const axis = indices(K).map((k) => basis.reduce((total, vector, j) => total + weights[j] * vector[k], 0));
    // An eigenvector's sign is arbitrary, so the farthest topic is put on the positive side.
    const sign = Math.sign(axis[largest(axis.map(Math.abs), 1)[0]]);
    return axis.map((value) => value * sign * Math.sqrt(Math.max(realEigenvalues[e], 0)));
  });
}

/** Places the topics in a plane as LDAvis does: classical scaling of their Jensen-Shannon divergences. */
export async function topicMap(
  model: Topics,
  options: { readonly signal?: AbortSignal } = {},
): Promise<TopicMap> {
  checkKeys('topicMap', options, ['signal']);
  const pacer = new Pacer(options.signal);
  const [x, y = [0]] = await scale(await topicDivergences(model, pacer), pacer);
  return { x, y };
}
