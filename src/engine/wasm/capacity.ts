import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import { megabytes } from '../../core/units.ts';
import type { EngineRequest } from '../engine.ts';
import { builtin } from './workers.ts';

/** What one memory is asked to hold, of the 4 GiB that it can address. */
export const SHARD_BYTES = 3.5 * 2 ** 30;
/** Taken for the machine's memory where that is not told, as in a page. */
const UNKNOWN_BYTES = 16 * 2 ** 30;

/** A smaller job fits anywhere, which spares Deno's users a prompt for the machine's memory. */
const SMALL_BYTES = 2 ** 28;

function machineBytes(): number {
  try {
    return Math.min(builtin('node:os').totalmem(), process.constrainedMemory?.() || Infinity);
  } catch {
    return UNKNOWN_BYTES;
  }
}

export interface Plan {
  readonly shards: number;
  readonly bytesEach: number;
}

/** How many memories a job needs. One that cannot fit is refused, with the numbers. */
export function planMemory(request: EngineRequest, shardBytes = SHARD_BYTES): Plan {
  const { topics, documents, words, nonZeros, documentTables, wordTables, tokens, chained } = request;
  const row = 16 * Math.ceil(topics / 4);
  const index = 8 * nonZeros + (tokens ? 4 * nonZeros + 2 * tokens : 0);
  const split = index + documents * (documentTables * row + (chained ? 96 : 48));
  // One more word table holds a span's sums.
  const copied = words * ((wordTables + 1) * row + 32) + 64 * row + 2 ** 16;
  // Shards get equal numbers of documents, so one may hold twice its share of the index.
  const shards = split + copied <= shardBytes ? 1 : Math.ceil((split + index) / (shardBytes - copied));
  const needed = split + Math.max(shards, 1) * copied + (documents + 2 * words) * 4 * topics;

  const machine = needed < SMALL_BYTES ? Infinity : machineBytes();
  let limit: string | undefined;
  if (copied > 0.9 * shardBytes)
    limit = `the words' tables alone pass WebAssembly's ${megabytes(shardBytes)}`;
  else if (chained && shards > 1) limit = `RATM must fit WebAssembly's ${megabytes(shardBytes)}`;
  else if (needed > machine) limit = `the limit here is ${megabytes(machine)}`;
  if (!limit) return { shards, bytesEach: copied + split / shards };
  throw new WebtopicsError(
    'too-large',
    say`${documents} ${chained ? 'sentences' : 'documents'}, ${words} words and ${topics} topics need about ${megabytes(needed)}, and ${limit}. Ask for fewer topics or words, or use ${option('method', 'online')}.`,
  );
}
