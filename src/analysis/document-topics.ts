import { largest, sum } from '../core/arrays.ts';
import { checkInteger, invalidOption } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { type Evidence, evidenceOf } from '../models/evidence.ts';
import type { Inference, ModelData } from '../models/model-types.ts';

/** One document's topics. */
export interface DocumentTopics {
  /** K; they sum to 1. */
  readonly shares: number[];
  /** The topic with the largest share, or null unless `status` is 'ok'. */
  readonly topTopic: number | null;
  readonly status: Evidence;
  /** The tokens that the shares rest on. */
  readonly tokens: number;
}

/**
 * One document's row of `docTopic`, from a model or from what `infer` gave. The position may be left out if there is one.
 *
 * @example
 * const { shares, topTopic } = documentTopics(await model.infer(['The treaty was signed.']));
 */
export function documentTopics(source: ModelData | Inference, document?: number): DocumentTopics {
  if (!source?.docTopic)
    throw invalidOption('The source', 'a model, or the awaited result of its infer', source);
  const isInferred = 'knownTokens' in source;
  const lengths = isInferred ? source.knownTokens : source.documentLengths;
  if (source.docTopic.length === 0) {
    const message = 'There are no documents here. A compact or streamed model keeps none: infer their texts.';
    throw new WebtopicsError('invalid-option', message);
  }
  const d = checkInteger(
    'document',
    document ?? (lengths.length === 1 ? 0 : undefined),
    0,
    lengths.length - 1,
  );
  const K = source.alpha.length;
  const shares = Array.from(source.docTopic.subarray(d * K, (d + 1) * K));
  const status = isInferred ? source.status[d] : evidenceOf(lengths[d]);
  return { shares, topTopic: status === 'ok' ? largest(shares, 1)[0] : null, status, tokens: lengths[d] };
}

/**
 * K: how a new text's own words are shared among the topics, without the prior, which would hide the topics of a short
 * text. All are 0 where there is no evidence.
 */
export function wordShares(inference: Inference, document: number): number[] {
  const { shares, status, tokens } = documentTopics(inference, document);
  const { alpha } = inference;
  const total = tokens + sum(alpha);
  const counts = shares.map((share, k) => (status === 'ok' ? Math.max(share * total - alpha[k], 0) : 0));
  const kept = sum(counts) || 1;
  return counts.map((count) => count / kept);
}
