import type { Engine, EngineRequest } from '../engine.ts';
import { createKernels } from './kernels.ts';
import { Machine } from './machine.ts';
import { createStorage } from './storage.ts';
import { usableThreads } from './workers.ts';

/** Non-zeros times topics that repay a thread's start within a fit. */
const WORK_PER_THREAD = 1_000_000;

function estimateBytes({
  topics,
  documents,
  words,
  nonZeros,
  documentTables,
  wordTables,
}: EngineRequest): number {
  const row = 16 * Math.ceil(topics / 4);
  return (
    8 * nonZeros +
    documents * (documentTables * row + 40) +
    words * ((wordTables + 1) * row + 16) +
    64 * row +
    65_536
  );
}

export async function createWasmEngine(request: EngineRequest, threads?: number): Promise<Engine> {
  const { topics, nonZeros, signal } = request;
  const worthwhile = Math.max(Math.floor((nonZeros * topics) / WORK_PER_THREAD), 1);
  const count = threads ? usableThreads(threads) : Math.min(usableThreads(), worthwhile, 32);
  const machine = await Machine.start({ topics, bytes: estimateBytes(request), threads: count, signal });
  return { ...createStorage(machine, topics), ...createKernels(machine) };
}
