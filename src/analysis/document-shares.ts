// Apart from documents.ts, since wordTopics is in the download of every page.
import { checkInteger, invalidOption } from '../core/checks.ts';
import { evidenceOf } from '../models/evidence.ts';
import type { Inference, ModelData } from '../models/model-types.ts';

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

export function hasEvidence({ documentLengths, unknownTokens }: DocumentShares, d: number): boolean {
  return evidenceOf(documentLengths[d], unknownTokens?.[d]) === 'ok';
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
