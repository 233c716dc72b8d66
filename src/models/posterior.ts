import { largest, sum } from '../core/arrays.ts';
import { checkInteger, checkKeys, checkNumber, invalidOption } from '../core/checks.ts';
import type { Model, ModelData } from './model-types.ts';

export interface Interval {
  readonly mean: number;
  readonly lower: number;
  readonly upper: number;
}

export interface PosteriorOptions {
  /** The probability that an interval holds; 0.95 by default. */
  readonly level?: number;
}

export interface TopicPosterior {
  /** V: the Dirichlet over the topic's words. */
  readonly parameters: Float32Array;
  /** The top words, with a credible interval for each one's probability. */
  readonly words: readonly (Interval & { readonly word: string })[];
}

export interface DocumentPosterior {
  /** K: the Dirichlet over the document's topics. */
  readonly parameters: Float32Array;
  /** K: a credible interval for each topic's share. */
  readonly topics: readonly Interval[];
}

/** Equal-tailed intervals of a Dirichlet's marginals, which are beta distributions. */
async function intervals(
  parameters: Float32Array,
  entries: Iterable<number>,
  level = 0.95,
): Promise<Interval[]> {
  const tail = (1 - checkNumber('level', level, 0.01, 0.9999)) / 2;
  const { default: quantile } = await import('@stdlib/stats-base-dists-beta-quantile');
  const total = sum(parameters);
  return Array.from(entries, (i) => {
    const [a, b] = [parameters[i], total - parameters[i]];
    const at = (p: number) => (b > 0 ? quantile(p, a, b) : 1);
    return { mean: a / total, lower: at(tail), upper: at(1 - tail) };
  });
}

/** The Dirichlet posterior of a topic, given the expected counts. PLSA has no prior, and so none. */
export async function topicPosterior(
  model: ModelData,
  topic: number,
  options: PosteriorOptions & { readonly count?: number } = {},
): Promise<TopicPosterior> {
  checkKeys('topicPosterior', options, ['level', 'count']);
  if (model.kind === 'plsa') throw invalidOption('For a posterior, the model', 'LDA or RATM', model.kind);
  checkInteger('topic', topic, 0, model.topics - 1);
  const parameters = model.eta.map((eta, w) => eta + model.wordCounts[w * model.topics + topic]);
  const top = largest(parameters, checkInteger('count', options.count ?? 10, 0));
  const bounds = await intervals(parameters, top, options.level);
  return { parameters, words: top.map((w, i) => ({ word: model.vocabulary[w], ...bounds[i] })) };
}

/** The Dirichlet posterior of a training document's topics under LDA, given the expected counts. */
export async function documentPosterior(
  model: ModelData,
  document: number,
  options: PosteriorOptions = {},
): Promise<DocumentPosterior> {
  checkKeys('documentPosterior', options, ['level']);
  if (model.kind !== 'lda') throw invalidOption("For a document's posterior, the model", 'LDA', model.kind);
  checkInteger('document', document, 0, model.documentLengths.length - 1);
  const [K, total] = [model.topics, model.documentLengths[document] + sum(model.alpha)];
  const parameters = model.docTopic.slice(document * K, (document + 1) * K).map((share) => share * total);
  return { parameters, topics: await intervals(parameters, parameters.keys(), options.level) };
}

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

export function plsaFactors({
  kind,
  topics: K,
  topicSizes: S,
  topicWord,
  docTopic,
  documentLengths,
  vocabulary,
}: Model): PlsaFactors {
  if (kind !== 'plsa') throw invalidOption('For its factors, the model', 'PLSA', kind);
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
