import { EigenvalueDecomposition } from 'ml-matrix';
import { indices, largest, sum } from '../core/arrays.ts';
import { checkKeys } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import { createRandom } from '../core/random.ts';
import { dot, mean } from './statistics.ts';
import { divergenceTerm, type Topics } from './topic-words.ts';

/** The budget of terms to compute one by one. A model that needs fewer gets exact divergences. */
const TERMS = 2e7;
const BLOCK = 64;

/** Leaves in `peaks` the positions of at most `limit` of the largest values, rising, and returns their number. */
function findPeaks(values: Float32Array, total: number, limit: number, peaks: Uint32Array): number {
  let count = values.length;
  for (let k = 0; k < count; k++) peaks[k] = k;
  for (let cutoff = total / values.length / 8; count > limit; cutoff *= 2) {
    let kept = 0;
    for (let i = 0; i < count; i++) if (values[peaks[i]] > cutoff) peaks[kept++] = peaks[i];
    count = kept;
  }
  return count;
}

/**
 * K x K Jensen-Shannon divergences, in nats. All K² V terms would take minutes at K = 1000, but a word matters in
 * only a few topics, its peaks. Its other probabilities are taken as their mean, so a pair with one peak has a term
 * that depends on that topic alone, and only pairs of peaks are visited. How far a topic lies above or below
 * those means, over all words, makes one last term.
 */
export async function topicDivergences(model: Topics, pacer: Pacer, terms = TERMS): Promise<Float64Array[]> {
  const { topics: K, topicWord } = model;
  const V = model.vocabulary.length;
  const divergences = indices(K).map(() => new Float64Array(K));
  const [alone, rest, restExpected, own, entropy] = indices(5).map(() => new Float64Array(K));
  const peaks = new Uint32Array(K);
  let background = 0;

  function addWord(values: Float32Array): void {
    const total = sum(values);
    // The words' shares sum to 1, so the pairs of peaks number at most `terms` by each of the two allowances.
    const count = findPeaks(values, total, Math.sqrt(2 * terms * Math.max(total / K, 1 / V)), peaks);
    let inPeaks = 0;
    for (let i = 0; i < count; i++) inPeaks += values[peaks[i]];
    const level = count < K ? Math.max(total - inPeaks, 0) / (K - count) : 0;
    background += level;
    for (let i = 0; i < count; i++) {
      const [p, row] = [values[peaks[i]], divergences[peaks[i]]];
      own[i] = divergenceTerm(p, level);
      entropy[i] = p > 0 ? (p * Math.log(p)) / 2 : 0;
      alone[peaks[i]] += own[i];
      rest[peaks[i]] -= p;
      restExpected[peaks[i]] -= level;
      for (let j = 0; j < i; j++) {
        const middle = (p + values[peaks[j]]) / 2;
        if (middle > 0) row[peaks[j]] += entropy[i] + entropy[j] - middle * Math.log(middle);
        row[peaks[j]] -= own[i] + own[j];
      }
    }
  }

  const block = new Float32Array(BLOCK * K);
  for (let start = 0; start < V; start += BLOCK) {
    const width = Math.min(BLOCK, V - start);
    for (let k = 0; k < K; k++) {
      let total = 0;
      for (let i = 0; i < width; i++) total += block[i * K + k] = topicWord[k * V + start + i];
      rest[k] += total;
    }
    await pacer.each(width, 1, (i) => addWord(block.subarray(i * K, (i + 1) * K)));
  }

  const lumps = rest.map((mass, k) => {
    const expected = background + restExpected[k];
    return expected > 1e-9 ? (Math.max(mass, 0) * background) / expected : background;
  });
  await pacer.each(K, 16, (start, end) => {
    for (let a = start; a < end; a++) {
      for (let b = 0; b < a; b++) {
        const total = divergences[a][b] + alone[a] + alone[b] + divergenceTerm(lumps[a], lumps[b]);
        divergences[a][b] = divergences[b][a] = Math.min(Math.max(total, 0), Math.LN2);
      }
    }
  });
  return divergences;
}

/** Each topic's place in a plane, where like topics lie close. */
export interface TopicMap {
  /** K: the coordinate along which topics differ most. */
  readonly x: number[];
  /** K. */
  readonly y: number[];
}

const MAX_BASIS = 100;

/** Gram-Schmidt, run twice for accuracy: `vector` made orthonormal to a basis, or undefined if it lies in its span. */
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
async function classicalScaling(distances: readonly Float64Array[], pacer: Pacer): Promise<number[][]> {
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

/**
 * Places the topics in a plane as LDAvis does: classical scaling of their Jensen-Shannon divergences.
 *
 * @example
 * const { x, y } = await topicMap(model);
 */
export async function topicMap(
  model: Topics,
  options: { readonly signal?: AbortSignal } = {},
): Promise<TopicMap> {
  checkKeys('topicMap', options, ['signal']);
  const pacer = new Pacer(options.signal);
  const [x, y = [0]] = await classicalScaling(await topicDivergences(model, pacer), pacer);
  return { x, y };
}
