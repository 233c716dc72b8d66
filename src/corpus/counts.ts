import type { Pacer } from '../core/pacer.ts';

/** Word counts in compressed sparse rows. Within a document, word ids rise strictly and counts are positive. */
export interface SparseCounts {
  /** D + 1: document d owns the non-zeros from offsets[d] up to offsets[d + 1]. */
  readonly offsets: Uint32Array;
  /** The word id of each non-zero. */
  readonly words: Uint32Array;
  /** The count, or any positive weight, of each non-zero. */
  readonly counts: Float32Array;
}

export function documentCount(counts: SparseCounts): number {
  return counts.offsets.length - 1;
}

/** Documents start..end, sharing memory with the source. */
export function sliceDocuments(source: SparseCounts, start: number, end: number): SparseCounts {
  const [first, last] = [source.offsets[start], source.offsets[end]];
  return {
    offsets: source.offsets.slice(start, end + 1).map((offset) => offset - first),
    words: source.words.subarray(first, last),
    counts: source.counts.subarray(first, last),
  };
}

/** Visits every document in order, pausing when the pacer is due. */
export async function eachDocument(
  counts: SparseCounts,
  pacer: Pacer,
  visit: (d: number) => void,
): Promise<void> {
  const documents = documentCount(counts);
  const step = (20_000 * documents) / (counts.words.length + 20 * documents);
  await pacer.each(documents, step, (start, end) => {
    for (let d = start; d < end; d++) visit(d);
  });
}

/** Collects rows of at most `capacity` non-zeros in all. A row's words may come in any order, and repeat. */
export class CountsBuilder {
  readonly #offsets = [0];
  readonly #words: Uint32Array;
  readonly #counts: Float32Array;
  #size = 0;
  #sorted = true;

  constructor(capacity: number) {
    this.#words = new Uint32Array(capacity);
    this.#counts = new Float32Array(capacity);
  }

  add(word: number, count: number): void {
    if (count <= 0) return;
    const start = this.#offsets[this.#offsets.length - 1];
    if (this.#size > start && word <= this.#words[this.#size - 1]) this.#sorted = false;
    this.#words[this.#size] = word;
    this.#counts[this.#size++] = count;
  }

  endDocument(): void {
    if (!this.#sorted) {
      const start = this.#offsets[this.#offsets.length - 1];
      const merged = new Map<number, number>();
      for (let i = start; i < this.#size; i++) {
        merged.set(this.#words[i], (merged.get(this.#words[i]) ?? 0) + this.#counts[i]);
      }
      this.#size = start;
      for (const word of Uint32Array.from(merged.keys()).toSorted()) this.add(word, merged.get(word)!);
      this.#sorted = true;
    }
    this.#offsets.push(this.#size);
  }

  build(): SparseCounts {
    const whole = this.#size === this.#words.length;
    return {
      offsets: Uint32Array.from(this.#offsets),
      words: whole ? this.#words : this.#words.slice(0, this.#size),
      counts: whole ? this.#counts : this.#counts.slice(0, this.#size),
    };
  }
}

/** D: each document's tokens. */
export function documentLengths({ offsets, counts }: SparseCounts): Float32Array {
  return Float32Array.from({ length: offsets.length - 1 }, (_, d) => {
    let length = 0;
    for (let i = offsets[d]; i < offsets[d + 1]; i++) length += counts[i];
    return length;
  });
}
