import { messageOf } from '../../core/errors.ts';

// A worker's whole program. It is a string so that no bundler or server has a file to lose.
const SERVE = `({ module, memory, scratch, started }) =>
  new WebAssembly.Instance(module, { env: { memory } }).exports.serve(scratch, started)`;

export interface WorkerStart {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly scratch: number;
  /** Where the worker sets a flag before it takes its first task. */
  readonly started: number;
}

/** Node's own modules, reached without an import that a bundler would try to resolve. */
export const builtin: typeof process.getBuiltinModule = (name: string) =>
  globalThis.process?.getBuiltinModule?.(name) as never;

/** The threads that can share memory here. A page must be cross-origin isolated to have more than one. */
export function usableThreads(wanted?: number): number {
  const os = builtin('node:os');
  if (!os && !globalThis.crossOriginIsolated) return 1;
  return wanted ?? os?.availableParallelism() ?? navigator.hardwareConcurrency ?? 1;
}

/** Starts a worker, and returns the function that ends it. `onEnd` is told if it fails or exits first. */
export function startWorker(start: WorkerStart, onEnd: (reason: string) => void): () => void {
  if (typeof Worker === 'undefined') {
    const threads = builtin('node:worker_threads');
    const source = `(${SERVE})(require('node:worker_threads').workerData)`;
    const worker = new threads.Worker(source, { eval: true, execArgv: [], workerData: start });
    worker.on('error', (error) => onEnd(messageOf(error)));
    worker.on('exit', (code) => onEnd(`it exited with code ${code}`));
    return () => void worker.terminate();
  }
  const url = URL.createObjectURL(
    new Blob([`onmessage = ({ data }) => (${SERVE})(data)`], { type: 'text/javascript' }),
  );
  const worker = new Worker(url, { type: 'module' });
  worker.addEventListener(
    'error',
    (event) => (event.preventDefault(), onEnd(event.message ?? 'it did not load')),
  );
  worker.postMessage(start);
  return () => {
    worker.terminate();
    URL.revokeObjectURL(url);
  };
}
