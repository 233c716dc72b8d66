import { sum } from '../../core/arrays.ts';
import { throwIfAborted, WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import { Pacer } from '../../core/pacer.ts';
import { Heap } from './heap.ts';
import { compileKernels, type Exports, type Kernel } from './module.ts';
import { startWorker } from './workers.ts';

/** A step of the queue: a job for the threads, or something for the host to do in turn. */
type Step = { kernel: Kernel; tasks: number; args: readonly number[] } | (() => void);

/** Bytes of a thread's scratch for each byte of a row, as assembly/quads.ts lays it out. That of blocks.ts fits too. */
const SCRATCH_ROWS = 8;
/** Floats in a task over rows: enough to hide the cost of claiming it. */
const TASK_FLOATS = 16_384;

/** About 100 microseconds. */
const MAX_SPINS = 1000;

export interface MachineOptions {
  readonly topics: number;
  readonly bytes: number;
  readonly threads: number;
  readonly signal?: AbortSignal;
}

/**
 * The kernels, their memory and their threads. The calling thread takes tasks like any other, in slices that
 * leave its event loop alive, so work begins at once and workers join as they come up.
 */
export class Machine {
  readonly heap: Heap;
  readonly threads: number;
  readonly pacer: Pacer;
  /** Bytes in a row of K floats, padded to whole vectors. */
  readonly stride: number;
  readonly maxLanes: number;
  readonly #exports: Exports;
  readonly #scratch: number;
  readonly #signal: AbortSignal | undefined;
  readonly #endWorkers: (() => void)[] = [];
  #queue: Step[] = [];
  #draining: Promise<void> = Promise.resolve();
  #pending = 0;
  #spare = { address: 0, bytes: 0 };
  #failure: WebtopicsError | undefined;

  static async start(options: MachineOptions): Promise<Machine> {
    const module = await compileKernels(options.threads > 1);
    const heap = new Heap(options.bytes, options.threads > 1);
    // The asynchronous form waits for another thread, which would double the time of a small inference.
    const { exports } = new WebAssembly.Instance(module, { env: { memory: heap.memory } });
    return new Machine(options, module, heap, exports as unknown as Exports);
  }

  private constructor(options: MachineOptions, module: WebAssembly.Module, heap: Heap, exports: Exports) {
    this.heap = heap;
    this.threads = options.threads;
    this.pacer = new Pacer(options.signal);
    this.stride = 16 * Math.ceil(options.topics / 4);
    this.maxLanes = exports.MAX_LANES.value;
    this.#exports = exports;
    this.#signal = options.signal;
    heap.allocate(exports.CONTROL_BYTES.value);
    exports.setTopics(options.topics, this.stride);
    const scratches = Array.from({ length: this.threads }, () =>
      heap.allocate(SCRATCH_ROWS * this.stride + 512),
    );
    this.#scratch = scratches[0];
    for (const scratch of scratches.slice(1)) this.#addWorker(module, scratch);
  }

  /** A worker that never starts, as under a strict content policy, only costs speed. One that dies may hold a task. */
  #addWorker(module: WebAssembly.Module, scratch: number): void {
    const { heap } = this;
    const started = heap.allocate(4);
    const onEnd = (reason: string) => {
      if (Atomics.load(heap.integers(started, 1), 0) === 0) return;
      const message = say`A worker thread ended during the work (${reason}). Try again. If it happens again, use ${option('threads', 1)}.`;
      this.#failure ??= new WebtopicsError('worker-failed', message);
    };
    try {
      this.#endWorkers.push(startWorker({ module, memory: heap.memory, scratch, started }, onEnd));
    } catch {
      // The other threads do its share.
    }
  }

  enqueue(kernel: Kernel, tasks: number, args: readonly number[]): void {
    if (tasks > 0) this.#queue.push({ kernel, tasks, args });
  }

  /** Runs `action` once the work so far is done: now, if there is none. */
  after(action: () => void): void {
    if (this.idle) action();
    else this.#queue.push(action);
  }

  /** A block with any content, for use within one kernel. Queued kernels run in turn, so they all share it. */
  spare(bytes: number): number {
    const old = this.#spare;
    if (old.bytes >= bytes) return old.address;
    if (old.address) this.after(() => this.heap.release(old.address));
    this.#spare = { address: this.heap.allocate(bytes), bytes };
    return this.#spare.address;
  }

  get idle(): boolean {
    return this.#queue.length === 0 && this.#pending === 0;
  }

  get rowsPerTask(): number {
    return Math.min(Math.ceil((4 * TASK_FLOATS) / this.stride), 256);
  }

  /** Queues a job that leaves an f64 for each of its `parts`, and adds those up in order. */
  enqueueTotal(parts: number, queue: (address: number) => void): { value: number } {
    const total = { value: NaN };
    const address = this.heap.allocate(8 * parts);
    queue(address);
    this.after(() => {
      total.value = sum(this.heap.doubles(address, parts));
      this.heap.release(address);
    });
    return total;
  }

  /** Queues a kernel over rows. */
  enqueueRows(
    kernel: Kernel,
    rows: number,
    args: readonly number[],
    perTask = this.rowsPerTask,
  ): { value: number } {
    const tasks = Math.max(Math.ceil(rows / perTask), 1);
    return this.enqueueTotal(tasks, (totals) =>
      this.enqueue(kernel, tasks, [rows, perTask, totals, ...args]),
    );
  }

  finish(): Promise<void> {
    const steps = this.#queue;
    this.#queue = [];
    this.#pending++;
    this.#draining = this.#draining.then(() => this.#run(steps)).finally(() => this.#pending--);
    return this.#draining;
  }

  async #run(steps: readonly Step[]): Promise<void> {
    const exports = this.#exports;
    throwIfAborted(this.#signal);
    for (const step of steps) {
      if (this.#failure) throw this.#failure;
      if (typeof step === 'function') {
        step();
        continue;
      }
      const slots = new DataView(this.heap.memory.buffer, exports.ARGUMENTS.value);
      step.args.forEach(
        (value, i) => (slots.setUint32(8 * i, value, true), slots.setFloat32(8 * i + 4, value, true)),
      );
      exports.open(exports[step.kernel].value, step.tasks, this.threads > 1 && step.tasks > 1);
      for (let spins = 0; ; spins++) {
        if (exports.step(this.#scratch)) spins = 0;
        else if (exports.close()) break;
        // A page's own thread may not wait, and spins on.
        else if (spins > MAX_SPINS && typeof document === 'undefined') exports.nap();
        if (!this.pacer.due) continue;
        await this.pacer.pause();
        if (this.#failure) throw this.#failure;
      }
    }
  }

  dispose(): void {
    this.#failure ??= new WebtopicsError('aborted', 'The engine has been disposed of.');
    this.#exports.stop();
    for (const end of this.#endWorkers.splice(0)) end();
  }
}
