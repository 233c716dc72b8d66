import { largest, sum } from '../core/arrays.ts';
import { checkInteger, checkKeys, checkNumber, invalidOption } from '../core/checks.ts';
import { type Evidence, evidenceOf } from './evidence.ts';
import type { ModelData } from './model-types.ts';
import { hasPriors, methodOf } from './registry.ts';

/** A posterior mean, with the ends of its credible interval. */
export interface Interval {
  readonly mean: number;
  readonly lower: number;
  readonly upper: number;
}

/** The options of `topicPosterior` and `documentPosterior`. */
export interface PosteriorOptions {
  /** The probability that an interval holds; 0.95 by default. */
  readonly level?: number;
}

/** What `topicPosterior` gives. */
export interface TopicPosterior {
  /** V: the Dirichlet over the topic's words. */
  readonly parameters: Float32Array;
  /** The top words, with a credible interval for each one's probability. */
  readonly words: readonly (Interval & { readonly word: string })[];
}

/** What `documentPosterior` gives. */
export interface DocumentPosterior {
  /** K: the Dirichlet over the document's topics. */
  readonly parameters: Float32Array;
  /** K: a credible interval for each topic's share. */
  readonly topics: readonly Interval[];
  /** The tokens that it rests on. Without any the status is 'empty', and the posterior is the prior. */
  readonly tokens: number;
  readonly status: Evidence;
}

/** Equal-tailed intervals of a Dirichlet's marginals, which are beta distributions. */
async function intervals(
  parameters: Float32Array,
  entries: Iterable<number>,
  level = 0.95,
): Promise<Interval[]> {
  const tail = (1 - checkNumber('level', level, 0.01, 0.9999)) / 2;
  const { betaQuantile: quantile } = await import('../core/distributions.ts');
  const total = sum(parameters);
  return Array.from(entries, (i) => {
    const [a, b] = [parameters[i], total - parameters[i]];
    const at = (p: number) => (b > 0 ? quantile(p, a, b) : 1);
    return { mean: a / total, lower: at(tail), upper: at(1 - tail) };
  });
}

/**
 * The Dirichlet posterior of a topic, given the expected counts. PLSA has no prior, and so none.
 *
 * @example
 * const { words } = await topicPosterior(model, 0, { level: 0.9 }); // [{ word, mean, lower, upper }, ...]
 */
export async function topicPosterior(
  model: ModelData,
  topic: number,
  options: PosteriorOptions & { readonly count?: number } = {},
): Promise<TopicPosterior> {
  checkKeys('topicPosterior', options, ['level', 'count']);
  if (!hasPriors(methodOf(model)))
    throw invalidOption('For a posterior, the model', 'one with priors, such as LDA', model.kind);
  checkInteger('topic', topic, 0, model.topics - 1);
  const parameters = model.eta.map((eta, w) => eta + model.wordCounts[w * model.topics + topic]);
  const top = largest(parameters, checkInteger('count', options.count ?? 10, 0));
  const bounds = await intervals(parameters, top, options.level);
  return { parameters, words: top.map((w, i) => ({ word: model.vocabulary[w], ...bounds[i] })) };
}

/**
 * The Dirichlet posterior of a training document's topics under LDA, given the expected counts.
 *
 * @example
 * const { topics } = await documentPosterior(model, 0); // [{ mean, lower, upper }, ...]
 */
export async function documentPosterior(
  model: ModelData,
  document: number,
  options: PosteriorOptions = {},
): Promise<DocumentPosterior> {
  checkKeys('documentPosterior', options, ['level']);
  if (!hasPriors(methodOf(model)) || methodOf(model).sentences)
    throw invalidOption("For a document's posterior, the model", 'LDA', model.kind);
  checkInteger('document', document, 0, model.documentLengths.length - 1);
  const tokens = model.documentLengths[document];
  const [K, total] = [model.topics, tokens + sum(model.alpha)];
  const parameters = model.docTopic.slice(document * K, (document + 1) * K).map((share) => share * total);
  const topics = await intervals(parameters, parameters.keys(), options.level);
  return { parameters, topics, tokens, status: evidenceOf(tokens) };
}
