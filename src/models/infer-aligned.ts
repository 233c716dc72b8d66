import type { Pacer } from '../core/pacer.ts';
import type { Aligned } from '../corpus/align.ts';
import { countSentences } from '../corpus/sentences.ts';
import { type Engine, type EngineRequest, TOKENS } from '../engine/engine.ts';
import { termColumn } from '../engine/row-terms.ts';
import { toShares } from './estimates.ts';
import { evidenceOfEach } from './evidence.ts';
import { compact, type FixedTopics, foldIn, foldInRequest } from './fold-in.ts';
import type { FoldedSentences } from './method.ts';
import type { Inference } from './model-types.ts';
import { methodOf } from './registry.ts';

/** Opens an engine for some work, and frees it afterwards. */
export type EngineUser = (
  request: EngineRequest,
  work: (engine: Engine) => Promise<Inference>,
) => Promise<Inference>;

/** The topics of documents that are over the model's vocabulary. It imports no backend. */
export async function inferAligned(
  topics: FixedTopics,
  { corpus, unknownTokens }: Aligned,
  useEngine: EngineUser,
  pacer: Pacer,
  signal?: AbortSignal,
): Promise<Inference> {
  const { model } = topics;
  const { sentences } = methodOf(model);
  const compacted = await compact(corpus, pacer);
  return useEngine(foldInRequest(model, corpus, compacted, signal), async (engine) => {
    const space = await foldIn(engine, topics, compacted, pacer);
    let folded: FoldedSentences | undefined;
    if (sentences) {
      const sequence = sentences.sequenceOf(corpus);
      const counts = await countSentences(sequence, pacer, (t) => compacted.newIds[sequence.tokens[t]]);
      folded = await sentences.foldIn(space, model, counts, sequence.documentOffsets, pacer);
    }
    const docTopic = await engine.read(folded?.documents ?? space.documents);
    await pacer.each(space.documents.rows, 256, (start, end) => toShares(docTopic, model.alpha, start, end));
    const knownTokens = termColumn(space.data.documentTerms, TOKENS);
    const status = evidenceOfEach(knownTokens, unknownTokens);
    const alpha = model.alpha.slice();
    return {
      docTopic,
      knownTokens,
      unknownTokens,
      status,
      alpha,
      corpus,
      ...(await folded?.results(pacer)),
    };
  });
}
