import { throwIfAborted } from '../../core/errors.ts';
import { Pacer } from '../../core/pacer.ts';

const CHUNK_LENGTH = 1 << 16;

/** Joins small pieces of text into chunks worth writing, and lets the event loop turn between them. */
export async function* inChunks(
  pieces: Iterable<string> | AsyncIterable<string>,
  signal?: AbortSignal,
): AsyncGenerator<string> {
  throwIfAborted(signal);
  const pacer = new Pacer(signal);
  let chunk = '';
  for await (const piece of pieces) {
    chunk += piece;
    if (pacer.due) await pacer.pause();
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}

/** Six decimals, which JavaScript never prints with an exponent. */
export function rounded(value: number): number {
  return Math.round(value * 1e6) / 1e6;
}

/** Six significant digits, for probabilities of words, which may be tiny. */
export function significant(value: number): number {
  return Number(value.toPrecision(6));
}
