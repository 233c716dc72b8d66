import { checkKeys } from '../../core/checks.ts';
import type { Tokenizer } from '../../corpus/text-settings.ts';
import type { Model } from '../../models/model-types.ts';
import { createModel } from '../../models/model.ts';
import { ownTokenizers } from '../../text/settings.ts';
import { readModelData } from './read.ts';

/** The options of `loadModel`. */
export interface LoadOptions {
  /** The user's own tokeniser, if the model's corpus was built with one. */
  readonly tokenizer?: Tokenizer;
}

/**
 * Opens what `saveModel` wrote, whole or compact. The model shares no memory with `bytes`.
 *
 * @example
 * const again = loadModel(saveModel(model));
 */
export function loadModel(bytes: Uint8Array | ArrayBuffer, options: LoadOptions = {}): Model {
  checkKeys('loadModel', options, ['tokenizer']);
  const data = readModelData(bytes);
  // So that a model made from this one, by merging its topics, has the tokeniser too.
  if (data.text && options.tokenizer) ownTokenizers.set(data.text, options.tokenizer);
  return createModel(data, options);
}
