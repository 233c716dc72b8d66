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

const documentsPerStep = (documents: number, nonZeros: number) =>
  (STEP * documents) / (nonZeros + documents + 1);

function bitsOf({ counts }: SparseCounts): Uint32Array {
  return new Uint32Array(counts.buffer, counts.byteOffset, counts.length);
}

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

function interleave(
  source: SparseCounts,
  { offsets, entries }: Stripe,
  starts: Uint32Array,
  firstWord: number,
  start: number,
  end: number,
): void {
  const [{ words }, bits] = [source, bitsOf(source)];
  for (let d = start; d < end; d++) {
    for (let i = starts[d], at = 2 * offsets[d], last = 2 * offsets[d + 1]; at < last; i++, at += 2) {
      entries[at] = words[i] - firstWord;
      entries[at + 1] = bits[i];
    }
  }
}

/** Every document's non-zeros within a range of words. */
export async function byDocument(
  source: SparseCounts,
  range: Range,
  spare: Spare,
  pacer: Pacer,
): Promise<Stripe> {
  const [{ words }, { firstRow }] = [source, range];
  const documents = source.offsets.length - 1;
  const [offsets, starts] = [new Uint32Array(documents + 1), new Uint32Array(documents)];
  await pacer.each(documents, STEP, (start, end) => {
    for (let d = start; d < end; d++) {
      const last = source.offsets[d + 1];
      starts[d] = firstAtLeast(words, source.offsets[d], last, firstRow);
      offsets[d + 1] = offsets[d] + firstAtLeast(words, starts[d], last, firstRow + range.rows) - starts[d];
    }
  });
  const stripe = { offsets, entries: spare(2 * offsets[documents]) };
  const step = documentsPerStep(documents, offsets[documents]);
  await pacer.each(documents, step, (start, end) => interleave(source, stripe, starts, firstRow, start, end));
  return stripe;
}

function tallyWords(totals: Uint32Array, words: Uint32Array, start: number, end: number): void {
  for (let i = start; i < end; i++) totals[words[i] + 1]++;
}

/** `next.offsets` holds the place of each word's next entry. */
function scatter(source: SparseCounts, next: Stripe, firstRow: number, start: number, end: number): void {
  const [{ words, offsets }, bits] = [source, bitsOf(source)];
  const { offsets: places, entries } = next;
  for (let row = start; row < end; row++) {
    for (let i = offsets[firstRow + row], last = offsets[firstRow + row + 1]; i < last; i++) {
      const word = words[i];
      const place = places[word];
      places[word] = place + 1;
      entries[2 * place] = row;
      entries[2 * place + 1] = bits[i];
    }
  }
}

/** Every word's non-zeros within a range of documents: a transposition by counting sort. */
export async function byWord(
  source: SparseCounts,
  vocabulary: number,
  { firstRow, rows }: Range,
  spare: Spare,
  pacer: Pacer,
): Promise<Stripe> {
  const [first, offsets] = [source.offsets[firstRow], new Uint32Array(vocabulary + 1)];
  const size = source.offsets[firstRow + rows] - first;
  await pacer.each(size, STEP, (start, end) => tallyWords(offsets, source.words, first + start, first + end));
  for (let w = 0; w < vocabulary; w++) offsets[w + 1] += offsets[w];

  const next = { offsets: offsets.slice(), entries: spare(2 * size) };
  await pacer.each(rows, documentsPerStep(rows, size), (start, end) =>
    scatter(source, next, firstRow, start, end),
  );
  return { offsets, entries: next.entries };
}
