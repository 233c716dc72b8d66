import { type Bytes, chunksOf, guarded, type Source } from './bytes.ts';

/** A piece unpacks to at most 17 MB, which bounds what waits in the decompressor. */
const PIECE_BYTES = 1 << 14;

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

export function gunzipped(source: Source): Source {
  const { name, allowance } = source;
  async function* chunks() {
    let unpacked = 0;
    for await (const chunk of inflate(source.chunks(), 'gzip')) {
      allowance.spend(name, 'gzip', (unpacked += chunk.length));
      yield chunk;
    }
  }
  return { name, allowance, chunks: () => guarded(name, 'gzip', chunks) };
}
