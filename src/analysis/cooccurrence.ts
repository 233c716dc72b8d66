import type { Pacer } from '../core/pacer.ts';
import type { Corpus, Sequence } from '../corpus/corpus.ts';
import { documentCount, eachDocument } from '../corpus/counts.ts';

/** How often the N words of each of K lists occur, alone and in pairs, in a corpus's windows. */
export interface Cooccurrence {
  readonly windows: number;
  /** K x N x N, filled on and below the diagonal; the diagonal has each word's own windows. */
  readonly joint: Float64Array;
}

/** The working arrays of a count. A slot is one place in one list: list x N + rank. */
function prepare(lists: Int32Array, N: number, words: number) {
  const [first, next] = [new Int32Array(words).fill(-1), new Int32Array(lists.length)];
  lists.forEach((w, slot) => {
    if (w < 0) return;
    next[slot] = first[w];
    first[w] = slot;
  });
  return {
    /** V and K x N: for each word, a chain through the slots that hold it, which ends with -1. */
    first,
    next,
    /** K x N: the list of each slot. */
    listOf: lists.map((_, slot) => slot / N),
    /** K and K x N: how many of each list's words are in the window, and their ranks in no order. */
    sizes: new Int32Array(lists.length / N),
    ranks: new Int32Array(lists.length),
    joint: new Float64Array(lists.length * N),
  };
}

/** Counts with each document as one window. `lists` is K x N word ids, -1 for a word that the corpus lacks. */
export async function countInDocuments(
  corpus: Corpus,
  lists: Int32Array,
  N: number,
  pacer: Pacer,
): Promise<Cooccurrence> {
  const { offsets, words } = corpus;
  const { first, next, listOf, sizes, ranks, joint } = prepare(lists, N, corpus.vocabulary.length);
  const lastDocument = new Int32Array(sizes.length).fill(-1);
  await eachDocument(corpus, pacer, (d) => {
    for (let i = offsets[d], end = offsets[d + 1]; i < end; i++) {
      for (let slot = first[words[i]]; slot >= 0; slot = next[slot]) {
        const k = listOf[slot];
        if (lastDocument[k] !== d) sizes[k] = 0;
        lastDocument[k] = d;
        const rank = slot - k * N;
        ranks[k * N + sizes[k]++] = rank;
        for (let j = 0; j < sizes[k]; j++) joint[pairAt(k, N, rank, ranks[k * N + j])]++;
      }
    }
  });
  return { windows: documentCount(corpus), joint };
}

export function pairAt(list: number, N: number, a: number, b: number): number {
  return (list * N + Math.max(a, b)) * N + Math.min(a, b);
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
  const { first, next, listOf, sizes, ranks, joint } = prepare(lists, N, V);
  const copies = new Uint32Array(V);
  const since = new Float64Array(lists.length);
  let windows = 0;

  function enter(w: number): void {
    if (first[w] < 0 || copies[w]++ > 0) return;
    for (let slot = first[w]; slot >= 0; slot = next[slot]) {
      const k = listOf[slot];
      ranks[k * N + sizes[k]++] = slot - k * N;
      since[slot] = windows;
    }
  }

  function leave(w: number): void {
    if (first[w] < 0 || --copies[w] > 0) return;
    for (let slot = first[w]; slot >= 0; slot = next[slot]) {
      const k = listOf[slot];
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
