import { largest, sum } from '../core/arrays.ts';
import { checkInteger, checkKeys, invalidOption } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { evidenceOf } from '../models/evidence.ts';
import type { Inference, ModelData } from '../models/model-types.ts';
import { wilson } from './statistics.ts';

/** D documents' topic shares and lengths: a model's own, or an inference's `docTopic`, `knownTokens` and `unknownTokens`. */
export interface DocumentShares
  extends
    Pick<ModelData, 'topics' | 'docTopic' | 'documentLengths'>,
    Partial<Pick<ModelData, 'alpha'> & Pick<Inference, 'unknownTokens'>> {}

/** What `infer` gave for one text, or for several with the position of the one that is meant. */
export interface InferredDocument extends Pick<Inference, 'docTopic' | 'knownTokens' | 'unknownTokens'> {
  readonly document?: number;
}

/** A document's position among the model's, a new text's inference, or K topic shares. */
export type DocumentQuery = number | InferredDocument | ArrayLike<number>;

export interface TypicalDocument {
  /** Its position in the corpus, from 0. */
  readonly document: number;
  /** The topic's share of it. */
  readonly share: number;
  /** The tokens that this rests on. */
  readonly tokens: number;
}

export interface SimilarDocument {
  readonly document: number;
  /** From 0 to 1: the Bhattacharyya coefficient of the two documents' topic shares. */
  readonly similarity: number;
  /** The tokens that its shares rest on. */
  readonly tokens: number;
}

export interface RankOptions {
  /** 10 by default. */
  readonly count?: number;
  /** The corpus's `passages`, to list at most one passage of each text. */
  readonly passages?: Corpus['passages'];
  readonly signal?: AbortSignal;
}

function hasEvidence({ documentLengths, unknownTokens }: DocumentShares, d: number): boolean {
  return evidenceOf(documentLengths[d], unknownTokens?.[d]) === 'ok';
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

function isInference(query: DocumentQuery): query is InferredDocument {
  return typeof query === 'object' && query !== null && 'knownTokens' in query;
}

/** A document's K shares, and whether they rest on evidence. Of bare shares that is not known. */
export function sharesOf(
  model: DocumentShares,
  query: DocumentQuery,
): { shares: Float32Array; isAnswer?: boolean } {
  const { topics: K, docTopic } = model;
  if (typeof query === 'number') {
    checkInteger('document', query, 0, docTopic.length / K - 1);
    return { shares: docTopic.subarray(query * K, (query + 1) * K), isAnswer: hasEvidence(model, query) };
  }
  if (isInference(query)) {
    const { knownTokens, document } = query;
    if (query.docTopic.length !== knownTokens.length * K)
      throw invalidOption('document', `an inference by a model of ${K} topics`, "another model's");
    if (document === undefined && knownTokens.length !== 1)
      throw invalidOption(
        'document',
        'the inference of one text, or { ...inference, document: position }',
        `${knownTokens.length} texts`,
      );
    return sharesOf({ ...query, topics: K, documentLengths: knownTokens }, document ?? 0);
  }
  const shares = Float32Array.from(query ?? []);
  if (shares.length === K && shares.every((share) => share >= 0 && share <= 1)) return { shares };
  throw invalidOption('document', `a document's position, what infer gives, or ${K} topic shares`, query);
}

/** The documents whose topics are nearest to a document's. There are none where its shares rest on no evidence. */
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
