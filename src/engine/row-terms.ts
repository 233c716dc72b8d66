import { sum } from '../core/arrays.ts';
import type { Pacer } from '../core/pacer.ts';
import { documentCount, eachDocument, type SparseCounts } from '../corpus/counts.ts';
import { KEPT, OTHERS, TERMS, TOKENS } from './engine.ts';

/** Sparse counts with the row terms of their documents (D x TERMS) and words (V x TERMS). */
export interface Tallied {
  readonly counts: SparseCounts;
  readonly documentTerms: Float32Array;
  readonly wordTerms: Float32Array;
  readonly tokens: number;
}

/** For each row, the sum of its counts and, where it has any under 1, their sum and the sum of their squares. */
interface RowSums {
  readonly all: Float64Array;
  readonly small: Float64Array;
  readonly squares: Float64Array;
}

function createSums(rows: number): RowSums {
  return { all: new Float64Array(rows), small: new Float64Array(rows), squares: new Float64Array(rows) };
}

function addSmall({ small, squares }: RowSums, row: number, count: number): void {
  small[row] += count;
  squares[row] += count * count;
}

function addDocument(
  { offsets, words, counts }: SparseCounts,
  d: number,
  byDocument: RowSums,
  byWord: RowSums,
): void {
  const ofWords = byWord.all;
  let length = 0;
  for (let i = offsets[d], end = offsets[d + 1]; i < end; i++) {
    const count = counts[i];
    length += count;
    ofWords[words[i]] += count;
    if (count >= 1) continue;
    addSmall(byDocument, d, count);
    addSmall(byWord, words[i], count);
  }
  byDocument.all[d] = length;
}

/** rows x TERMS. Priors are left at 0. */
function toTerms({ all, small, squares }: RowSums): Float32Array {
  const terms = new Float32Array(all.length * TERMS);
  for (let r = 0; r < all.length; r++) {
    const tokens = all[r];
    if (tokens === 0) continue;
    // A token of weight c leaves out min(c, 1); this takes the row's mean of that.
    const others = Math.max(tokens - (tokens - small[r] + squares[r]) / tokens, 0);
    terms[r * TERMS + TOKENS] = tokens;
    terms[r * TERMS + OTHERS] = others;
    terms[r * TERMS + KEPT] = others / tokens;
  }
  return terms;
}

export async function tally(counts: SparseCounts, vocabularySize: number, pacer: Pacer): Promise<Tallied> {
  const byDocument = createSums(documentCount(counts));
  const byWord = createSums(vocabularySize);
  await eachDocument(counts, pacer, (d) => addDocument(counts, d, byDocument, byWord));
  const tokens = sum(byDocument.all);
  return { counts, documentTerms: toTerms(byDocument), wordTerms: toTerms(byWord), tokens };
}

/** One column of a table of row terms. */
export function termColumn(terms: Float32Array, column: number): Float32Array {
  const values = new Float32Array(terms.length / TERMS);
  for (let r = 0; r < values.length; r++) values[r] = terms[r * TERMS + column];
  return values;
}
