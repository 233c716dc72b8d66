import { messageOf, throwIfAborted, WebtopicsError } from '../../core/errors.ts';
import { say } from '../../core/messages.ts';
import { megabytes } from '../../core/units.ts';
import { deviceLost, deviceRefused, SMALLER_JOB, withinTimeLimit } from './failures.ts';

// The values of GPUBufferUsage, which is not a global in Node.
const [MAP_READ, COPY_SRC, COPY_DST, UNIFORM, STORAGE] = [1, 4, 8, 64, 128];
const USAGES = {
  storage: STORAGE | COPY_SRC | COPY_DST,
  uniform: UNIFORM | STORAGE | COPY_SRC | COPY_DST,
  staging: MAP_READ | COPY_DST,
};
const SCOPES = ['validation', 'internal', 'out-of-memory'] as const;

// A callback on `device.lost` cannot be removed, so one serves all the fits that ever use a device.
const watchers = new WeakMap<GPUDevice, Set<Owner>>();

function watchersOf(device: GPUDevice): Set<Owner> {
  const known = watchers.get(device);
  if (known) return known;
  const owners = new Set<Owner>();
  watchers.set(device, owners);
  void device.lost.then(({ message, reason }) => {
    watchers.delete(device);
    for (const owner of owners) owner.fail(deviceLost(message.trim() || reason));
  });
  return owners;
}

/** One job's hold on a device: its buffers and its errors. The first failure frees everything. */
export class Owner {
  readonly device: GPUDevice;
  readonly #estimate: number;
  readonly #signal: AbortSignal | undefined;
  readonly #watchers: Set<Owner>;
  /** Each live buffer, with a number that is never reused. */
  readonly #buffers = new Map<GPUBuffer, number>();
  readonly #waiting = new Set<(failure: unknown) => void>();
  #allocations = 0;
  #scopes: Promise<unknown> = Promise.resolve();
  #failure: unknown;

  /** `estimate` is the bytes that the whole job needs. */
  constructor(device: GPUDevice, estimate: number, signal?: AbortSignal) {
    this.device = device;
    this.#estimate = estimate;
    this.#signal = signal;
    this.#watchers = watchersOf(device).add(this);
    signal?.addEventListener('abort', this.#onAbort);
  }

  readonly #onAbort = () => {
    try {
      throwIfAborted(this.#signal);
    } catch (error) {
      this.fail(error);
    }
  };

  get failed(): boolean {
    return this.#failure !== undefined;
  }

  throwIfFailed(): void {
    if (this.failed) throw this.#failure;
  }

  /** Catches the device's errors in `calls`. Scopes are one stack for a device, so `calls` must never await. */
  guard<T>(calls: () => T): T {
    for (const scope of SCOPES) this.device.pushErrorScope(scope);
    try {
      return calls();
    } finally {
      const popped = SCOPES.map(() => this.device.popErrorScope());
      // In order, since a failed allocation is followed by validation errors wherever the buffer is used.
      this.#scopes = Promise.all([this.#scopes, ...popped]).then(
        ([, memory, internal, validation]) => {
          if (memory) this.fail(this.#outOfMemory(memory));
          else if (internal ?? validation) this.fail(deviceRefused((internal ?? validation)?.message));
        },
        (error: unknown) => this.fail(deviceLost(messageOf(error))),
      );
    }
  }

  #outOfMemory(cause: unknown): WebtopicsError {
    const message = say`The GPU ran out of memory: this job needs about ${megabytes(this.#estimate)}. ${SMALLER_JOB}`;
    return new WebtopicsError('out-of-memory', message, { cause });
  }

  /** Resolves once every guarded call so far is known to have worked. */
  async check(): Promise<void> {
    await this.wait(this.#scopes);
    this.throwIfFailed();
  }

  /** Waits for an answer from the device, but not past a failure, an abort or the time limit. */
  wait<T>(answer: Promise<T>): Promise<T> {
    const cutShort = new Promise<T>((resolve, reject) => {
      this.#waiting.add(reject);
      void answer.then(resolve, reject).finally(() => this.#waiting.delete(reject));
      if (this.failed) reject(this.#failure);
    });
    return withinTimeLimit(cutShort);
  }

  /** A buffer of zeros. */
  allocate(label: string, size: number, usage: keyof typeof USAGES = 'storage'): GPUBuffer {
    this.throwIfFailed();
    const buffer = this.guard(() => this.device.createBuffer({ label, size, usage: USAGES[usage] }));
    this.#buffers.set(buffer, this.#allocations++);
    return buffer;
  }

  idOf(buffer: GPUBuffer): number | undefined {
    return this.#buffers.get(buffer);
  }

  free(buffer: GPUBuffer): void {
    if (this.#buffers.delete(buffer)) buffer.destroy();
  }

  fail(failure: unknown): void {
    if (this.failed) return;
    this.#failure = failure;
    for (const reject of this.#waiting) reject(failure);
    for (const buffer of this.#buffers.keys()) this.free(buffer);
    this.#watchers.delete(this);
    this.#signal?.removeEventListener('abort', this.#onAbort);
  }

  dispose(): void {
    this.fail(new WebtopicsError('aborted', 'The engine was disposed before the work was done.'));
  }
}
