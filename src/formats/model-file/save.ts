import { checkChoice, checkKeys } from '../../core/checks.ts';
import type { Model, ModelData } from '../../models/model-types.ts';
import { modelData } from '../../models/model.ts';
import { writeCompact } from './compact.ts';
import { bytesOf, jsonBytes, viewOf, writeFile } from './container.ts';
import { checkValues, FULL_FORMAT, tensorShapes } from './layout.ts';

/** The options of `saveModel`. */
export interface SaveOptions {
  /** Writes a small file for a web page: only what new texts need, rounded and compressed, and nothing of the training documents. */
  readonly compact?: boolean;
}

/**
 * A model as one safetensors file, with its vocabulary and text settings. One model always gives the same bytes.
 *
 * @example
 * const whole = saveModel(model);
 * const small = saveModel(model, { compact: true });
 */
export function saveModel(model: Model, options: SaveOptions = {}): Uint8Array<ArrayBuffer> {
  // `models.map(saveModel)` passes a position.
  if (typeof options !== 'number') checkKeys('saveModel', options, ['compact']);
  const data = modelData(model);
  const { kind, topics, vocabulary } = data;
  const shapes = tensorShapes({ topics, words: vocabulary.length }, (name) => data[name]?.length);
  for (const { name, dtype } of shapes) checkValues(name, dtype, viewOf(data[name]!), topics);
  if (checkChoice('compact', options.compact ?? false, [true, false])) return writeCompact(data);

  const tensors = shapes.map((tensor) => ({ ...tensor, bytes: bytesOf(data[tensor.name]!) }));
  const fields = Object.keys(data).toSorted() as (keyof ModelData)[];
  const described = fields.filter((field) => field !== 'vocabulary' && !ArrayBuffer.isView(data[field]));
  const description = Object.fromEntries(described.map((field) => [field, data[field]]));
  const words = { name: 'vocabulary', bytes: jsonBytes(vocabulary) };
  return writeFile(FULL_FORMAT, { kind }, [...tensors, words], description);
}
