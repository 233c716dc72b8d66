import { largest, sum } from '../core/arrays.ts';
import { checkInteger, checkKeys } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { type DocumentQuery, type DocumentShares, hasEvidence, sharesOf } from './document-shares.ts';
import { wilson } from './statistics.ts';

/** One result of `typicalDocuments`. */
export interface TypicalDocument {
  /** Its position in the corpus, from 0. */
  readonly document: number;
  /** The topic's share of it. */
  readonly share: number;
  /** The tokens that this rests on. */
  readonly tokens: number;
}

/** One result of `similarDocuments`. */
export interface SimilarDocument {
  readonly document: number;
  /** From 0 to 1: the Bhattacharyya coefficient of the two documents' topic shares. */
  readonly similarity: number;
  /** The tokens that its shares rest on. */
  readonly tokens: number;
}

/** The options of `typicalDocuments` and `similarDocuments`. */
export interface RankOptions {
  /** 10 by default. */
  readonly count?: number;
  /** The corpus's `passages`, to list at most one passage of each text. */
  readonly passages?: Corpus['passages'];
  readonly signal?: AbortSignal;
}

/** The documents with the highest positive scores, of those whose shares rest on evidence. */
async function rank(
  model: DocumentShares,
  options: RankOptions,
  score: (d: number) => number,
): Promise<number[]> {
  checkKeys('A list of documents', options, ['count', 'passages', 'signal']);
  const count = checkInteger('count', options.count ?? 10, 0);
  const sources = options.passages?.sources;
  const scores = new Float64Array(model.docTopic.length / model.topics);
  await new Pacer(options.signal).each(scores.length, 1024, (start, end) => {
    for (let d = start; d < end; d++) if (hasEvidence(model, d)) scores[d] = score(d);
  });
  // The passages of a text are neighbours, so its best so far is carried along.
  for (let d = 1, best = 0; sources && d < scores.length; d++) {
    if (sources[d] !== sources[best]) best = d;
    else if (scores[d] > scores[best]) [scores[best], best] = [0, d];
    else scores[d] = 0;
  }
  return largest(scores, count).filter((d) => scores[d] > 0);
}

/**
 * A topic's most typical documents. They are ranked by a lower bound on its share, three standard errors
 * down, so that a few words that happen to be all of one topic do not come before a full text on it.
 *
 * @example
 * for (const { document, share } of await typicalDocuments(model, 0, { count: 3 }))
 *   console.log(corpus.ids[document], share);
 */
export async function typicalDocuments(
  model: DocumentShares,
  topic: number,
  options: RankOptions = {},
): Promise<TypicalDocument[]> {
  const { topics: K, docTopic, documentLengths } = model;
  checkInteger('topic', topic, 0, K - 1);
  const ranked = await rank(model, options, (d) => wilson(docTopic[d * K + topic], documentLengths[d], -3));
  return ranked.map((document) => ({
    document,
    share: docTopic[document * K + topic],
    tokens: documentLengths[document],
  }));
}

/** Whether these are just the shares that a text with no known word gets. */
function arePriorMean(shares: Float32Array, alpha?: Float32Array): boolean {
  const total = alpha ? sum(alpha) : 0;
  return shares.every(
    (share, k) => Math.abs(share - (total > 0 ? alpha![k] / total : 1 / shares.length)) < 1e-6,
  );
}

/**
 * The documents whose topics are nearest to a document's. There are none where its shares rest on no evidence.
 *
 * @example
 * const nearFirst = await similarDocuments(model, 0, { count: 3 });
 * const nearNew = await similarDocuments(model, await model.infer(['Jobs and wages are rising.']));
 */
export async function similarDocuments(
  model: DocumentShares,
  document: DocumentQuery,
  options: RankOptions = {},
): Promise<SimilarDocument[]> {
  const { topics: K, docTopic, documentLengths } = model;
  const { shares, isAnswer = !arePriorMean(shares, model.alpha) } = sharesOf(model, document);
  const roots = shares.map(Math.sqrt);
  const sources = options?.passages?.sources;
  const isInCorpus = typeof document === 'number';
  function similarity(d: number): number {
    let total = 0;
    for (let k = 0; k < K; k++) total += roots[k] * Math.sqrt(docTopic[d * K + k]);
    return Math.min(total, 1);
  }
  const isOwnText = (d: number) =>
    isInCorpus && (sources ? sources[d] === sources[document] : d === document);
  const ranked = await rank(model, options, (d) => (isAnswer && !isOwnText(d) ? similarity(d) : 0));
  return ranked.map((d) => ({ document: d, similarity: similarity(d), tokens: documentLengths[d] }));
}
