import { largest } from '../core/arrays.ts';
import { checkInteger, checkKeys, invalidOption } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { ModelData } from '../models/model-types.ts';
import { wilson } from './statistics.ts';

/** D documents' topic shares and lengths: a model's own, or an inference's `docTopic` and `knownTokens`. */
export type DocumentShares = Pick<ModelData, 'topics' | 'docTopic' | 'documentLengths'>;

export interface TypicalDocument {
  /** Its position in the corpus, from 0. */
  readonly document: number;
  /** The topic's share of it. */
  readonly share: number;
}

export interface SimilarDocument {
  readonly document: number;
  /** From 0 to 1: the Bhattacharyya coefficient of the two documents' topic shares. */
  readonly similarity: number;
}

export interface RankOptions {
  /** 10 by default. */
  readonly count?: number;
  /** The corpus's `passages`, to list at most one passage of each text. */
  readonly passages?: Corpus['passages'];
  readonly signal?: AbortSignal;
}

/** The documents with the highest positive scores. */
async function rank(
  { topics, docTopic, documentLengths }: DocumentShares,
  options: RankOptions,
  score: (d: number) => number,
): Promise<number[]> {
  checkKeys('A list of documents', options, ['count', 'passages', 'signal']);
  const count = checkInteger('count', options.count ?? 10, 0);
  const sources = options.passages?.sources;
  const scores = new Float64Array(docTopic.length / topics);
  await new Pacer(options.signal).each(scores.length, 1024, (start, end) => {
    for (let d = start; d < end; d++) if (documentLengths[d] > 0) scores[d] = score(d);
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
 */
export async function typicalDocuments(
  model: DocumentShares,
  topic: number,
  options: RankOptions = {},
): Promise<TypicalDocument[]> {
  const { topics: K, docTopic, documentLengths } = model;
  checkInteger('topic', topic, 0, K - 1);
  const ranked = await rank(model, options, (d) => wilson(docTopic[d * K + topic], documentLengths[d], -3));
  return ranked.map((document) => ({ document, share: docTopic[document * K + topic] }));
}

/** K: the shares of the document with this position, or the shares given. */
export function sharesOf(
  { topics: K, docTopic }: DocumentShares,
  document: number | ArrayLike<number>,
): Float32Array {
  if (typeof document === 'number') {
    checkInteger('document', document, 0, docTopic.length / K - 1);
    return docTopic.subarray(document * K, (document + 1) * K);
  }
  const shares = Float32Array.from(document ?? []);
  if (shares.length === K && shares.every((share) => share >= 0 && share <= 1)) return shares;
  throw invalidOption('document', `a document's position, or ${K} topic shares`, document);
}

/** The documents whose topics are nearest to a document's, given by its position or as K shares. */
export async function similarDocuments(
  model: DocumentShares,
  document: number | ArrayLike<number>,
  options: RankOptions = {},
): Promise<SimilarDocument[]> {
  const { topics: K, docTopic, documentLengths } = model;
  const roots = sharesOf(model, document).map(Math.sqrt);
  const sources = options?.passages?.sources;
  const isInCorpus = typeof document === 'number';
  function similarity(d: number): number {
    let total = 0;
    for (let k = 0; k < K; k++) total += roots[k] * Math.sqrt(docTopic[d * K + k]);
    return Math.min(total, 1);
  }
  // An empty document has only the prior's shares, so nothing counts as similar to it.
  const isLeftOut = (d: number) =>
    isInCorpus &&
    (documentLengths[document] === 0 || (sources ? sources[d] === sources[document] : d === document));
  const ranked = await rank(model, options, (d) => (isLeftOut(d) ? 0 : similarity(d)));
  return ranked.map((d) => ({ document: d, similarity: similarity(d) }));
}
