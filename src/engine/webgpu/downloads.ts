import { deviceLost } from './failures.ts';
import type { Owner } from './owner.ts';

/** The value of GPUMapMode.READ, which is not a global in Node. */
const READ = 1;
const STAMP_BYTES = 4;
/** Bounds the memory that a large table needs on its way back. */
const MAX_PAGES_UNDER_WAY = 3;

/** Shown some floats, which are gone once it returns. */
export type Receiver = (floats: Float32Array) => void;

/** A buffer that the host can map, and the copies made into it so far. */
interface Page {
  readonly buffer: GPUBuffer;
  readonly parts: { start: number; bytes: number; receive: Receiver }[];
  used: number;
}

/**
 * Brings results back to the host. Copies are gathered on a page and mapped together, since each mapping is a round trip
 * (100 ms in Firefox). The device goes on with later work meanwhile.
 */
export class Downloads {
  /** The most bytes of one copy. */
  readonly capacity: number;
  readonly #owner: Owner;
  readonly #stamp: GPUBuffer;
  readonly #spare: GPUBuffer[] = [];
  readonly #underWay: Promise<void>[] = [];
  #page: Page | undefined;
  #pagesSent = 0;

  constructor(owner: Owner, pageBytes: number) {
    this.#owner = owner;
    this.capacity = pageBytes - STAMP_BYTES;
    this.#stamp = owner.allocate('stamp', STAMP_BYTES);
  }

  #openPage(): Page {
    this.#page ??= {
      buffer: this.#spare.pop() ?? this.#owner.allocate('staging', this.capacity + STAMP_BYTES, 'staging'),
      parts: [],
      used: 0,
    };
    return this.#page;
  }

  #append(source: GPUBuffer, offset: number, bytes: number): void {
    const page = this.#openPage();
    const { device } = this.#owner;
    this.#owner.guard(() => {
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(source, offset, page.buffer, page.used, bytes);
      device.queue.submit([encoder.finish()]);
    });
    page.used += bytes;
  }

  /** Copies some bytes as the work submitted so far leaves them. `receive` gets them after the next `send`. */
  async copy(source: GPUBuffer, offset: number, bytes: number, receive: Receiver): Promise<void> {
    if (this.#page && this.#page.used + bytes > this.capacity) {
      void this.send();
      if (this.#underWay.length >= MAX_PAGES_UNDER_WAY) await this.#underWay[0];
    }
    const page = this.#openPage();
    page.parts.push({ start: page.used, bytes, receive });
    this.#append(source, offset, bytes);
  }

  /**
   * Resolves once the work submitted so far is done and every copy is received. A fresh stamp ends each page: a lost
   * device reports no errors, and its zeros must not pass for results.
   */
  send(): Promise<void> {
    const owner = this.#owner;
    const page = this.#openPage();
    const stamp = ++this.#pagesSent;
    owner.guard(() => owner.device.queue.writeBuffer(this.#stamp, 0, Uint32Array.of(stamp)));
    this.#append(this.#stamp, 0, STAMP_BYTES);
    this.#page = undefined;
    const delivery = this.#deliver(page, stamp, this.#underWay.at(-1));
    this.#underWay.push(delivery);
    delivery.then(
      () => this.#underWay.shift(),
      (error: unknown) => owner.fail(error),
    );
    return delivery;
  }

  async #deliver({ buffer, parts, used }: Page, stamp: number, earlier?: Promise<void>): Promise<void> {
    const owner = this.#owner;
    await owner.wait(owner.guard(() => buffer.mapAsync(READ, 0, used)).catch(() => {}));
    await owner.check();
    await earlier;
    const range = buffer.mapState === 'mapped' ? buffer.getMappedRange(0, used) : undefined;
    if (!range || new Uint32Array(range, used - STAMP_BYTES)[0] !== stamp)
      throw deviceLost('its results did not come back');
    for (const { start, bytes, receive } of parts) receive(new Float32Array(range, start, bytes / 4));
    buffer.unmap();
    this.#spare.push(buffer);
  }
}
