import { checkKeys } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import type { Aligned } from '../corpus/align.ts';
import { type Corpus, isCorpus } from '../corpus/corpus.ts';
import type { Tokenizer } from '../corpus/text-settings.ts';
import { checkCorpus, checkSequence } from '../corpus/validate.ts';
import { type BackendChoice, checkBackendChoice, withEngine } from '../engine/open.ts';
import { createEncoder } from '../text/encode.ts';
import { alignToModel } from '../text/match.ts';
import { fixTopics } from './fold-in.ts';
import { inferAligned } from './infer-aligned.ts';
import type { InferOptions, Model, ModelData } from './model-types.ts';
import { methodOf } from './registry.ts';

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
    const aligned = isCorpus(input)
      ? await alignChecked(input, model, pacer)
      : await (encode ??= createEncoder(model, { tokenizer }))(input, { signal });
    return inferAligned(topics, aligned, (request, work) => withEngine(choice, request, work), pacer, signal);
  };
}
