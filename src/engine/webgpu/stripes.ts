import type { Pacer } from '../../core/pacer.ts';
import type { SparseCounts } from '../../corpus/counts.ts';
import type { Range } from './tables.ts';

/** Non-zeros handled between looks at the clock. */
const STEP = 1 << 16;

/** The non-zeros that meet one piece of the other axis, grouped by the rows of this one. */
export interface Stripe {
  /** rows + 1: row r owns the entries from offsets[r] up to offsets[r + 1]. */
  readonly offsets: Uint32Array;
  /** For each non-zero, its row within the other axis's piece in the low `rowBits` bits, and its count above them. */
  readonly entries: Uint32Array;
  readonly rowBits: number;
  /** The counts, if any is a fraction or too large for its entry. */
  readonly weights?: Float32Array;
}

const documentsPerStep = (documents: number, nonZeros: number) =>
  (STEP * documents) / (nonZeros + documents + 1);

/** The first position in start..end whose value is at least `word`. */
function firstAtLeast(words: Uint32Array, start: number, end: number, word: number): number {
  if (start === end || words[start] >= word) return start;
  if (words[end - 1] < word) return end;
  while (start < end) {
    const middle = (start + end) >>> 1;
    if (words[middle] < word) start = middle + 1;
    else end = middle;
  }
  return start;
}

/** D + 1 each: where each document's non-zeros within a range of words start in the source, and in a list of their own. */
export async function locateWords(source: SparseCounts, { firstRow, rows }: Range, pacer: Pacer) {
  const { words } = source;
  const documents = source.offsets.length - 1;
  const starts = new Uint32Array(documents + 1);
  const offsets = new Uint32Array(documents + 1);
  await pacer.each(documents, STEP, (start, end) => {
    for (let d = start; d < end; d++) {
      const last = source.offsets[d + 1];
      starts[d] = firstAtLeast(words, source.offsets[d], last, firstRow);
      offsets[d + 1] = offsets[d] + firstAtLeast(words, starts[d], last, firstRow + rows) - starts[d];
    }
  });
  return { starts, offsets };
}

/**
 * Counts each word's non-zeros, in totals[word + 1]. Returns the bits that the largest count needs, or 32 if one is a
 * fraction.
 */
function survey({ words, counts }: SparseCounts, totals: Uint32Array, start: number, end: number): number {
  let allBits = 0;
  for (let i = start; i < end; i++) {
    const whole = counts[i] | 0;
    allBits |= whole === counts[i] ? whole : -1;
    totals[words[i] + 1]++;
  }
  return 32 - Math.clz32(allBits);
}

function pack(
  source: SparseCounts,
  stripe: Stripe,
  starts: Uint32Array,
  firstWord: number,
  start: number,
  end: number,
): void {
  const { words, counts } = source;
  const { offsets, entries, rowBits, weights } = stripe;
  for (let d = start; d < end; d++) {
    for (let i = starts[d], at = offsets[d], last = offsets[d + 1]; at < last; i++, at++) {
      entries[at] = (words[i] - firstWord) | (counts[i] << rowBits);
    }
    weights?.set(counts.subarray(starts[d], starts[d] + offsets[d + 1] - offsets[d]), offsets[d]);
  }
}

/** `next.offsets` holds the place of each word's next entry. */
function scatter(source: SparseCounts, next: Stripe, firstRow: number, start: number, end: number): void {
  const { offsets, words, counts } = source;
  const { offsets: places, entries, rowBits, weights } = next;
  for (let row = start; row < end; row++) {
    for (let i = offsets[firstRow + row], last = offsets[firstRow + row + 1]; i < last; i++) {
      const place = places[words[i]]++;
      entries[place] = row | (counts[i] << rowBits);
      if (weights) weights[place] = counts[i];
    }
  }
}

/** Makes the stripes of some counts. Fresh memory costs more than filling it, so each stripe overwrites the last. */
export class StripeMaker {
  readonly #source: SparseCounts;
  readonly #pacer: Pacer;
  /** For each range of documents, the offsets of its stripe by word. */
  readonly #wordOffsets = new Map<Range, Uint32Array>();
  #countBits = 0;
  #entries = new Uint32Array(0);
  #weights = new Float32Array(0);

  private constructor(source: SparseCounts, pacer: Pacer) {
    this.#source = source;
    this.#pacer = pacer;
  }

  static async open(
    source: SparseCounts,
    words: number,
    documentCuts: Range[],
    pacer: Pacer,
  ): Promise<StripeMaker> {
    const maker = new StripeMaker(source, pacer);
    for (const range of documentCuts) {
      const first = source.offsets[range.firstRow];
      const offsets = new Uint32Array(words + 1);
      await pacer.each(source.offsets[range.firstRow + range.rows] - first, STEP, (start, end) => {
        maker.#countBits = Math.max(maker.#countBits, survey(source, offsets, first + start, first + end));
      });
      for (let w = 0; w < words; w++) offsets[w + 1] += offsets[w];
      maker.#wordOffsets.set(range, offsets);
    }
    return maker;
  }

  #unfilled(offsets: Uint32Array, other: Range): Stripe {
    const size = offsets[offsets.length - 1];
    const rowBits = 32 - Math.clz32(other.rows);
    const isWeighted = rowBits + this.#countBits > 32;
    if (size > this.#entries.length) this.#entries = new Uint32Array(size);
    if (isWeighted && size > this.#weights.length) this.#weights = new Float32Array(size);
    return { offsets, entries: this.#entries, rowBits, weights: isWeighted ? this.#weights : undefined };
  }

  /** Every document's non-zeros within a range of words. */
  async byDocument(range: Range): Promise<Stripe> {
    const { starts, offsets } = await locateWords(this.#source, range, this.#pacer);
    const documents = offsets.length - 1;
    const stripe = this.#unfilled(offsets, range);
    await this.#pacer.each(documents, documentsPerStep(documents, offsets[documents]), (start, end) =>
      pack(this.#source, stripe, starts, range.firstRow, start, end),
    );
    return stripe;
  }

  /** Every word's non-zeros within one of the cuts of the documents: a transposition by counting sort. */
  async byWord(range: Range): Promise<Stripe> {
    const offsets = this.#wordOffsets.get(range)!;
    const stripe = this.#unfilled(offsets, range);
    const next = { ...stripe, offsets: offsets.slice() };
    await this.#pacer.each(
      range.rows,
      documentsPerStep(range.rows, offsets[offsets.length - 1]),
      (start, end) => scatter(this.#source, next, range.firstRow, start, end),
    );
    return stripe;
  }
}
