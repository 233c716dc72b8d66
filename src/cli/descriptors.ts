import { randomUUID } from 'node:crypto';
import { readSync, writeSync } from 'node:fs';
import { join } from 'node:path';

/** One call to the system moves under 2 GiB. */
const CALL_SIZE = 1 << 26;

/** Hidden, so that no walk over a folder reads it. */
export function partialPath(folder: string): string {
  return join(folder, `.webtopics-${randomUUID()}.partial`);
}

/** Fills `bytes` from a position in an open file, and returns how many there were. */
export function readInto(descriptor: number, bytes: Uint8Array, position: number): number {
  let filled = 0;
  for (let read = 1; read > 0 && filled < bytes.length; filled += read)
    read = readSync(descriptor, bytes, filled, Math.min(CALL_SIZE, bytes.length - filled), position + filled);
  return filled;
}

export function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;)
    done += writeSync(descriptor, bytes, done, Math.min(CALL_SIZE, bytes.length - done));
}
