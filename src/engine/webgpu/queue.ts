import { Batch } from './batch.ts';
import { type Budget, budgetOf } from './budget.ts';
import { Downloads, type Receiver } from './downloads.ts';
import type { Owner } from './owner.ts';
import { type Kernel, LAUNCH_BYTES, type Pipeline, pipelineFor } from './pipelines.ts';

/**
 * The host stays at most two stretches of so many full submissions ahead, so that an abort soon frees the GPU and no wait
 * for a sound device nears the time limit.
 */
const STRETCH = 16;
/** Turns that wait for each other take a microsecond or two on any GPU, however large. */
const MAX_TURNS = 50_000;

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
  readonly #downloads: Downloads;
  readonly #budget: Budget;
  readonly #scratch = new Map<string, GPUBuffer>();
  #tail: Promise<void> = Promise.resolve();
  #steps = 0;
  #totals: { total: RunningTotal; start: number; end: number }[] = [];
  #batchWork = 0;
  #batchTurns = 0;
  /** The work since the device was last asked to report, and when the first of it was recorded. */
  #stretch = { work: 0, turns: 0, since: 0 };
  #earlierStretch: Promise<unknown> | undefined;
  /** The callers that wait for the next read-back. */
  #waiting: ((delivery: Promise<void>) => void)[] = [];

  /** `downloadBytes` is the most that comes back in one round trip. */
  constructor(owner: Owner, downloadBytes: number) {
    this.owner = owner;
    const whole = (bytes: number) => 16 * Math.floor(bytes / 16);
    this.#batch = new Batch(owner, Math.min(whole(downloadBytes / 5), bindingBytes(owner.device)));
    this.#downloads = new Downloads(owner, whole(downloadBytes));
    this.#budget = budgetOf(owner.device);
  }

  #enqueue(step: () => void | Promise<void>): void {
    this.#steps++;
    this.#tail = this.#tail.then(async () => {
      try {
        this.owner.throwIfFailed();
        await step();
        if (this.#steps === 1) this.#flush();
      } catch (error) {
        this.owner.fail(error);
        for (const answer of this.#waiting.splice(0)) answer(this.owner.check());
      } finally {
        this.#steps--;
      }
    });
  }

  #submit(): void {
    this.#batch.submit();
    this.#batchWork = this.#batchTurns = 0;
  }

  /** Hands the device all the work so far, and asks for the results that someone waits for. */
  #flush(): void {
    this.#submit();
    if (this.#waiting.length === 0) return;
    const delivery = this.#endStretch(this.#downloads.send());
    for (const answer of this.#waiting.splice(0)) answer(delivery);
  }

  /** Tells the budget how long the stretch took, once `done` resolves. */
  async #endStretch(done: Promise<unknown>): Promise<void> {
    const { work, since } = this.#stretch;
    this.#stretch = { work: 0, turns: 0, since: 0 };
    await done;
    this.#budget.observe(work, performance.now() - since);
  }

  get #isStretchFull(): boolean {
    const { work, turns } = this.#stretch;
    return work >= STRETCH * this.#budget.bytes || turns >= STRETCH * MAX_TURNS;
  }

  /** Waits for the stretch before this one. The device has this one to go on with. */
  async #keepPace(): Promise<void> {
    this.#submit();
    const earlier = this.#earlierStretch;
    const done = this.owner.device.queue.onSubmittedWorkDone();
    this.#earlierStretch = this.#endStretch(done).catch(() => {});
    if (earlier) await this.owner.wait(earlier);
  }

  launch(launch: Launch): void {
    if (launch.groups === 0) return;
    const compiling = pipelineFor(this.owner, launch.kernel);
    this.#enqueue(async () => {
      if (!compiling.ready) this.#submit();
      await this.#dispatch(launch, compiling.ready ?? (await this.owner.wait(compiling.result)));
    });
  }

  async #dispatch(launch: Launch, pipeline: Pipeline): Promise<void> {
    const { buffers, work, turns = 0, integers = [], floats = [], total } = launch;
    const before = typeof work === 'number' ? (group: number) => group * work : work;
    const capacity = this.#batch.totals.size / 4;
    const widest = Math.min(this.owner.device.limits.maxComputeWorkgroupsPerDimension, capacity);
    for (let first = 0; first < launch.groups;) {
      if (this.#isStretchFull) await this.#keepPace();
      const budget = this.#budget.bytes;
      let groups = Math.min(launch.groups - first, widest);
      const cost = () => before(first + groups) - before(first);
      while (groups > 1 && cost() > budget) groups = Math.ceil(groups / 2);
      if (total && this.#totalsUsed + groups > capacity) await this.#copyTotals();
      if (this.#batchWork + cost() > budget || this.#batchTurns + turns > MAX_TURNS) this.#submit();

      const words = new Uint32Array(LAUNCH_BYTES / 4);
      words.set([first, this.#totalsUsed, 0, 0, ...integers.map(Number)]);
      new Float32Array(words.buffer).set(floats, 4 + integers.length);
      if (total) this.#totals.push({ total, start: words[1], end: words[1] + groups });
      if (this.#stretch.work === 0) this.#stretch.since = performance.now();
      this.#stretch.work += cost();
      this.#stretch.turns += turns;
      this.#batchWork += cost();
      this.#batchTurns += turns;
      this.#batch.add({ pipeline, buffers, groups, launch: words });
      first += groups;
    }
  }

  get #totalsUsed(): number {
    return this.#totals.at(-1)?.end ?? 0;
  }

  /** Sends the workgroups' parts of the totals on their way, to be added in f64. */
  async #copyTotals(): Promise<void> {
    const [totals, bytes] = [this.#totals, 4 * this.#totalsUsed];
    this.#totals = [];
    this.#submit();
    if (bytes === 0) return;
    await this.#downloads.copy(this.#batch.totals, 0, bytes, (parts) => {
      for (const { total, start, end } of totals) for (let i = start; i < end; i++) total.value += parts[i];
    });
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

  /** Before `results` or `finish` resolves, shows `use` the buffer's first rows, some at a time. */
  read(
    buffer: GPUBuffer,
    rows: number,
    rowBytes: number,
    use: (floats: Float32Array, firstRow: number) => void,
  ) {
    const step = Math.floor(this.#downloads.capacity / rowBytes);
    for (let row = 0; row < rows; row += step) {
      const bytes = Math.min(step, rows - row) * rowBytes;
      this.copy(buffer, row * rowBytes, bytes, (floats) => use(floats, row));
    }
  }

  /** Before `results` or `finish` resolves, shows `receive` some bytes as the work so far leaves them. */
  copy(buffer: GPUBuffer, offset: number, bytes: number, receive: Receiver): void {
    this.#enqueue(() => {
      this.#submit();
      return this.#downloads.copy(buffer, offset, bytes, receive);
    });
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

  /** Resolves when the work so far is done. It shares its round trip with any work that is queued right after it. */
  results(): Promise<void> {
    return new Promise((resolve) => {
      this.#tail = this.#tail.then(() => void this.#waiting.push(resolve));
      this.#enqueue(() => this.#copyTotals());
    });
  }

  /** The same, but never held up by later work. */
  finish(): Promise<void> {
    const results = this.results();
    this.#enqueue(() => this.#flush());
    return results;
  }
}

/** The largest buffer that can be bound whole. Capped, so that shaders can count its bytes in 32 bits. */
export function bindingBytes({ limits }: GPUDevice): number {
  return Math.floor(Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize, 2 ** 30) / 16) * 16;
}
