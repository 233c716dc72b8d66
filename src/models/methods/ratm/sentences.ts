import type { Corpus, Sequence } from '../../../corpus/corpus.ts';
import { invalidCorpus } from '../../../corpus/validate.ts';
import type { EngineRequest } from '../../../engine/engine.ts';

export function sequenceOf({ sequence, offsets }: Corpus): Sequence {
  if (sequence?.documentOffsets.length === offsets.length) return sequence;
  throw invalidCorpus(
    'RATM needs sentences, and this corpus has only counts. Give the texts themselves, or choose another model.',
  );
}

/** A request for the documents' job, grown to hold their sentences too. */
export function sentenceRequest(
  request: EngineRequest,
  { tokens, sentenceOffsets }: Sequence,
): EngineRequest {
  const documents = request.documents + sentenceOffsets.length;
  const nonZeros = request.nonZeros + tokens.length;
  return {
    ...request,
    documents,
    nonZeros,
    documentTables: 4,
    wordTables: request.wordTables + 1,
    chained: true,
  };
}
