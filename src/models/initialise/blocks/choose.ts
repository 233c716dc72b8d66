import type { Pacer } from '../../../core/pacer.ts';
import { eachDocument, type SparseCounts } from '../../../corpus/counts.ts';
import { addColumns } from '../../estimates.ts';

/** The expected counts of a fit with one topic, the parent, for each block. */
export interface Parents {
  readonly count: number;
  /** D x count. */
  readonly documents: Float32Array;
  /** V x count. */
  readonly words: Float32Array;
}

/** Stands in for both priors, so that a word that a parent lacks still ranks the document's parents. */
const SMOOTHING = 0.03;
/** A document's non-zeros choose among its largest parents, which keeps the tables small. */
const candidatesOf = (parents: number) => Math.max(Math.ceil(parents / 4), 8);

/** Puts a row's `wanted` largest columns in `ranked`, largest first. */
function rank(row: Float32Array, wanted: number, ranked: Uint8Array): void {
  for (let p = 0; p < row.length; p++) {
    let at = Math.min(p, wanted);
    for (; at > 0 && row[ranked[at - 1]] < row[p]; at--) ranked[at] = ranked[at - 1];
    ranked[at] = p;
  }
}

/** The four candidates with the largest products, a byte for each. */
function likeliest(words: Float32Array, first: number, ranked: Uint8Array, weights: Float64Array): number {
  let [best, second, third, fourth] = [-1, -1, -1, -1];
  let choices = 0;
  for (let c = 0; c < weights.length; c++) {
    const parent = ranked[c];
    const score = weights[c] * (words[first + parent] + SMOOTHING);
    if (score <= fourth) continue;
    fourth = Math.min(score, third);
    if (score <= third) choices = (choices & 0xffffff) | (parent << 24);
    else {
      third = Math.min(score, second);
      if (score <= second) choices = (choices & 0xffff) | (parent << 16) | ((choices & 0xff0000) << 8);
      else {
        second = Math.min(score, best);
        if (score <= best) choices = (choices & 0xff) | (parent << 8) | ((choices & 0xffff00) << 8);
        else [best, choices] = [score, parent | (choices << 8)];
      }
    }
  }
  return choices;
}

/** For each non-zero, the four parents that take most of it, as `BlockChoices` has them. */
export async function chooseParents(
  counts: SparseCounts,
  parents: Parents,
  pacer: Pacer,
): Promise<Uint32Array> {
  const [{ offsets, words }, P] = [counts, parents.count];
  const smoothing = (SMOOTHING * parents.words.length) / P;
  const totals = addColumns(new Float64Array(P).fill(smoothing), parents.words);
  const [ranked, weights] = [new Uint8Array(P), new Float64Array(candidatesOf(P))];
  const choices = new Uint32Array(words.length);
  await eachDocument(counts, pacer, (d) => {
    const row = parents.documents.subarray(d * P, (d + 1) * P);
    rank(row, weights.length, ranked);
    for (let c = 0; c < weights.length; c++) weights[c] = (row[ranked[c]] + SMOOTHING) / totals[ranked[c]];
    for (let i = offsets[d]; i < offsets[d + 1]; i++)
      choices[i] = likeliest(parents.words, words[i] * P, ranked, weights);
  });
  return choices;
}
