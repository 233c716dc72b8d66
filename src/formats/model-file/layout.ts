import type { TensorSpec } from '../../models/method.ts';
import type { ModelData } from '../../models/model-types.ts';
import { METHOD_NAMES, METHODS } from '../../models/registry.ts';
import { ARRAYS, type Dtype, invalidModel, product } from './container.ts';

/*
 * A model file is safetensors. Its tensors are those of TENSORS, then `vocabulary` and `description` (UTF-8 JSON,
 * kept out of the header because other readers cap its size), and last a `checksum` of every byte before it.
 */
export const VERSION = 2;
export const FULL_FORMAT = { name: 'webtopics', version: VERSION };

export type TensorName = {
  [Name in keyof ModelData]-?: NonNullable<ModelData[Name]> extends ArrayBufferView ? Name : never;
}[keyof ModelData];

/** The fields that are stored as JSON in `description`. */
export type Description = Omit<ModelData, TensorName | 'vocabulary'>;

const REQUIRED: Readonly<Record<string, TensorSpec>> = {
  wordCounts: { dtype: 'F32', axes: ['words', 'topics'] },
  topicWord: { dtype: 'F32', axes: ['topics', 'words'] },
  docTopic: { dtype: 'F32', axes: ['documents', 'topics'] },
  documentLengths: { dtype: 'F32', axes: ['documents'] },
  alpha: { dtype: 'F32', axes: ['topics'] },
  eta: { dtype: 'F32', axes: ['words'] },
};

/** The methods' own follow. Floats come first, so that each starts at a multiple of its size. */
const TENSORS = [REQUIRED, ...METHOD_NAMES.map((name) => METHODS[name].tensors ?? {})]
  .flatMap((specs) => Object.entries(specs) as [TensorName, TensorSpec][])
  .toSorted(([, a], [, b]) => ARRAYS[b.dtype].BYTES_PER_ELEMENT - ARRAYS[a.dtype].BYTES_PER_ELEMENT);

/** The tensors that a model has, with the shapes that their lengths imply. Refuses lengths that disagree. */
export function tensorShapes(
  known: { readonly topics: number; readonly words: number },
  lengthOf: (name: TensorName) => number | undefined,
): { name: TensorName; dtype: Dtype; shape: number[] }[] {
  const sizes: Record<string, number | undefined> = { ...known };
  return TENSORS.flatMap(([name, { dtype, axes }]) => {
    const length = lengthOf(name);
    if (length === undefined && !(name in REQUIRED)) return [];
    if (length === undefined) throw invalidModel(`The model has no ${name}.`);
    const rest = product(axes.map((axis) => sizes[axis] ?? 1));
    const shape = axes.map((axis) => (sizes[axis] ??= Math.floor(length / (rest || 1))));
    if (product(shape) === length) return [{ name, dtype, shape }];
    throw invalidModel(`The model's ${name} has ${length} numbers, which is not ${axes.join(' x ')}.`);
  });
}

/** Every stored number is a count, a probability, a prior or a topic. */
export function checkValues(name: string, dtype: Dtype, view: DataView, topics: number): void {
  const float = dtype === 'F32';
  const limit = float ? Infinity : topics;
  for (let i = 0, end = view.byteLength; i < end; i += float ? 4 : 2) {
    const value = float ? view.getFloat32(i, true) : view.getUint16(i, true);
    if (!(value >= 0 && value < limit)) throw invalidModel(`The model's ${name} holds the number ${value}.`);
  }
}
