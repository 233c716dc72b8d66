import type { Model, ModelData } from '../../models/model-types.ts';
import { modelData } from '../../models/model.ts';
import { checksum } from './checksum.ts';
import {
  checkValues,
  type Dtype,
  FORMAT,
  invalidModel,
  type TensorEntry,
  tensorShapes,
  VERSION,
  viewOf,
} from './layout.ts';

/** JSON would turn such a number into null, and the file would not load. */
function finite(key: string, value: unknown): unknown {
  if (typeof value !== 'number' || Number.isFinite(value)) return value;
  throw invalidModel(`The model's description holds ${value} at "${key}".`, 'It cannot be saved.');
}

/** A model as one safetensors file, with its vocabulary and text settings. One model always gives the same bytes. */
export function saveModel(model: Model): Uint8Array<ArrayBuffer> {
  const data = modelData(model);
  const { kind, topics, vocabulary } = data;
  const encoder = new TextEncoder();
  const header: Record<string, object> = {
    __metadata__: { format: FORMAT, version: String(VERSION), kind },
  };
  const parts: Uint8Array[] = [];
  let size = 0;

  function add(name: string, bytes: Uint8Array, dtype: Dtype = 'U8', shape = [bytes.length]): void {
    header[name] = { dtype, shape, data_offsets: [size, (size += bytes.length)] } satisfies TensorEntry;
    parts.push(bytes);
  }

  /** Safetensors allows no gaps, so spaces within the JSON make the end a multiple of 8. */
  function padded(json: string, start: number): Uint8Array {
    const bytes = encoder.encode(json);
    const result = new Uint8Array(bytes.length + (-(start + bytes.length) & 7)).fill(0x20, bytes.length);
    result.set(bytes);
    return result;
  }

  const tensors = tensorShapes({ topics, words: vocabulary.length }, (name) => data[name]?.length);
  for (const { name, dtype, shape } of tensors) {
    const view = viewOf(data[name]!);
    checkValues(name, dtype, view, topics);
    add(name, new Uint8Array(view.buffer, view.byteOffset, view.byteLength), dtype, shape);
  }
  const fields = Object.keys(data).toSorted() as (keyof ModelData)[];
  const described = fields.filter((field) => field !== 'vocabulary' && !ArrayBuffer.isView(data[field]));
  const description = Object.fromEntries(described.map((field) => [field, data[field]]));
  add('vocabulary', encoder.encode(JSON.stringify(vocabulary)));
  add('description', padded(JSON.stringify(description, finite), size));
  add('checksum', new Uint8Array(4));

  const head = padded(JSON.stringify(header), 0);
  const file = new Uint8Array(8 + head.length + size);
  const view = viewOf(file);
  view.setUint32(0, head.length, true);
  let offset = 8;
  for (const part of [head, ...parts]) {
    file.set(part, offset);
    offset += part.length;
  }
  view.setUint32(offset - 4, checksum(view, offset - 4), true);
  return file;
}
