import { checkKeys } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import type { Aligned } from '../corpus/align.ts';
import type { Corpus, Documents } from '../corpus/corpus.ts';
import { countSentences } from '../corpus/sentences.ts';
import type { Tokenizer } from '../corpus/text-settings.ts';
import { checkCorpus, checkSequence } from '../corpus/validate.ts';
import { TOKENS } from '../engine/engine.ts';
import { type BackendChoice, checkBackendChoice, withEngine } from '../engine/open.ts';
import { createEncoder } from '../text/encode.ts';
import { alignToModel } from '../text/match.ts';
import { toShares } from './estimates.ts';
import { evidenceOfEach } from './evidence.ts';
import { compact, fixTopics, foldIn, foldInRequest } from './fold-in.ts';
import type { FoldedSentences } from './method.ts';
import type { InferOptions, Model, ModelData } from './model-types.ts';
import { methodOf } from './registry.ts';
import { termColumn } from '../engine/row-terms.ts';

/** Inference defaults to the CPU whatever its size, so that a row is the same bytes in any batch. */
export function checkInferOptions(owner: string, options: InferOptions): BackendChoice {
  checkKeys(owner, options, ['backend', 'device', 'threads', 'signal']);
  const choice = { ...options, backend: options.backend ?? (options.device ? 'webgpu' : 'wasm') };
  checkBackendChoice(choice);
  return choice;
}

export async function alignChecked(corpus: Corpus, model: ModelData, pacer: Pacer): Promise<Aligned> {
  await checkCorpus(corpus, pacer);
  if (methodOf(model).sentences) await checkSequence(corpus, pacer);
  return alignToModel(corpus, model, pacer);
}

function isCorpus(input: Documents | Corpus): input is Corpus {
  return typeof input === 'object' && input !== null && 'offsets' in input;
}

/** A model's `infer`. `topicCounts` is the K column sums of its word counts. */
export function createInferrer(
  model: ModelData,
  topicCounts: Float64Array,
  tokenizer?: Tokenizer,
): Model['infer'] {
  const topics = fixTopics(model, topicCounts);
  let encode: ReturnType<typeof createEncoder> | undefined;
  return async (input, options = {}) => {
    const choice = checkInferOptions('infer', options);
    const { signal } = options;
    const pacer = new Pacer(signal);
    const { corpus, unknownTokens } = isCorpus(input)
      ? await alignChecked(input, model, pacer)
      : await (encode ??= createEncoder(model, { tokenizer }))(input, { signal });

    const { sentences } = methodOf(model);
    const compacted = await compact(corpus, pacer);
    return withEngine(choice, foldInRequest(model, corpus, compacted, signal), async (engine) => {
      const space = await foldIn(engine, topics, compacted, pacer);
      let folded: FoldedSentences | undefined;
      if (sentences) {
        const sequence = sentences.sequenceOf(corpus);
        const counts = await countSentences(sequence, pacer, (t) => compacted.newIds[sequence.tokens[t]]);
        folded = await sentences.foldIn(space, model, counts, sequence.documentOffsets, pacer);
      }
      const docTopic = await engine.read(folded?.documents ?? space.documents);
      await pacer.each(space.documents.rows, 256, (start, end) =>
        toShares(docTopic, model.alpha, start, end),
      );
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
  };
}
