// The entry `webtopics/infer`: what a page needs to use a fitted model. It is built as one file that imports nothing.
import { checkKeys } from './core/checks.ts';
import { readModelData } from './formats/model-file/read.ts';
import type { TextModel } from './models/model-types.ts';
import { createTextModel, type TextModelOptions } from './models/text-model.ts';

export type {} from './platform.ts';
export { type DocumentTopics, documentTopics } from './analysis/document-topics.ts';
export type { DocumentIndex, RelatedDocument, RelatedOptions } from './analysis/related/search.ts';
export { type Tag, type TagOptions, tagText, tagTexts } from './analysis/tags.ts';
export { type ErrorCode, WebtopicsError } from './core/errors.ts';
export { loadIndex } from './formats/model-file/index-file.ts';
export type { Evidence } from './models/evidence.ts';
export type { Inference } from './models/model-types.ts';
export type { LanguagePack } from './text/languages/pack.ts';
export type { TextModel, TextModelOptions };

/**
 * Opens what `saveModel` wrote, whole or compact. The model infers in plain JavaScript, without WebAssembly or workers.
 *
 * @example
 * const model = loadModel(await (await fetch('model.compact.safetensors')).arrayBuffer());
 */
export function loadModel(bytes: Uint8Array | ArrayBuffer, options: TextModelOptions = {}): TextModel {
  checkKeys('loadModel', options, ['languages', 'tokenizer']);
  return createTextModel(readModelData(bytes), options);
}
