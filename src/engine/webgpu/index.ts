import { throwIfAborted } from '../../core/errors.ts';
import { Pacer } from '../../core/pacer.ts';
import type { Engine, EngineRequest, Resource } from '../engine.ts';
import { describeAdapter } from './adapter.ts';
import { createAssignments, type GpuAssignments, readAssignments } from './assignments.ts';
import { createBlockMatrix } from './block-matrix.ts';
import { checkCapacity, downloadBytes, estimateBytes } from './capacity.ts';
import { withConservationChecks } from './checks/conservation.ts';
import { withSelfTest } from './checks/self-test.ts';
import { withSpotChecks } from './checks/spot-checks.ts';
import { blend, reduceColumns } from './kernels/dense.ts';
import { drawTopics, sampleTokens } from './kernels/sampler.ts';
import { attend, createChains } from './kernels/sentences.ts';
import { scoreDocuments, sweep, sweepBlocks } from './kernels/sweep.ts';
import { temper } from './kernels/temper.ts';
import { softmax, weightKernels } from './kernels/weights.ts';
import { createMatrix } from './matrix.ts';
import { Owner } from './owner.ts';
import { Queue } from './queue.ts';
import { type Allocated, bufferOf, createTable, readTable, writeTable } from './tables.ts';
import { chooseTeam, type Tuning } from './team.ts';

function queueFor(owner: Owner, request: EngineRequest): Queue {
  return new Queue(owner, downloadBytes(owner.device, request));
}

function assemble(queue: Queue, request: EngineRequest, tuning?: Tuning): Engine {
  const { topics, fixedWords, signal } = request;
  const { owner } = queue;
  const team = chooseTeam(owner.device, topics, tuning);
  return {
    backend: 'webgpu',
    device: describeAdapter(owner.device.adapterInfo),
    topics,
    runsAhead: true,
    matrix: (counts, words) =>
      createMatrix(queue, team, { counts, words, transposed: !fixedWords }, new Pacer(signal)),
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
    temper: (task) => temper(queue, task),
    blockMatrix: (counts, layout) => createBlockMatrix(queue, team, { counts, layout }, new Pacer(signal)),
    sweepBlocks: (task) => sweepBlocks(queue, team, task),
    assignments: ({ words }, counts) =>
      createAssignments(queue, topics, { counts, words }, new Pacer(signal)),
    readAssignments: (assignments) => readAssignments(queue, assignments as GpuAssignments),
    drawTopics: (task) => drawTopics(queue, task),
    sampleTokens: (task) => sampleTokens(queue, team, task),
    chains: (offsets) => createChains(queue, topics, offsets, new Pacer(signal)),
    attend: (task) => attend(queue, team, task),
    scoreDocuments: (task) => scoreDocuments(queue, team, task),
    softmax: (task) => softmax(queue, team, task),
  };
}

function withOwner(request: EngineRequest, device: GPUDevice, create: (owner: Owner) => Engine): Engine {
  throwIfAborted(request.signal);
  checkCapacity(device, request);
  const owner = new Owner(device, estimateBytes(request), request.signal);
  try {
    return create(owner);
  } catch (error) {
    owner.fail(error);
    throw error;
  }
}

/** The bare kernels, for tests and benchmarks. The device is never destroyed. */
export function createUncheckedEngine(request: EngineRequest, device: GPUDevice, tuning?: Tuning): Engine {
  return withOwner(request, device, (owner) => assemble(queueFor(owner, request), request, tuning));
}

/** An engine that checks the device's work, and fails for good with 'device-fault' when a check does. */
export function createWebGpuEngine(request: EngineRequest, device: GPUDevice): Engine {
  return withOwner(request, device, (owner) => {
    const queue = queueFor(owner, request);
    const pacer = new Pacer(request.signal);
    const spotChecked = withSpotChecks(assemble(queue, request), queue, pacer);
    const tested = withSelfTest(spotChecked, request, owner, (job) => assemble(queueFor(owner, job), job));
    return withConservationChecks(tested, owner, pacer);
  });
}
