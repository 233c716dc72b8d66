import { checkChoice, checkInteger, invalidOption } from '../core/checks.ts';
import { throwIfAborted, WebtopicsError } from '../core/errors.ts';
import type { Backend, Engine, EngineRequest } from './engine.ts';

export interface BackendChoice {
  readonly backend?: Backend | 'auto';
  readonly device?: GPUDevice;
  readonly threads?: number;
}

export function checkBackendChoice({ backend = 'auto', device, threads }: BackendChoice): void {
  checkChoice('backend', backend, ['auto', 'webgpu', 'wasm', 'reference']);
  if (threads !== undefined) checkInteger('threads', threads, 1, 256);
  if (device === undefined) return;
  if (typeof device?.createComputePipeline !== 'function')
    throw invalidOption('device', 'a GPUDevice', device);
  if (backend !== 'auto' && backend !== 'webgpu')
    throw invalidOption('backend', "'webgpu' with a device", backend);
}

/** The GPU to use, if any. `auto` passes over a software adapter, which is far slower than WebAssembly. */
async function findGpu({ backend = 'auto', device }: BackendChoice) {
  if (device) return { device };
  if (backend !== 'auto' && backend !== 'webgpu') return undefined;
  const { findAdapter, isSoftware } = await import('./webgpu/adapter.ts');
  const adapter = await findAdapter();
  if (backend === 'auto') return adapter && !isSoftware(adapter) ? { adapter } : undefined;
  if (adapter) return { adapter };
  throw new WebtopicsError(
    'backend-unavailable',
    "WebGPU has no adapter here. Use the backend 'auto' or 'wasm'; in Node, the GPU needs `npm install webgpu`.",
  );
}

async function openCpu({ backend, threads }: BackendChoice, request: EngineRequest): Promise<Engine> {
  if (backend === 'reference') return (await import('./reference/index.ts')).createReferenceEngine(request);
  return (await import('./wasm/index.ts')).createWasmEngine(request, threads);
}

const GPU_FAULTS = new Set(['device-lost', 'out-of-memory', 'too-large', 'backend-unavailable']);

/**
 * Runs `work` on the chosen backend, and frees the engine whatever happens. Under `auto`, work that the GPU
 * fails runs again on the CPU. `notes` tells the user of such choices.
 */
export async function withEngine<T>(
  choice: BackendChoice,
  request: EngineRequest,
  work: (engine: Engine, notes: readonly string[]) => Promise<T>,
): Promise<T> {
  async function run(engine: Engine, notes: readonly string[]): Promise<T> {
    try {
      return await work(engine, notes);
    } finally {
      engine.dispose();
    }
  }

  throwIfAborted(request.signal);
  const automatic = (choice.backend ?? 'auto') === 'auto';
  const notes: string[] = [];
  const gpu = await findGpu(choice);
  if (gpu) {
    try {
      const { createWebGpuEngine } = await import('./webgpu/index.ts');
      return await run(await createWebGpuEngine(request, gpu), notes);
    } catch (error) {
      if (!(automatic && error instanceof WebtopicsError && GPU_FAULTS.has(error.code))) throw error;
      notes.push(`The GPU failed, so the work was done on the CPU. ${error.message}`);
    }
  } else if (automatic) notes.push('No hardware GPU adapter was found, so the work was done on the CPU.');
  return run(await openCpu(choice, request), notes);
}
