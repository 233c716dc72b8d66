// What a model, a compact model and an index share: a safetensors file that names its format, and ends in a checksum.
import { checkInteger, invalidOption } from '../../core/checks.ts';
import { messageOf, WebtopicsError } from '../../core/errors.ts';
import { checksum } from './checksum.ts';

export const ARRAYS = { F32: Float32Array, U16: Uint16Array, U8: Uint8Array };
export type Dtype = keyof typeof ARRAYS;

export interface TensorEntry {
  readonly dtype: Dtype;
  readonly shape: readonly number[];
  readonly data_offsets: readonly [number, number];
}

export interface Format {
  readonly name: string;
  /** The latest. */
  readonly version: number;
}

/** The formats that a reader takes, and its words for any other file. */
export interface FileKind {
  readonly noun: string;
  readonly formats: readonly Format[];
  readonly remedy: string;
  /** What to do about a damaged one, if it is not a model. */
  readonly repair?: string;
}

export interface Tensor {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Bytes in one row, unless these are given. */
  readonly dtype?: Dtype;
  readonly shape?: readonly number[];
}

/** Ours is about a kilobyte. The cap keeps a foreign file from being parsed at length. */
export const MAX_HEADER = 1 << 16;

type Header = Record<string, TensorEntry | undefined> & { __metadata__?: Record<string, string> };

export function invalidModel(cause: string, remedy = 'Copy the file again, or fit the model anew.') {
  return new WebtopicsError('invalid-model', `${cause} ${remedy}`);
}

export function product(shape: readonly number[]): number {
  return shape.reduce((a, b) => a * b, 1);
}

export function viewOf({ buffer, byteOffset, byteLength }: ArrayBufferView): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export function parseJson(bytes: Uint8Array): unknown {
  // A copy, since browsers do not decode shared memory.
  return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(new Uint8Array(bytes)));
}

/** JSON would turn such a number into null, and the file would not load. */
function finite(key: string, value: unknown): unknown {
  if (typeof value !== 'number' || Number.isFinite(value)) return value;
  throw invalidModel(`The model's description holds ${value} at "${key}".`, 'It cannot be saved.');
}

export function jsonBytes(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value, finite));
}

/** Safetensors allows no gaps, so spaces after the JSON make its end a multiple of 8. */
function padded(json: Uint8Array, start: number): Uint8Array {
  const result = new Uint8Array(json.length + (-(start + json.length) & 7)).fill(0x20, json.length);
  result.set(json);
  return result;
}

/** The tensors, then `description` as JSON, then the checksum. */
export function writeFile(
  { name: format, version }: Format,
  metadata: Readonly<Record<string, string>>,
  tensors: readonly Tensor[],
  description: unknown,
): Uint8Array<ArrayBuffer> {
  const header: Record<string, object> = { __metadata__: { format, version: String(version), ...metadata } };
  const parts: Uint8Array[] = [];
  let size = 0;
  function add({ name, bytes, dtype = 'U8', shape = [bytes.length] }: Tensor): void {
    header[name] = { dtype, shape, data_offsets: [size, (size += bytes.length)] } satisfies TensorEntry;
    parts.push(bytes);
  }
  tensors.forEach(add);
  add({ name: 'description', bytes: padded(jsonBytes(description), size) });
  add({ name: 'checksum', bytes: new Uint8Array(4) });

  const head = padded(jsonBytes(header), 0);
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

/** Every fault in reading a file, however it shows, is the file's. */
function blamingFile<T>({ noun, repair }: FileKind, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof WebtopicsError && error.code === 'invalid-model') throw error;
    const cause = error instanceof SyntaxError ? 'its JSON does not parse.' : messageOf(error);
    throw invalidModel(`The ${noun} file is damaged: ${cause}`, repair);
  }
}

/** From a file's first bytes and its length alone, refuses one that is foreign, newer or cut short. */
export function checkHeader(kind: FileKind, head: Uint8Array, length: number) {
  const { noun, formats, remedy, repair } = kind;
  // Many servers answer a wrong address with a page, and the status 200.
  const isPage = /^\s*<(?:!doctype|html)/i.test(String.fromCharCode(...head.subarray(0, 40)));
  const foreign = () =>
    isPage
      ? invalidModel(`This is not a webtopics ${noun}, but a web page.`, 'Check its address.')
      : invalidModel(`This is not a webtopics ${noun}.`, remedy);
  return blamingFile(kind, () => {
    const view = viewOf(head);
    if (length < 8 || view.getBigUint64(0, true) > MAX_HEADER) throw foreign();
    const start = 8 + view.getUint32(0, true);
    if (start > length) throw invalidModel(`The ${noun} file is cut short.`, repair);
    const header = parseJson(head.subarray(8, start)) as Header;
    const format = formats.find(({ name }) => name === header.__metadata__?.format);
    if (!format) throw foreign();
    const version = Number(header.__metadata__!.version);
    if (version > format.version) {
      const cause = `The ${noun} file has version ${version}, and this webtopics reads up to ${format.version}.`;
      throw invalidModel(cause, 'Update webtopics.');
    }
    checkInteger('version', version, 1);
    const size = start + (header.checksum?.data_offsets[1] ?? 0);
    if (length < size)
      throw invalidModel(`The ${noun} file is cut short: it has ${length} of ${size} bytes.`, repair);
    if (length !== size || size % 4) throw new Error('its length is not what its header says.');
    return { header, start, format, version };
  });
}

/** A file whose checksum is right. */
export interface OpenFile {
  readonly format: Format;
  readonly version: number;
  readonly description: unknown;
  /** A tensor's number of entries, if the file has it. */
  readonly lengthOf: (name: string) => number | undefined;
  /** A view of a tensor's bytes. Refuses another type or shape. */
  readonly tensor: (name: string, dtype: Dtype, shape?: readonly number[]) => Uint8Array;
}

/** Checks a file, and gives it to `read`. Whatever that throws is reported as damage to the file. */
export function readFile<T>(kind: FileKind, given: Uint8Array | ArrayBuffer, read: (file: OpenFile) => T): T {
  const bytes = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
  if (!ArrayBuffer.isView(bytes))
    throw invalidOption(`The ${kind.noun} file`, 'a Uint8Array of its bytes', bytes);
  return blamingFile(kind, () => {
    const { header, start, format, version } = checkHeader(kind, bytes, bytes.length);
    const [view, end, body] = [viewOf(bytes), bytes.length - 4, bytes.subarray(start)];
    if (checksum(view, end) !== view.getUint32(end, true)) throw new Error('its checksum does not match.');

    function tensor(
      name: string,
      dtype: Dtype,
      shape: readonly number[] = header[name]?.shape ?? [],
    ): Uint8Array {
      const entry = header[name];
      const part = entry && body.subarray(...entry.data_offsets);
      const agrees = entry?.dtype === dtype && String(entry.shape) === String(shape);
      if (agrees && part?.length === product(shape) * ARRAYS[dtype].BYTES_PER_ELEMENT) return part;
      throw new Error(`${name} must be ${dtype} of shape [${shape.join(', ')}].`);
    }

    const lengthOf = (name: string) => header[name] && product(header[name].shape);
    return read({ format, version, description: parseJson(tensor('description', 'U8')), lengthOf, tensor });
  });
}
