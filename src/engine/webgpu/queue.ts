import { Batch } from './batch.ts';
import type { Owner } from './owner.ts';
import { type Kernel, LAUNCH_BYTES, type Pipeline, pipelineFor } from './pipelines.ts';

// Work is counted in bytes moved. The least budget of a submission is 100 ms on a GPU that moves 10 GB/s. It grows
// to what the device is seen to do in 25 ms, since cutting a dispatch idles a large GPU. Cuts change no result.
const MIN_BUDGET = 1e9;
const MAX_BUDGET = 64e9;
const BUDGET_MS = 25;
/** How many budgets the host may run ahead of the device. */
const AHEAD = 8;
/** Turns that wait for each other take a microsecond or two on any GPU, however large. */
const MAX_TURNS = 50_000;
const TOTALS_BYTES = 2 ** 20;
const DOWNLOAD_BYTES = 2 ** 24;

/** A total that is still being added up. */
export interface RunningTotal {
  value: number;
}

/** One run of a kernel, of any size. */
export interface Launch {
  readonly kernel: Kernel;
  readonly buffers: readonly GPUBuffer[];
  readonly groups: number;
  /** The bytes that one workgroup moves, or that all those before a given one do. */
  readonly work: number | ((group: number) => number);
  /** The most turns that one lane takes in a row, where that is many. */
  readonly turns?: number;
  /** The shader's `Parameters`: its u32 fields, then its f32 fields. */
  readonly integers?: readonly (number | boolean)[];
  readonly floats?: readonly number[];
  /** Receives the sum of what the workgroups pass to `setTotal`. */
  readonly total?: RunningTotal;
}

/** Runs an engine's launches and transfers in order, in submissions that are short enough for a watchdog. */
export class Queue {
  readonly owner: Owner;
  readonly #batch: Batch;
  readonly #scratch = new Map<string, GPUBuffer>();
  #tail: Promise<void> = Promise.resolve();
  #steps = 0;
  #totals: { total: RunningTotal; start: number; end: number }[] = [];
  #budget = MIN_BUDGET;
  #batchWork = 0;
  #batchTurns = 0;
  /** The work since the device was last known to be idle, and when the first of it was recorded. */
  #busy = { work: 0, since: 0 };

  constructor(owner: Owner) {
    this.owner = owner;
    this.#batch = new Batch(owner, Math.min(TOTALS_BYTES, bindingBytes(owner.device)));
  }

  #enqueue(step: () => void | Promise<void>): void {
    this.#steps++;
    this.#tail = this.#tail.then(async () => {
      try {
        if (this.owner.failed) return;
        await step();
        if (this.#steps === 1) this.#submit();
      } catch (error) {
        this.owner.fail(error);
      } finally {
        this.#steps--;
      }
    });
  }

  #submit(): void {
    this.#batch.submit();
    this.#batchWork = this.#batchTurns = 0;
  }

  launch(launch: Launch): void {
    if (launch.groups === 0) return;
    const pipeline = pipelineFor(this.owner, launch.kernel);
    this.#enqueue(async () => this.#dispatch(launch, await this.owner.wait(pipeline)));
  }

  async #dispatch(launch: Launch, pipeline: Pipeline): Promise<void> {
    const { buffers, work, turns = 0, integers = [], floats = [], total } = launch;
    const before = typeof work === 'number' ? (group: number) => group * work : work;
    const capacity = this.#batch.totals.size / 4;
    const widest = Math.min(this.owner.device.limits.maxComputeWorkgroupsPerDimension, capacity);
    for (let first = 0; first < launch.groups;) {
      let groups = Math.min(launch.groups - first, widest);
      const cost = () => before(first + groups) - before(first);
      while (groups > 1 && cost() > this.#budget) groups = Math.ceil(groups / 2);
      const full = total && this.#totalsUsed + groups > capacity;
      if (full || this.#busy.work > AHEAD * this.#budget) await this.#settle();
      if (this.#batchWork + cost() > this.#budget || this.#batchTurns + turns > MAX_TURNS) this.#submit();

      const words = new Uint32Array(LAUNCH_BYTES / 4);
      words.set([first, this.#totalsUsed, 0, 0, ...integers.map(Number)]);
      new Float32Array(words.buffer).set(floats, 4 + integers.length);
      if (total) this.#totals.push({ total, start: words[1], end: words[1] + groups });
      if (this.#busy.work === 0) this.#busy.since = performance.now();
      this.#busy.work += cost();
      this.#batchWork += cost();
      this.#batchTurns += turns;
      this.#batch.add({ pipeline, buffers, groups, launch: words });
      first += groups;
    }
  }

  get #totalsUsed(): number {
    return this.#totals.at(-1)?.end ?? 0;
  }

  /** Waits for the device, and finishes the totals in f64. */
  async #settle(): Promise<void> {
    this.#submit();
    await this.#batch.download(this.#batch.totals, 0, 4 * this.#totalsUsed, (parts) => {
      for (const { total, start, end } of this.#totals)
        for (let i = start; i < end; i++) total.value += parts[i];
    });
    const { work, since } = this.#busy;
    if (work > this.#budget) {
      const seen = (work * BUDGET_MS) / (performance.now() - since);
      this.#budget = Math.min(Math.max(seen, MIN_BUDGET), MAX_BUDGET);
    }
    this.#totals = [];
    this.#busy.work = 0;
  }

  /** The caller may reuse `data` at once. */
  write(buffer: GPUBuffer, offset: number, data: Float32Array | Uint32Array): void {
    if (this.#steps === 0) return this.#batch.upload(buffer, offset, data);
    const copy = data.slice();
    this.#enqueue(() => this.#batch.upload(buffer, offset, copy));
  }

  /** A new buffer that holds `data`. */
  store(label: string, data: Uint32Array): GPUBuffer {
    const buffer = this.owner.allocate(label, Math.max(data.byteLength, 16));
    this.write(buffer, 0, data);
    return buffer;
  }

  /** Before `finish` resolves, shows `use` the buffer's first rows, some at a time. */
  read(
    buffer: GPUBuffer,
    rows: number,
    rowBytes: number,
    use: (floats: Float32Array, firstRow: number) => void,
  ) {
    const step = Math.floor(Math.min(DOWNLOAD_BYTES, this.owner.device.limits.maxBufferSize - 4) / rowBytes);
    for (let row = 0; row < rows; row += step) {
      const bytes = Math.min(step, rows - row) * rowBytes;
      this.#enqueue(() => this.#batch.download(buffer, row * rowBytes, bytes, (floats) => use(floats, row)));
    }
  }

  release(buffer: GPUBuffer): void {
    if (this.#steps === 0) return this.owner.free(buffer);
    this.#enqueue(() => {
      this.#submit();
      this.owner.free(buffer);
    });
  }

  /** A buffer of at least `bytes` for passing values between launches. One that nothing writes holds zeros. */
  scratch(name: string, bytes: number, usage: 'storage' | 'uniform' = 'storage'): GPUBuffer {
    const present = this.#scratch.get(name);
    if (present && present.size >= bytes) return present;
    if (present) this.release(present);
    const buffer = this.owner.allocate(name, Math.max(bytes, 16), usage);
    this.#scratch.set(name, buffer);
    return buffer;
  }

  async finish(): Promise<void> {
    this.#enqueue(() => this.#settle());
    await this.#tail;
    this.owner.throwIfFailed();
  }
}

/** The largest buffer that can be bound whole. Capped, so that shaders can count its bytes in 32 bits. */
export function bindingBytes({ limits }: GPUDevice): number {
  return Math.floor(Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize, 2 ** 30) / 16) * 16;
}
