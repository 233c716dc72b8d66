import { largest, sum } from '../core/arrays.ts';
import type { Pacer } from '../core/pacer.ts';
import type { ModelData } from '../models/model-types.ts';

/** The part of a model that says what its topics are. */
export type Topics = Pick<ModelData, 'topics' | 'vocabulary' | 'topicWord' | 'text'>;

/** V: topic k's word probabilities, sharing memory with the model. */
export function topicRow({ topicWord, vocabulary }: Topics, k: number): Float32Array {
  return topicWord.subarray(k * vocabulary.length, (k + 1) * vocabulary.length);
}

/** Maps each topic's word probabilities to a result, pausing between topics when due. */
export async function mapTopics<T>(
  model: Topics,
  pacer: Pacer,
  map: (row: Float32Array, k: number) => T,
): Promise<T[]> {
  const results: T[] = [];
  await pacer.each(model.topics, 1, (k) => results.push(map(topicRow(model, k), k)));
  return results;
}

/** The ids of each topic's most probable words. */
export function topWordIds(model: Topics, count: number, pacer: Pacer): Promise<number[][]> {
  return mapTopics(model, pacer, (row) => largest(row, count));
}

export interface Margins {
  /** K: each topic's share of the training tokens. */
  readonly sizes: Float64Array;
  /** V: each word's share of them. */
  readonly frequencies: Float64Array;
}

export async function margins(
  { topics: K, vocabulary, wordCounts }: ModelData,
  pacer: Pacer,
): Promise<Margins> {
  const [sizes, frequencies] = [new Float64Array(K), new Float64Array(vocabulary.length)];
  await pacer.each(vocabulary.length, 256, (start, end) => {
    for (let w = start; w < end; w++) {
      let total = 0;
      for (let k = 0; k < K; k++) {
        sizes[k] += wordCounts[w * K + k];
        total += wordCounts[w * K + k];
      }
      frequencies[w] = total;
    }
  });
  const tokens = sum(sizes);
  return { sizes: sizes.map((n) => n / tokens), frequencies: frequencies.map((n) => n / tokens) };
}

/** One word's part of the Jensen-Shannon divergence, in nats, between distributions that give it p and q. */
export function divergenceTerm(p: number, q: number): number {
  const middle = (p + q) / 2;
  return ((p > 0 ? p * Math.log(p / middle) : 0) + (q > 0 ? q * Math.log(q / middle) : 0)) / 2;
}
