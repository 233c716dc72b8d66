import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { fingerprint } from '../corpus/fingerprint.ts';
import type { Model } from './model-types.ts';
import { createModel, modelData } from './model.ts';
import { withoutTokenTensors } from './topic-edits.ts';

/** The same topics, with rows for these documents, as `infer` gives them, in place of the model's own. */
export async function withRowsOf(model: Model, documents: Corpus, signal?: AbortSignal): Promise<Model> {
  const {
    corpus,
    knownTokens,
    unknownTokens: _unknown,
    status: _status,
    ...rows
  } = await model.infer(documents, { signal });
  return createModel({
    ...withoutTokenTensors(modelData(model)),
    ...rows,
    documentLengths: knownTokens,
    state: { ...model.state, rows: await fingerprint(corpus, new Pacer(signal)) },
  });
}
