import { WebtopicsError } from '../../core/errors.ts';
import { megabytes } from '../../core/units.ts';

const PAGE = 65_536;
const MAX_PAGES = 65_536;
/** A cache line, so that no two blocks share one. It also covers a vector load past a block's end. */
const ALIGNMENT = 64;

function refusal(bytes: number, cause: unknown): WebtopicsError {
  const message = `WebAssembly was refused ${megabytes(bytes)} of memory. Use fewer topics, words or documents.`;
  return new WebtopicsError('out-of-memory', message, { cause });
}

/** A WebAssembly memory and its allocator. Pages cost nothing until they are touched. */
export class Heap {
  readonly memory: WebAssembly.Memory;
  /** Released blocks, by address. They are reused whole, since a fit asks for the same few sizes. */
  readonly #free = new Map<number, number>();
  readonly #sizes = new Map<number, number>();
  #top = 0;

  constructor(expectedBytes: number, shared: boolean) {
    try {
      const initial = Math.min(Math.ceil(expectedBytes / PAGE), MAX_PAGES);
      // Phones reserve a shared memory's maximum, so it is not set far above the need.
      const maximum = shared ? Math.min(4 * initial + 1024, MAX_PAGES) : MAX_PAGES;
      this.memory = new WebAssembly.Memory({ initial, maximum, shared });
    } catch (error) {
      throw refusal(expectedBytes, error);
    }
  }

  /** A block of zeros. */
  allocate(bytes: number): number {
    const size = (Math.ceil(bytes / ALIGNMENT) + 1) * ALIGNMENT;
    for (const [address, room] of this.#free) {
      if (room < size || room > 2 * size) continue;
      this.#free.delete(address);
      new Uint8Array(this.memory.buffer, address, size).fill(0);
      return address;
    }
    const address = this.#top;
    const missing = address + size - this.memory.buffer.byteLength;
    try {
      if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE));
    } catch (error) {
      throw refusal(address + size, error);
    }
    this.#top += size;
    this.#sizes.set(address, size);
    return address;
  }

  /** A block that holds these integers. */
  store(values: ArrayLike<number>): number {
    const address = this.allocate(4 * values.length);
    this.integers(address, values.length).set(values);
    return address;
  }

  release(address: number): void {
    this.#free.set(address, this.#sizes.get(address)!);
  }

  floats(address: number, length: number): Float32Array {
    return new Float32Array(this.memory.buffer, address, length);
  }

  doubles(address: number, length: number): Float64Array {
    return new Float64Array(this.memory.buffer, address, length);
  }

  integers(address: number, length: number): Uint32Array {
    return new Uint32Array(this.memory.buffer, address, length);
  }
}
