import { largest, sum } from '../core/arrays.ts';
import { checkInteger, checkKeys, checkNumber } from '../core/checks.ts';
import { addColumns } from './estimates.ts';
import type { Model, ModelData } from './model-types.ts';

/** V: each word's probability in the corpus, as the model has it. */
function wordProbabilities({ topicWord, vocabulary }: ModelData, sizes: Float32Array): Float64Array {
  const V = vocabulary.length;
  const marginal = new Float64Array(V);
  sizes.forEach((size, k) => {
    for (let w = 0; w < V; w++) marginal[w] += size * topicWord[k * V + w];
  });
  return marginal;
}

/** `inferrer` makes the model's `infer` from the K column sums of its word counts. */
export function withMethods<Infer>(
  data: ModelData,
  inferrer: (totals: Float64Array) => Infer,
): Omit<Model, 'infer'> & { readonly infer: Infer } {
  const { topics, vocabulary, topicWord } = data;
  const totals = addColumns(new Float64Array(topics), data.wordCounts);
  const tokens = sum(totals);
  const topicSizes = Float32Array.from(totals, (total) => total / tokens);
  let marginal: Float64Array | undefined;

  return {
    ...data,
    topicSizes,
    topWords(topic, options = {}) {
      checkKeys('topWords', options, ['count', 'relevance']);
      checkInteger('topic', topic, 0, topics - 1);
      const count = checkInteger('count', options.count ?? 10, 0);
      const relevance = checkNumber('relevance', options.relevance ?? 1, 0, 1);
      const weights = topicWord.subarray(topic * vocabulary.length, (topic + 1) * vocabulary.length);
      let scores = weights;
      if (relevance < 1) {
        const overall = (marginal ??= wordProbabilities(data, topicSizes));
        scores = weights.map((weight, w) => weight && weight / overall[w] ** (1 - relevance));
      }
      return largest(scores, count).map((w) => ({ word: vocabulary[w], weight: weights[w] }));
    },
    infer: inferrer(totals),
  };
}
