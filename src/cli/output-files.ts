import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Chunks } from '../formats/write/results.ts';
import { type InputFiles, statOf } from './input-files.ts';
import { attempt, cannot, misuse } from './errors.ts';
import { writeAll } from './descriptors.ts';
import { partialName } from './output-names.ts';

/** The nearest folder at or above a path that exists. */
export function existingAncestor(path: string): string {
  let place = resolve(path);
  while (!statOf(place) && dirname(place) !== place) place = dirname(place);
  return place;
}

/** Refuses a destination that is an input or cannot be written. It leaves nothing behind. */
export function checkDestination(path: string, inputs: InputFiles): void {
  const stats = statOf(path);
  if (stats?.isDirectory() || /[\\/]$/.test(path)) throw cannot('write', path, { code: 'EISDIR' });
  if (stats?.isFile() && inputs.nameOf(path) !== undefined) {
    throw misuse(`Writing ${path} would replace an input, ${inputs.nameOf(path)}. Give another --out.`);
  }
  attempt('write', path, () => {
    if (stats) fs.accessSync(path, fs.constants.W_OK);
    if (stats && !stats.isFile()) return;
    const folder = stats ? dirname(fs.realpathSync(path)) : existingAncestor(path);
    const probe = join(folder, partialName('probe'));
    try {
      fs.writeFileSync(probe, '\n', { flag: 'wx' });
    } finally {
      if (fs.existsSync(probe)) fs.rmSync(probe);
    }
  });
}

async function writeChunks(path: string, descriptor: number, chunks: Chunks): Promise<void> {
  for await (const chunk of chunks) {
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    attempt('write', path, () => writeAll(descriptor, bytes));
  }
}

/** Replaces a file whole or not at all, keeping its permissions and any symbolic link to it. */
export async function writeWhole(path: string, chunks: Chunks, signal: AbortSignal): Promise<void> {
  const step = <T>(call: () => T) => attempt('write', path, call);
  const earlier = statOf(path);
  if (earlier && !earlier.isFile()) {
    // A pipe or a device, such as /dev/null, must be written to and never replaced.
    const descriptor = step(() => fs.openSync(path, 'w'));
    return writeChunks(path, descriptor, chunks).finally(() => fs.closeSync(descriptor));
  }
  const target = earlier ? step(() => fs.realpathSync(path)) : resolve(path);
  step(() => fs.mkdirSync(dirname(target), { recursive: true }));
  const partial = join(dirname(target), partialName(basename(target)));
  const discard = () => fs.rmSync(partial, { force: true });
  const descriptor = step(() => fs.openSync(partial, 'wx', earlier && Number(earlier.mode) & 0o777));
  signal.addEventListener('abort', discard);
  try {
    try {
      await writeChunks(path, descriptor, chunks);
      step(() => fs.fsyncSync(descriptor));
    } finally {
      step(() => fs.closeSync(descriptor));
    }
    step(() => fs.renameSync(partial, target));
  } finally {
    signal.removeEventListener('abort', discard);
    discard();
  }
}
