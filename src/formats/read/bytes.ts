import { unreadable } from './context.ts';
import { checkLimit, type UnpackLimit } from './limits.ts';
import type { InputFile } from './types.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

/** A file as the readers see it: already gunzipped, or taken out of its zip. */
export interface Source {
  readonly name: string;
  readonly size?: number;
  /** Shared with the user's file that this one came out of. */
  readonly unpackLimit: UnpackLimit;
  chunks(): AsyncIterable<Bytes>;
  range?(start: number, end: number): Promise<Bytes>;
}

export type Seekable = Required<Pick<Source, 'size' | 'range'>>;

const CHUNK_BYTES = 1 << 16;

/** Reads in pieces small enough to pause between. Safari's streams are not iterable. */
export async function* chunksOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Bytes> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      const chunk = next.value as Bytes;
      for (let start = 0; start < chunk.length; start += CHUNK_BYTES)
        yield chunk.subarray(start, start + CHUNK_BYTES);
    }
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** Turns any failure of the chunks into our error. */
export async function* withReadErrors(
  name: string,
  as: string,
  open: () => AsyncIterable<Bytes>,
): AsyncGenerator<Bytes> {
  try {
    yield* open();
  } catch (error) {
    throw unreadable(name, as, error);
  }
}

/** Joins the chunks, stopping once there are `enough` bytes. */
export async function collect(
  name: string,
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  enough = Infinity,
): Promise<Bytes> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    parts.push(chunk);
    checkLimit('bytesInMemory', (length += chunk.length), name);
    if (length >= enough) break;
  }
  const bytes = new Uint8Array(length);
  parts.reduce((offset, part) => (bytes.set(part, offset), offset + part.length), 0);
  return bytes;
}

export function allBytes(source: Source): Promise<Bytes> {
  checkLimit('bytesInMemory', source.size ?? 0, source.name);
  return collect(source.name, source.chunks());
}

/** The bytes of small files that one input may keep. */
const KEPT_BYTES = 1 << 25;

/** Makes sources keep a small file once it is read. A table is gone through several times, and opening it costs more than that. */
export function createSmallFileCache(): (source: Source) => Source {
  let room = KEPT_BYTES;
  return (source) => {
    const { name, size = Infinity } = source;
    if (size > Math.min(CHUNK_BYTES, room)) return source;
    room -= size;
    let kept: Bytes | undefined;
    async function* chunks(): AsyncGenerator<Bytes> {
      kept ??= await collect(name, source.chunks());
      if (kept.length > 0) yield kept;
    }
    return { ...source, chunks };
  };
}

const SIGNATURE_BYTES = 256;
/** Opening a file again costs more than keeping its signature. */
const signatures = /* @__PURE__ */ new WeakMap<Source, string>();

export const signatureIn = (start: Bytes) => String.fromCharCode(...start.subarray(0, SIGNATURE_BYTES));

/** The first bytes, one character each, to compare with a format's signature. */
export async function signatureOf(source: Source): Promise<string> {
  const signature =
    signatures.get(source) ?? signatureIn(await collect(source.name, source.chunks(), SIGNATURE_BYTES));
  signatures.set(source, signature);
  return signature;
}

export async function seekable(source: Source): Promise<Seekable> {
  if (source.range && source.size !== undefined)
    return { size: source.size, range: source.range.bind(source) };
  const bytes = await allBytes(source);
  return { size: bytes.length, range: async (start, end) => bytes.slice(start, end) };
}

/**
 * A file of text or bytes in memory, such as pasted text.
 *
 * @example
 * const file = fileFrom('reviews.csv', 'id,text\n1,Quick delivery\n2,Arrived broken\n');
 */
export function fileFrom(name: string, content: string | Uint8Array | Blob): InputFile {
  const blob = content instanceof Blob ? content : new Blob([content as string | Bytes]);
  return {
    name,
    size: blob.size,
    stream: () => blob.stream(),
    slice: (start, end) => blob.slice(start, end),
  };
}

/**
 * Holds a stream that opens only once, such as standard input, in memory. Its content tells its format.
 *
 * @example
 * const file = await fileFromStream('input', new Blob([texts.join('\n')]).stream());
 */
export async function fileFromStream(name: string, stream: AsyncIterable<Uint8Array>): Promise<InputFile> {
  const parts: Blob[] = [];
  let length = 0;
  for await (const chunk of stream) {
    checkLimit('bytesInMemory', (length += chunk.length), name);
    parts.push(new Blob([chunk as Bytes]));
  }
  return fileFrom(name, new Blob(parts));
}
