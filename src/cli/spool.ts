import { openSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readInto, writeAll } from './descriptors.ts';
import { attempt } from './errors.ts';
import { partialName } from './output-names.ts';

const HELD_BYTES = 1 << 24;

/** An append-only byte store that lasts until the process ends: the first 16 MB in memory, and the rest in a temporary file. */
export class Spool {
  size = 0;
  readonly #held = new Uint8Array(HELD_BYTES);
  readonly #name = `a temporary file in ${tmpdir()} (TMPDIR chooses the place)`;
  #descriptor: number | undefined;

  append(bytes: Uint8Array): void {
    const room = Math.max(0, HELD_BYTES - this.size);
    if (room > 0) this.#held.set(bytes.subarray(0, room), this.size);
    if (bytes.length > room) attempt('write', this.#name, () => writeAll(this.#file(), bytes.subarray(room)));
    this.size += bytes.length;
  }

  read(start: number, end: number): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(Math.max(0, end - start));
    const held = this.#held.subarray(start, end);
    bytes.set(held);
    const [rest, position] = [bytes.subarray(held.length), start + held.length - HELD_BYTES];
    if (rest.length > 0) attempt('read', this.#name, () => readInto(this.#file(), rest, position));
    return bytes;
  }

  /** The file is unlinked before anything is written, so even a killed process leaves no data behind. */
  #file(): number {
    if (this.#descriptor !== undefined) return this.#descriptor;
    const path = join(tmpdir(), partialName('webtopics'));
    this.#descriptor = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
    return this.#descriptor;
  }
}
