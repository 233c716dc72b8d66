import { Pacer } from '../../core/pacer.ts';
import type { Corpus, Documents } from '../../corpus/corpus.ts';
import { eachDocument } from '../../corpus/counts.ts';
import { checkModel } from '../../models/estimates.ts';
import type { InferOptions, Model } from '../../models/model-types.ts';
import { createProfiler, identify, rarities } from './profiles.ts';
import { createIndex, type DocumentIndex } from './search.ts';

/**
 * An index for finding related documents, by their words and their topics. They need not be the model's training documents.
 *
 * @example
 * const index = await buildIndex(model, documents);
 * console.log(index.relatedToId('text-7')); // [{ id, score }, ...]
 */
export async function buildIndex(
  model: Model,
  documents: Documents | Corpus,
  options: InferOptions = {},
): Promise<DocumentIndex> {
  checkModel('The model', model);
  const inference = await model.infer(documents, options);
  const { corpus } = inference;
  const pacer = new Pacer(options.signal);
  const { places, modelHash } = identify(model);
  const frequencies = new Uint32Array(places.length);
  await pacer.each(corpus.words.length, 1 << 16, (start, end) => {
    for (let i = start; i < end; i++) frequencies[places[corpus.words[i]]]++;
  });
  const profiler = createProfiler(inference, places, rarities(frequencies, corpus.ids.length));
  await eachDocument(corpus, pacer, (d) => profiler.add(d));
  const data = { ...profiler.build(), ids: corpus.ids, topicCount: model.topics, frequencies, modelHash };
  return createIndex(data, model);
}
