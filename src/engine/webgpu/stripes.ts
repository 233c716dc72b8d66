import type { Pacer } from '../../core/pacer.ts';
import type { SparseCounts } from '../../corpus/counts.ts';
import type { Range } from './tables.ts';

/** Non-zeros handled between looks at the clock. */
const STEP = 1 << 16;

/** The non-zeros that meet one piece of the other axis, grouped by the rows of this one. */
export interface Stripe {
  /** rows + 1: row r owns the entries from offsets[r] up to offsets[r + 1]. */
  readonly offsets: Uint32Array;
  /** Non-zeros x 2: the row within the other axis's piece, and the bits of the count. */
  readonly entries: Uint32Array;
}

/** Gives an array of the length asked for, with any content. */
export type Spare = (length: number) => Uint32Array;

function bitsOf({ counts }: SparseCounts): Uint32Array {
  return new Uint32Array(counts.buffer, counts.byteOffset, counts.length);
}

/** The first position in start..end whose word is at least `word`. */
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

/** Calls `work` on consecutive ranges of first..last that hold about STEP non-zeros each. */
async function eachRun(
  offsets: Uint32Array,
  [first, last]: readonly [number, number],
  pacer: Pacer,
  work: (start: number, end: number) => void,
): Promise<void> {
  for (let start = first; start < last;) {
    const end = firstAtLeast(offsets, start + 1, last, offsets[start] + STEP);
    work(start, end);
    start = end;
    if (pacer.due) await pacer.pause();
  }
}

/** Every document's non-zeros within a range of words. */
export async function byDocument(
  source: SparseCounts,
  range: Range,
  spare: Spare,
  pacer: Pacer,
): Promise<Stripe> {
  const [{ words }, bits, { firstRow }] = [source, bitsOf(source), range];
  const documents = source.offsets.length - 1;
  const [offsets, starts] = [new Uint32Array(documents + 1), new Uint32Array(documents)];
  await pacer.each(documents, STEP, (start, end) => {
    for (let d = start; d < end; d++) {
      const last = source.offsets[d + 1];
      starts[d] = firstAtLeast(words, source.offsets[d], last, firstRow);
      offsets[d + 1] = offsets[d] + firstAtLeast(words, starts[d], last, firstRow + range.rows) - starts[d];
    }
  });
  const entries = spare(2 * offsets[documents]);
  await eachRun(offsets, [0, documents], pacer, (start, end) => {
    for (let d = start; d < end; d++) {
      for (let i = starts[d], at = 2 * offsets[d], last = 2 * offsets[d + 1]; at < last; i++, at += 2) {
        entries[at] = words[i] - firstRow;
        entries[at + 1] = bits[i];
      }
    }
  });
  return { offsets, entries };
}

/** Every word's non-zeros within a range of documents: a transposition by counting sort. */
export async function byWord(
  source: SparseCounts,
  vocabulary: number,
  { firstRow, rows }: Range,
  spare: Spare,
  pacer: Pacer,
): Promise<Stripe> {
  const [{ words, offsets: bounds }, bits] = [source, bitsOf(source)];
  const documents = [firstRow, firstRow + rows] as const;
  const offsets = new Uint32Array(vocabulary + 1);
  await eachRun(bounds, documents, pacer, (start, end) => {
    for (let i = bounds[start], last = bounds[end]; i < last; i++) offsets[words[i] + 1]++;
  });
  for (let w = 0; w < vocabulary; w++) offsets[w + 1] += offsets[w];
  const [next, entries] = [offsets.slice(), spare(2 * offsets[vocabulary])];
  await eachRun(bounds, documents, pacer, (start, end) => {
    for (let d = start; d < end; d++) {
      for (let i = bounds[d], last = bounds[d + 1]; i < last; i++) {
        const at = 2 * next[words[i]]++;
        entries[at] = d - firstRow;
        entries[at + 1] = bits[i];
      }
    }
  });
  return { offsets, entries };
}
