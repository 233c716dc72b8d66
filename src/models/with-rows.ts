import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { fingerprint } from '../corpus/fingerprint.ts';
import type { Model, ModelData } from './model-types.ts';
import { createModel, modelData } from './model.ts';
import { methodOf } from './registry.ts';

/** The same topics, with rows for these documents, as `infer` gives them, in place of the model's own. */
export async function withRowsOf(model: Model, documents: Corpus, signal?: AbortSignal): Promise<Model> {
  const inference = await model.infer(documents, { signal });
  const data: Record<string, unknown> = { ...modelData(model) };
  // A method's tensors on the earlier documents' tokens or sentences give way to the inference's, or to nothing.
  for (const [name, { axes }] of Object.entries(methodOf(model).tensors ?? {})) {
    if (name in inference) data[name] = inference[name as keyof typeof inference];
    else if (axes.includes('tokens')) delete data[name];
  }
  return createModel({
    ...(data as unknown as ModelData),
    docTopic: inference.docTopic,
    documentLengths: inference.knownTokens,
    state: { ...model.state, rows: await fingerprint(inference.corpus, new Pacer(signal)) },
  });
}
