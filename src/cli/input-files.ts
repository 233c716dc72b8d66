import * as fs from 'node:fs';
import { basename, join, sep } from 'node:path';
import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import type { InputFile } from '../formats/read/index.ts';
import { outputsAmong } from './output-names.ts';
import { attempt, misuse } from './errors.ts';
import { readInto } from './descriptors.ts';
import { Spool } from './spool.ts';

const READ_SIZE = 1 << 18;

type ReadBytes = (start: number, end: number) => Uint8Array;

export interface LocalFile extends InputFile {
  readonly size: number;
  readonly read: ReadBytes;
}

/** Identifies a file under any of its names: links, or another letter case where that is ignored. */
function identity({ dev, ino }: fs.BigIntStats): string {
  return `${dev}:${ino}`;
}

export function statOf(path: string): fs.BigIntStats | undefined {
  try {
    return fs.statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** Changes when a file is replaced or written to. */
export function stampOf(path: string): string {
  const stats = statOf(path);
  return stats ? `${identity(stats)}:${stats.size}:${stats.mtimeNs}` : '';
}

/** Opens the file anew for each range, so that a reader which stops early leaves nothing open. */
function readBytes(path: string, start: number, end: number): Uint8Array {
  return attempt('read', path, () => {
    const bytes = new Uint8Array(Math.max(0, end - start));
    const descriptor = fs.openSync(path, 'r');
    try {
      return bytes.subarray(0, readInto(descriptor, bytes, start));
    } finally {
      fs.closeSync(descriptor);
    }
  });
}

function readRange(read: ReadBytes, start: number, end: number): ReadableStream<Uint8Array> {
  let position = start;
  return new ReadableStream(
    {
      pull(controller) {
        const piece = read(position, Math.min(position + READ_SIZE, end));
        position += piece.length;
        if (piece.length > 0) controller.enqueue(piece);
        if (piece.length === 0 || position >= end) controller.close();
      },
    },
    { highWaterMark: 0 },
  );
}

function localFile(name: string, size: number, readAny: ReadBytes): LocalFile {
  const read: ReadBytes = (start, end) => readAny(start, Math.min(end, size));
  const slice = (start: number, end: number) => ({ stream: () => readRange(read, start, end) });
  return { name, size, read, slice, ...slice(0, size) };
}

/** A copy of a stream that opens only once, since the readers go through a file several times. */
async function spooled(name: string, stream: AsyncIterable<Uint8Array>): Promise<LocalFile> {
  const spool = new Spool();
  for await (const chunk of stream) spool.append(chunk);
  return localFile(name, spool.size, (start, end) => spool.read(start, end));
}

/** Opens what a command reads, and remembers it so that no output can replace it. */
export class InputFiles {
  readonly notes: string[] = [];
  /** INPUT..., as given. */
  roots: readonly string[] = [];
  readonly #names = new Map<string, string>();
  #order: Intl.Collator | undefined;

  /** The name under which `path`, a file or a folder, was opened, if it was. */
  nameOf(path: string): string | undefined {
    const stats = statOf(path);
    return stats && this.#names.get(identity(stats));
  }

  /** Records that a file is an input. */
  claim(path: string): fs.BigIntStats {
    const stats = attempt('read', path, () => fs.statSync(path, { bigint: true }));
    this.#names.set(identity(stats), path);
    return stats;
  }

  /** Lets an output replace a file that was read. */
  release(path: string): void {
    this.#names.delete(identity(this.claim(path)));
  }

  /** One file, a pipe, or standard input for `-`. */
  async file(path: string): Promise<LocalFile> {
    if (path === '-') {
      const stats = fs.fstatSync(0, { bigint: true });
      if (stats.isFile()) this.#names.set(identity(stats), 'standard input');
      return spooled('standard input', process.stdin);
    }
    const stats = this.claim(path);
    if (stats.isDirectory()) throw new WebtopicsError('invalid-input', `${path} is a folder. Name a file.`);
    if (!stats.isFile()) return spooled(path, fs.createReadStream(path));
    return localFile(path.replaceAll(sep, '/'), Number(stats.size), (start, end) =>
      readBytes(path, start, end),
    );
  }

  /** The files that INPUT... stands for. A folder's come in natural order, without those that options name. */
  async all(paths: readonly string[], signal: AbortSignal): Promise<InputFile[]> {
    if (paths.length === 0 && process.stdin.isTTY) {
      throw misuse('No input was given. Name a file or a folder, or pipe text in.');
    }
    this.roots = paths;
    const files: InputFile[] = [];
    const pacer = new Pacer(signal);
    const taken = new Set(this.#names.keys());
    for (const path of paths.length > 0 ? paths : ['-']) {
      const before = files.length;
      for (const found of path !== '-' && statOf(path)?.isDirectory() ? this.#walk(path, taken) : [path]) {
        files.push(await this.file(found));
        if (pacer.due) await pacer.pause();
      }
      if (files.length > before) continue;
      throw new WebtopicsError(
        'invalid-input',
        `The folder ${path} has no file to read. Name one that holds texts.`,
      );
    }
    return files;
  }

  /** `taken` holds the files named by options, and the folders visited, since a link may lead back to one. */
  *#walk(folder: string, taken: Set<string>): Generator<string> {
    taken.add(identity(this.claim(folder)));
    const names = attempt('read', folder, () => fs.readdirSync(folder)).filter(
      (name) => !name.startsWith('.'),
    );
    const outputs = outputsAmong(names, basename(folder));
    if (outputs.length > 0) this.notes.push(`Skipped the results of an earlier fit in ${folder}.`);
    this.#order ??= new Intl.Collator('en', { numeric: true });
    for (const name of names.toSorted().toSorted(this.#order.compare)) {
      if (outputs.includes(name)) continue;
      const path = join(folder, name);
      const stats = statOf(path);
      if (stats && taken.has(identity(stats))) this.notes.push(`Skipped ${path}, which is already in use.`);
      else if (stats?.isDirectory()) yield* this.#walk(path, taken);
      else if (stats?.isFile()) yield path;
      else this.notes.push(`Skipped ${path}, which is not a file that can be opened.`);
    }
  }
}
