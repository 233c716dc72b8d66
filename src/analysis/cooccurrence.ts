import type { Pacer } from '../core/pacer.ts';
import type { Corpus, Sequence } from '../corpus/corpus.ts';
import { documentCount, eachDocument } from '../corpus/counts.ts';

/** How often the N words of each of K lists occur, alone and in pairs, in a corpus's windows. */
interface Cooccurrence {
  readonly windows: number;
  /** K x N x N, filled on and below the diagonal; the diagonal has each word's own windows. */
  readonly joint: Float64Array;
}

export function pairAt(list: number, N: number, a: number, b: number): number {
  return (list * N + Math.max(a, b)) * N + Math.min(a, b);
}

/** For each word, a chain through the slots (list x N + rank) that hold it: `first` is V, `next` K x N, -1 ends. */
function chainSlots(lists: Int32Array, words: number): { first: Int32Array; next: Int32Array } {
  const [first, next] = [new Int32Array(words).fill(-1), new Int32Array(lists.length)];
  lists.forEach((w, slot) => {
    if (w < 0) return;
    next[slot] = first[w];
    first[w] = slot;
  });
  return { first, next };
}

/** Documents are taken 32 x LANES at a time, and each word has one bit for each of them. */
const LANES = 16;

function markWords(
  { offsets, words }: Corpus,
  start: number,
  end: number,
  first: Int32Array,
  bits: Int32Array,
): void {
  bits.fill(0);
  for (let d = start; d < end; d++) {
    // Other words are marked in a spare row, which is quicker than a branch that cannot be predicted.
    const lane = LANES + ((d - start) >> 5);
    const bit = 1 << (d - start);
    for (let i = offsets[d], last = offsets[d + 1]; i < last; i++)
      bits[first[words[i]] * LANES + lane] |= bit;
  }
  bits.fill(0, 0, LANES);
}

/** Adds to `joint` the documents marked for both words of each pair. `rows` is where each slot's bits start. */
function countShared(bits: Int32Array, rows: Int32Array, N: number, joint: Float64Array): void {
  for (let slot = 0; slot < rows.length; slot++) {
    const top = slot - (slot % N);
    for (let other = top; other <= slot; other++) {
      let count = 0;
      for (let a = rows[slot], b = rows[other], end = a + LANES; a < end; a++, b++) {
        let x = bits[a] & bits[b];
        x = (x - ((x >> 1) & 0x55555555)) | 0;
        x = (x & 0x33333333) + ((x >> 2) & 0x33333333);
        count += Math.imul((x + (x >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
      }
      joint[slot * N + other - top] += count;
    }
  }
}

/** Counts with each document as one window. `lists` is K x N word ids, -1 for a word that the corpus lacks. */
export async function countInDocuments(
  corpus: Corpus,
  lists: Int32Array,
  N: number,
  pacer: Pacer,
): Promise<Cooccurrence> {
  const { first } = chainSlots(lists, corpus.vocabulary.length);
  const rows = lists.map((w) => (w < 0 ? 0 : (first[w] + 1) * LANES));
  const bits = new Int32Array((lists.length + 1) * LANES);
  const [windows, joint] = [documentCount(corpus), new Float64Array(lists.length * N)];
  await pacer.each(windows, 32 * LANES, (start, end) => {
    markWords(corpus, start, end, first, bits);
    countShared(bits, rows, N, joint);
  });
  return { windows, joint };
}

/**
 * Counts in every run of `width` tokens; a shorter document is one window. A pair is credited when the first of
 * its words leaves the window, with all the windows since the second came, so the cost does not grow with `width`.
 */
export async function countInWindows(
  corpus: Corpus,
  { tokens, sentenceOffsets, documentOffsets }: Sequence,
  { lists, N, width }: { readonly lists: Int32Array; readonly N: number; readonly width: number },
  pacer: Pacer,
): Promise<Cooccurrence> {
  const V = corpus.vocabulary.length;
  const { first, next } = chainSlots(lists, V);
  const joint = new Float64Array(lists.length * N);
  // How many of each list's words are in the window, and their ranks in no order.
  const [sizes, ranks] = [new Int32Array(lists.length / N), new Int32Array(lists.length)];
  const copies = new Uint32Array(V);
  const since = new Float64Array(lists.length);
  let windows = 0;

  function enter(w: number): void {
    if (first[w] < 0 || copies[w]++ > 0) return;
    for (let slot = first[w]; slot >= 0; slot = next[slot]) {
      const k = (slot / N) | 0;
      ranks[k * N + sizes[k]++] = slot - k * N;
      since[slot] = windows;
    }
  }

  function leave(w: number): void {
    if (first[w] < 0 || --copies[w] > 0) return;
    for (let slot = first[w]; slot >= 0; slot = next[slot]) {
      const k = (slot / N) | 0;
      const rank = slot - k * N;
      let kept = 0;
      for (let j = 0; j < sizes[k]; j++) {
        const other = ranks[k * N + j];
        joint[pairAt(k, N, rank, other)] += windows - Math.max(since[slot], since[k * N + other]);
        if (other !== rank) ranks[k * N + kept++] = other;
      }
      sizes[k] = kept;
    }
  }

  await eachDocument(corpus, pacer, (d) => {
    const [start, end] = [sentenceOffsets[documentOffsets[d]], sentenceOffsets[documentOffsets[d + 1]]];
    for (let i = start; i < end; i++) {
      if (i - width >= start) {
        windows++;
        leave(tokens[i - width]);
      }
      enter(tokens[i]);
    }
    windows++;
    for (let i = Math.max(start, end - width); i < end; i++) leave(tokens[i]);
  });
  return { windows, joint };
}
