import { invalidOption } from './checks.ts';
import { throwIfAborted } from './errors.ts';

const SLICE_MS = 16;

/** Lets the event loop turn once. A timer would be clamped to 4 ms, or to a second in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === 'function') return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => (port1.close(), resolve()));
    port1.start();
    port2.postMessage(null);
  });
}

/** Cuts long work into slices, so that a page stays alive and an abort is noticed. */
export class Pacer {
  readonly #signal: AbortSignal | undefined;
  #deadline = performance.now() + SLICE_MS;

  constructor(signal?: AbortSignal) {
    if (signal !== undefined && typeof signal?.aborted !== 'boolean')
      throw invalidOption('signal', 'an AbortSignal', signal);
    this.#signal = signal;
  }

  /** Use as `if (pacer.due) await pacer.pause()`. */
  get due(): boolean {
    return performance.now() > this.#deadline;
  }

  async pause(): Promise<void> {
    await nextTask();
    throwIfAborted(this.#signal);
    this.#deadline = performance.now() + SLICE_MS;
  }

  /** Calls `work` on consecutive ranges of 0..count, each at most `step` long, pausing between them when due. */
  async each(count: number, step: number, work: (start: number, end: number) => void): Promise<void> {
    const size = Math.max(1, Math.floor(step));
    for (let start = 0; start < count; start += size) {
      work(start, Math.min(start + size, count));
      if (this.due) await this.pause();
    }
  }
}
