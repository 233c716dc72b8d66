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
  #scratch = new Float64Array(0);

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

  /** Sorts keys that hold a word above its place in the row, and adds up repeats. */
  #sortRow(start: number): void {
    const [words, counts] = [this.#words, this.#counts];
    const length = this.#size - start;
    if (this.#scratch.length < 2 * length) this.#scratch = new Float64Array(4 * length);
    const scratch = this.#scratch;
    for (let i = 0; i < length; i++) {
      scratch[i] = words[start + i] * length + i;
      scratch[length + i] = counts[start + i];
    }
    scratch.subarray(0, length).sort();
    let at = start - 1;
    for (let i = 0; i < length; i++) {
      const word = Math.floor(scratch[i] / length);
      if (at < start || words[at] !== word) counts[++at] = 0;
      words[at] = word;
      counts[at] += scratch[length + scratch[i] - word * length];
    }
    this.#size = at + 1;
    this.#sorted = true;
  }

  endDocument(): void {
    if (!this.#sorted) this.#sortRow(this.#offsets[this.#offsets.length - 1]);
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
