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

const [COMMA, POINT, ZERO] = [44, 46, 48];

/** Each value, rounded, after a comma. Writing a share digit by digit is several times as fast as String(). */
export function listRounded(values: ArrayLike<number>): string {
  const codes: number[] = [];
  for (let i = 0; i < values.length; i++) {
    const millionths = Math.round(values[i] * 1e6);
    if (!(millionths > 0 && millionths < 1e6)) {
      for (const character of `,${rounded(values[i])}`) codes.push(character.charCodeAt(0));
      continue;
    }
    codes.push(COMMA, ZERO, POINT);
    for (let rest = millionths | 0; rest > 0; rest = (rest % 100_000) * 10)
      codes.push(ZERO + ((rest / 100_000) | 0));
  }
  return String.fromCharCode(...codes);
}

/** Six significant digits, for probabilities of words, which may be tiny. */
export function significant(value: number): number {
  return Number(value.toPrecision(6));
}
