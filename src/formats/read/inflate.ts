import { type Bytes, chunksOf, guarded, type Source } from './bytes.ts';

/** A piece unpacks to at most 17 MB, which bounds what waits in the decompressor. */
const PIECE_BYTES = 1 << 14;
const PROBE_BYTES = 1 << 18;

/** Fed by hand, since Node's `pipeThrough` queues thousands of chunks on either side of a decompressor. */
export async function* inflate(
  chunks: AsyncIterable<Bytes> | Iterable<Bytes>,
  format: CompressionFormat,
): AsyncGenerator<Bytes> {
  const { readable, writable } = new DecompressionStream(format);
  const writer = writable.getWriter();
  let waiting = true;
  let resume = () => {};
  let failure: unknown;
  const feed = async () => {
    for await (const chunk of chunks) {
      for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
        if (!waiting) await new Promise<void>((resolve) => (resume = resolve));
        await writer.write(chunk.subarray(start, start + PIECE_BYTES));
      }
    }
    await writer.close();
  };
  feed().catch((error: unknown) => writer.abort((failure = error)).catch(() => {}));
  try {
    for await (const chunk of chunksOf(readable)) {
      waiting = false;
      yield chunk;
      waiting = true;
      resume();
    }
  } catch (error) {
    throw failure ?? error;
  } finally {
    waiting = true;
    resume();
  }
}

/** Unpacks the start at once, so that a bomb is refused before a slower reader has worked through it. */
export async function gunzipped(source: Source): Promise<Source> {
  const { name, allowance } = source;
  async function* unpack(enough: number): AsyncGenerator<Bytes> {
    let [packed, unpacked] = [0, 0];
    async function* counting() {
      for await (const chunk of source.chunks()) {
        packed += chunk.length;
        yield chunk;
      }
    }
    for await (const chunk of inflate(counting(), 'gzip')) {
      allowance.spend(name, 'gzip', (unpacked += chunk.length));
      if (packed > enough) return;
      yield chunk;
    }
  }
  if ((source.size ?? Infinity) > PIECE_BYTES)
    for await (const _ of guarded(name, 'gzip', () => unpack(PROBE_BYTES)));
  return { name, allowance, chunks: () => guarded(name, 'gzip', () => unpack(Infinity)) };
}
