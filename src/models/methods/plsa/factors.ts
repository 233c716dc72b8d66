import { sum } from '../../../core/arrays.ts';
import { invalidOption } from '../../../core/checks.ts';
import type { Model } from '../../model-types.ts';

/** PLSA's two parameterisations. P(d, w) = U diag(S) V', as LSA factors the counts. */
export interface PlsaFactors {
  /** K: P(z), which is S. */
  readonly topic: Float32Array;
  /** K x V: P(w | z). */
  readonly wordGivenTopic: Float32Array;
  /** K x D: P(d | z). */
  readonly documentGivenTopic: Float32Array;
  /** D x K: P(z | d). */
  readonly topicGivenDocument: Float32Array;
  /** D x K: P(d | z), transposed. */
  readonly U: Float32Array;
  /** K. */
  readonly S: Float32Array;
  /** V x K: P(w | z), transposed. */
  readonly V: Float32Array;
}

function transposed(table: Float32Array, columns: number): Float32Array {
  const rows = table.length / columns;
  return table.map((_, i) => table[(i % rows) * columns + Math.floor(i / rows)]);
}

/** K: P(z), as the sum of P(d) P(z | d). Smoothing P(z | d) makes it more even than the topics' shares of the tokens. */
function topicProbabilities({
  topics: K,
  topicSizes,
  docTopic,
  documentLengths,
  training,
}: Model): Float32Array {
  if (!training.settings.smoothing) return topicSizes;
  const sums = new Float64Array(K);
  docTopic.forEach((share, i) => (sums[i % K] += share * documentLengths[Math.floor(i / K)]));
  const total = sum(sums);
  return total > 0 ? Float32Array.from(sums, (value) => value / total) : topicSizes;
}

/**
 * A PLSA model's probabilities in both of Hofmann's forms, and as the three factors of LSA.
 *
 * @example
 * const { U, S, V } = plsaFactors(await fitPlsa(corpus, { topics: 5, starts: 1 }));
 */
export function plsaFactors(model: Model): PlsaFactors {
  const { kind, topics: K, topicWord, docTopic, documentLengths, vocabulary } = model;
  if (kind !== 'plsa') throw invalidOption('For its factors, the model', 'PLSA', kind);
  const S = topicProbabilities(model);
  const tokens = sum(documentLengths);
  // Bayes's rule, with P(d) the document's share of the tokens.
  const U = docTopic.map(
    (share, i) => S[i % K] && (share * documentLengths[Math.floor(i / K)]) / tokens / S[i % K],
  );
  const V = transposed(topicWord, vocabulary.length);
  return {
    topic: S,
    wordGivenTopic: topicWord,
    documentGivenTopic: transposed(U, K),
    topicGivenDocument: docTopic,
    U,
    S,
    V,
  };
}
