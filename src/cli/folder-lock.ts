// One command at a time changes a fit's folder. Each leaves a mark, an empty subfolder, and then looks for another's.
// Node has no lock that the system frees, and one that only expires would keep --resume waiting after a kill.
import * as fs from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { WebtopicsError } from '../core/errors.ts';
import { attempt, systemCode } from './errors.ts';
import { statOf } from './input-files.ts';

const MARK = /^in-use-by-(\d+)-on-(.*)$/;
const RENEW_MS = 15_000;
/** An older mark is a dead one, though its process cannot be seen from here, or its number has gone to another. */
const EXPIRE_MS = 120_000;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === 'EPERM';
  }
}

/** For upkeep whose failure costs nothing, such as removing a folder that is gone or not empty. */
function tryTo(step: () => void): void {
  try {
    step();
  } catch {}
}

/** Keeps other commands from changing a folder until this one ends, or refuses if another is at work there. */
export function lockFolder(folder: string, signal: AbortSignal): void {
  const host = hostname().replaceAll(/[^\w.-]/g, '_');
  const own = resolve(folder, `in-use-by-${process.pid}-on-${host}`);
  const firstMade = attempt('write', folder, () => fs.mkdirSync(own, { recursive: true })) ?? own;
  const renew = () => tryTo(() => fs.utimesSync(own, new Date(), new Date()));
  renew();
  setInterval(renew, RENEW_MS).unref();
  function release(): void {
    for (let path = own; path.startsWith(firstMade); path = dirname(path)) tryTo(() => fs.rmdirSync(path));
  }
  process.once('exit', release);
  signal.addEventListener('abort', release);

  for (const name of attempt('read', folder, () => fs.readdirSync(folder))) {
    const [, pid, where] = MARK.exec(name) ?? [];
    const path = join(folder, name);
    if (!pid || resolve(path) === own) continue;
    const isRecent = Date.now() - Number(statOf(path)?.mtimeMs) < EXPIRE_MS;
    if (isRecent && (where !== host || isRunning(Number(pid))))
      throw new WebtopicsError(
        'write-failed',
        `Another command (process ${pid} on ${where}) is writing to ${folder}. Wait for it to end, or use another folder. If it has ended, delete ${path}.`,
      );
    tryTo(() => fs.rmdirSync(path));
  }
}
