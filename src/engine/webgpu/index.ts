import { throwIfAborted } from '../../core/errors.ts';
import { Pacer } from '../../core/pacer.ts';
import type { Engine, EngineRequest, Resource } from '../engine.ts';
import { describeAdapter, requestDevice } from './adapter.ts';
import { createAssignments, type GpuAssignments, readAssignments } from './assignments.ts';
import { checkCapacity, estimateBytes } from './capacity.ts';
import { blend, reduceColumns } from './kernels/dense.ts';
import { drawTopics, sampleTokens } from './kernels/sampler.ts';
import { attend, createChains } from './kernels/sentences.ts';
import { prepareSweep, sweep } from './kernels/sweep.ts';
import { weightKernels } from './kernels/weights.ts';
import { createMatrix } from './matrix.ts';
import { deviceRefused, Owner } from './owner.ts';
import { Queue } from './queue.ts';
import { type Allocated, bufferOf, createTable, readTable, writeTable } from './tables.ts';
import { chooseTeam, type Tuning } from './team.ts';

export { findAdapter, isSoftware } from './adapter.ts';

/** From this many non-zeros, preparing a matrix takes long enough to hide the compiling of the sweep. */
const LARGE_MATRIX = 2e5;

function assemble(owner: Owner, request: EngineRequest, tuning?: Tuning): Engine {
  const { topics, wordTables, signal } = request;
  const [queue, team] = [new Queue(owner), chooseTeam(owner.device, topics, tuning)];
  return {
    backend: 'webgpu',
    device: describeAdapter(owner.device.adapterInfo),
    topics,
    async matrix(counts, words) {
      // Word sums need a second word table, so inference is spared the transposition.
      const transposed = wordTables > 1;
      if (transposed && counts.words.length >= LARGE_MATRIX) prepareSweep(queue, team);
      return createMatrix(queue, team, { counts, words, transposed }, new Pacer(signal));
    },
    table: (axis, rows, columns = topics) => createTable(queue, topics, axis, rows, columns),
    write: (table, values, firstRow = 0) => writeTable(queue, table, values, firstRow),
    read: (table) => readTable(queue, table),
    release(resource) {
      for (const buffer of (resource as Resource & Allocated).buffers) queue.release(buffer);
    },
    finish: () => queue.finish(),
    dispose: () => owner.dispose(),
    sweep: (task) => sweep(queue, team, task),
    blend: (task) => blend(queue, task),
    columnSums: ({ out, table, offset }) =>
      reduceColumns(queue, bufferOf(out), table, { largest: false, offset }),
    ...weightKernels(queue, team),
    assignments: ({ words }, counts) =>
      createAssignments(queue, topics, { counts, words }, new Pacer(signal)),
    readAssignments: (assignments) => readAssignments(queue, assignments as GpuAssignments),
    drawTopics: (task) => drawTopics(queue, task),
    sampleTokens: (task) => sampleTokens(queue, team, task),
    chains: (offsets) => createChains(queue, topics, offsets, new Pacer(signal)),
    attend: (task) => attend(queue, team, task),
  };
}

/** An engine on a device of its own, made from the adapter, or on a borrowed one, which it never destroys. */
export async function createWebGpuEngine(
  request: EngineRequest,
  source: { adapter: GPUAdapter } | { device: GPUDevice },
  tuning?: Tuning,
): Promise<Engine> {
  const borrowed = 'device' in source;
  const device = borrowed
    ? source.device
    : await requestDevice(source.adapter).catch((error: unknown) => Promise.reject(deviceRefused(error)));
  const owner = new Owner(device, borrowed, estimateBytes(request), request.signal);
  try {
    throwIfAborted(request.signal);
    checkCapacity(device, request);
    return assemble(owner, request, tuning);
  } catch (error) {
    owner.fail(error);
    throw error;
  }
}
