import { invalidOption } from '../core/checks.ts';
import { throwIfAborted, unlessAborted, WebtopicsError } from '../core/errors.ts';
import { option, say, wordMessage } from '../core/messages.ts';
import { checkOptions, choice, custom, integer, type OptionsOf, type OptionTable } from '../core/options.ts';
import type { Engine, EngineRequest } from './engine.ts';
import { usableThreads } from './wasm/workers.ts';

export const BACKEND_OPTIONS = {
  backend: {
    type: choice(['auto', 'webgpu', 'wasm', 'reference']),
    help: 'Where the work is done (reference is slow f64; a named one that is missing is an error)',
    default: 'auto' as const,
    label: 'Run on',
    valueLabels: {
      auto: 'The fastest here',
      webgpu: 'WebGPU',
      wasm: 'WebAssembly',
      reference: 'The slow reference',
    },
  },
  threads: {
    type: integer(1, 256),
    help: "CPU threads; a backend's result does not depend on them",
    defaultText: 'all cores',
  },
  device: {
    type: custom<GPUDevice>(
      'code',
      'a GPUDevice',
      (device) => typeof device?.createComputePipeline === 'function',
    ),
    help: 'Your own GPUDevice, which is borrowed and never destroyed',
  },
} satisfies OptionTable;

export type BackendChoice = OptionsOf<typeof BACKEND_OPTIONS>;

export function checkBackendChoice({ backend = 'auto', device, threads }: BackendChoice): void {
  checkOptions('The backend', BACKEND_OPTIONS, { backend, device, threads });
  if (device && backend !== 'auto' && backend !== 'webgpu')
    throw invalidOption('backend', "'webgpu' with a device", backend);
}

/**
 * Non-zeros times topics, for each CPU thread, from which `auto` takes the GPU. It is an estimate, not a measurement:
 * the CPU should do a smaller job in about the time that it takes to open a device and compile for it.
 */
const GPU_WORK_PER_THREAD = 1e7;

/** A fixed rule, and never a timing, so that one seed gives the same bytes in every run on a machine. */
function isWorthGpu(
  { nonZeros, topics }: Pick<EngineRequest, 'nonZeros' | 'topics'>,
  threads?: number,
): boolean {
  return nonZeros * topics >= GPU_WORK_PER_THREAD * usableThreads(threads);
}

export function noAdapter(): string {
  return `WebGPU has no adapter here.${globalThis.process?.versions?.node ? ' In Node, the GPU needs `npm install webgpu`.' : ''}`;
}

type Work<T> = (engine: Engine, notes: readonly string[]) => Promise<T>;

async function using<T>(engine: Engine, work: Work<T>, notes: readonly string[] = []): Promise<T> {
  try {
    return await work(engine, notes);
  } finally {
    engine.dispose();
  }
}

/** The result of `work` on the GPU; undefined if there is none. */
async function onGpu<T>({ backend, device }: BackendChoice, request: EngineRequest, work: Work<T>) {
  const { signal } = request;
  const gpu = device
    ? undefined
    : await unlessAborted((await import('./webgpu/kept-device.ts')).findGpu(), signal);
  // A software adapter is far slower than WebAssembly.
  const opening = device ?? (gpu?.software && backend !== 'webgpu' ? undefined : gpu?.device());
  if (!opening) return undefined;
  const [{ createWebGpuEngine }, opened] = await unlessAborted(
    Promise.all([import('./webgpu/index.ts'), opening]),
    signal,
  );
  try {
    return { result: await using(createWebGpuEngine(request, opened), work) };
  } catch (error) {
    if (error instanceof WebtopicsError && error.code === 'device-lost') gpu?.discard();
    throw error;
  }
}

async function openCpu({ backend, threads }: BackendChoice, request: EngineRequest): Promise<Engine> {
  if (backend === 'reference') return (await import('./reference/index.ts')).createReferenceEngine(request);
  return (await import('./wasm/index.ts')).createWasmEngine(request, threads);
}

const GPU_FAULTS = new Set([
  'device-lost',
  'device-fault',
  'out-of-memory',
  'too-large',
  'backend-unavailable',
]);

/**
 * Runs `work` on the chosen backend, and frees the engine whatever happens. Under `auto`, work that the GPU
 * fails runs again on the CPU. `notes` tells the user of such choices.
 */
export async function withEngine<T>(
  wanted: BackendChoice,
  request: EngineRequest,
  work: Work<T>,
): Promise<T> {
  const { backend = 'auto', device, threads } = wanted;
  throwIfAborted(request.signal);
  if (backend === 'webgpu') {
    const done = await onGpu(wanted, request, work);
    if (done) return done.result;
    throw new WebtopicsError('backend-unavailable', say`${noAdapter()} Use ${option('backend', 'auto')}.`);
  }
  const notes: string[] = [];
  if (backend === 'auto' && (device || isWorthGpu(request, threads))) {
    try {
      const done = await onGpu(wanted, request, work);
      if (done) return done.result;
      notes.push('No hardware GPU adapter was found, so the work was done on the CPU.');
    } catch (error) {
      if (!(error instanceof WebtopicsError && GPU_FAULTS.has(error.code))) throw error;
      // The note leaves out the error's advice on options, which has now been followed.
      notes.push(
        `The GPU failed, so the work was done on the CPU. ${wordMessage(error.parts, () => undefined)}`,
      );
    }
  }
  return using(await openCpu(wanted, request), work, notes);
}
