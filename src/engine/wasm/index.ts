import type { Engine, EngineRequest } from '../engine.ts';
import { planMemory } from './capacity.ts';
import {
  mixtureKernels,
  samplerKernels,
  sentenceKernels,
  temperedKernels,
  variationalKernels,
} from './kernels.ts';
import { Machine, type MachineOptions } from './machine.ts';
import { createStorage } from './storage.ts';
import { usableThreads } from './workers.ts';

/** Non-zeros times topics that repay a thread's start within a fit. */
const WORK_PER_THREAD = 1_000_000;
/** The pipeline has no more lanes than this. */
const MAX_THREADS = 32;

async function createShard(options: MachineOptions): Promise<Engine> {
  const machine = await Machine.start(options);
  return {
    ...createStorage(machine, options.topics),
    ...variationalKernels(machine),
    ...temperedKernels(machine),
    ...samplerKernels(machine),
    ...sentenceKernels(machine),
    ...mixtureKernels(machine),
  };
}

/** `shardBytes` is the most that one memory should hold. */
export async function createWasmEngine(
  request: EngineRequest,
  threads?: number,
  shardBytes?: number,
): Promise<Engine> {
  const { topics, nonZeros, signal } = request;
  const { shards, bytesEach } = planMemory(request, shardBytes);
  const worthwhile = Math.max(Math.floor((nonZeros * topics) / WORK_PER_THREAD), 1);
  const count = Math.min(
    threads ? usableThreads(threads) : Math.min(usableThreads(), worthwhile),
    MAX_THREADS,
  );
  const options = { topics, bytes: bytesEach, threads: count, signal };
  if (shards === 1) return createShard(options);

  const { shardEngine } = await import('../sharded.ts');
  const engines: Engine[] = [];
  try {
    while (engines.length < shards) engines.push(await createShard(options));
    return shardEngine(engines);
  } catch (error) {
    for (const engine of engines) engine.dispose();
    throw error;
  }
}
