import { readSync, writeSync } from 'node:fs';

/** A single read or write is limited to 2 GiB, so larger ones are split. */
const CALL_SIZE = 1 << 26;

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
