import type { Tokenizer } from '../corpus/text-settings.ts';
import { checkModel } from './estimates.ts';
import { createInferrer } from './infer.ts';
import type { Model, ModelData } from './model-types.ts';
import { withMethods } from './with-methods.ts';

/**
 * A model, with its methods, from plain data. A model built with a user's tokeniser needs it again to infer.
 *
 * @example
 * const again = createModel(structuredClone(modelData(model)));
 */
export function createModel(data: ModelData, { tokenizer }: { readonly tokenizer?: Tokenizer } = {}): Model {
  checkModel('The data', data);
  return withMethods(data, (totals) => createInferrer(data, totals, tokenizer));
}

/**
 * A model without its methods, as `postMessage` needs it.
 *
 * @example
 * const copy = structuredClone(modelData(model)); // as postMessage makes it
 */
export function modelData(model: Model): ModelData {
  const { topicSizes: _sizes, topWords: _topWords, infer: _infer, ...data } = model;
  return data;
}
