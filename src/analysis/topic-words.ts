import { largest, sum } from '../core/arrays.ts';
import { checkKeys } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import type { ModelData } from '../models/model-types.ts';
import { mean } from './statistics.ts';

/** The fields of a model that define its topics. */
export type Topics = Pick<ModelData, 'topics' | 'vocabulary' | 'topicWord' | 'text'>;

/** Maps each topic's word probabilities to a result, pausing between topics when due. */
export async function mapTopics<T>(
  model: Topics,
  pacer: Pacer,
  map: (row: Float32Array, k: number) => T,
): Promise<T[]> {
  const V = model.vocabulary.length;
  const results: T[] = [];
  await pacer.each(model.topics, 1, (k) =>
    results.push(map(model.topicWord.subarray(k * V, (k + 1) * V), k)),
  );
  return results;
}

/** The shares of the training tokens that each topic (`sizes`, K) and each word (`frequencies`, V) has. */
export async function margins({ topics: K, vocabulary, wordCounts }: ModelData, pacer: Pacer) {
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

/** What `describeTopics` says of one topic. */
export interface TopicDescription {
  /** Its share of the training tokens. */
  readonly size: number;
  /** From 0 to 1: P(word | topic) over its sum for all topics, averaged over the topic's top ten words. */
  readonly exclusivity: number;
  /** From 0 to 1: the Jensen-Shannon divergence, in bits, from the corpus's words. Near 0 it is mere background. */
  readonly corpusDistance: number;
}

/**
 * Each topic's size, exclusivity and distance from the corpus's own word frequencies.
 *
 * @example
 * console.table(await describeTopics(model));
 */
export async function describeTopics(
  model: ModelData,
  options: { readonly signal?: AbortSignal } = {},
): Promise<TopicDescription[]> {
  checkKeys('describeTopics', options, ['signal']);
  const pacer = new Pacer(options.signal);
  const { sizes, frequencies } = await margins(model, pacer);
  const totals = new Float64Array(frequencies.length);
  await mapTopics(model, pacer, (row) => {
    for (let w = 0; w < row.length; w++) totals[w] += row[w];
  });
  return mapTopics(model, pacer, (row, k) => {
    let divergence = 0;
    for (let w = 0; w < row.length; w++) divergence += divergenceTerm(row[w], frequencies[w]);
    const top = largest(row, 10).filter((w) => row[w] > 0);
    return {
      size: sizes[k],
      exclusivity: mean(top.map((w) => row[w] / totals[w])),
      corpusDistance: Math.max(divergence / Math.LN2, 0),
    };
  });
}
