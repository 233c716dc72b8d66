import { sum } from '../core/arrays.ts';
import type { Pacer } from '../core/pacer.ts';
import { documentCount, eachDocument, type SparseCounts } from '../corpus/counts.ts';
import {
  type Engine,
  KEPT,
  type Matrix,
  OTHERS,
  PRIOR,
  type Table,
  TERMS,
  TOKENS,
} from '../engine/engine.ts';

export interface Priors {
  /** K. */
  readonly alpha: Float32Array;
  /** V. */
  readonly eta: Float32Array;
}

/** rows x TERMS, from each row's sum of c and sum of c min(c, 1), interleaved. Priors are left at 0. */
function toTerms(sums: Float64Array): Float32Array {
  const terms = new Float32Array((sums.length / 2) * TERMS);
  for (let r = 0; 2 * r < sums.length; r++) {
    const tokens = sums[2 * r];
    if (tokens === 0) continue;
    // A token of weight c leaves out min(c, 1); this takes the row's mean of that.
    const others = Math.max(tokens - sums[2 * r + 1] / tokens, 0);
    terms[r * TERMS + TOKENS] = tokens;
    terms[r * TERMS + OTHERS] = others;
    terms[r * TERMS + KEPT] = others / tokens;
  }
  return terms;
}

/** Sparse counts with the row terms of their documents (D x TERMS) and words (V x TERMS). */
export interface Tallied {
  readonly counts: SparseCounts;
  readonly documentTerms: Float32Array;
  readonly wordTerms: Float32Array;
  readonly tokens: number;
}

export async function tally(source: SparseCounts, vocabularySize: number, pacer: Pacer): Promise<Tallied> {
  const { offsets, words, counts } = source;
  const [byDocument, byWord] = [documentCount(source), vocabularySize].map(
    (rows) => new Float64Array(2 * rows),
  );
  let tokens = 0;
  await eachDocument(source, pacer, (d) => {
    let length = 0;
    let leftOut = 0;
    for (let i = offsets[d], end = offsets[d + 1]; i < end; i++) {
      const count = counts[i];
      const own = count < 1 ? count * count : count;
      length += count;
      leftOut += own;
      byWord[2 * words[i]] += count;
      byWord[2 * words[i] + 1] += own;
    }
    byDocument[2 * d] = length;
    byDocument[2 * d + 1] = leftOut;
    tokens += length;
  });
  return { counts: source, documentTerms: toTerms(byDocument), wordTerms: toTerms(byWord), tokens };
}

/** One column of a table of row terms. */
export function termColumn(terms: Float32Array, column: number): Float32Array {
  const values = new Float32Array(terms.length / TERMS);
  for (let r = 0; r < values.length; r++) values[r] = terms[r * TERMS + column];
  return values;
}

/** A corpus on an engine, with the present expected counts of its documents and words. Rules update it. */
export class Workspace {
  readonly engine: Engine;
  readonly wordTerms: Table;
  readonly alpha: Table;
  /** 1 x K: n_k + the sum of eta, for the word table last given to `sumTopics`. */
  readonly topicTotals: Table;
  data!: Tallied;
  matrix!: Matrix;
  documentTerms!: Table;
  /** D x K: n_dk. A rule may swap it for another table. */
  documents!: Table;
  /** V x K: n_wk, likewise. */
  words: Table;
  priors: Priors;
  etaTotal = 0;

  private constructor(engine: Engine, priors: Priors) {
    this.engine = engine;
    this.priors = priors;
    this.words = engine.table('words', priors.eta.length);
    this.wordTerms = engine.table('words', priors.eta.length, TERMS);
    this.alpha = engine.table('topics', 1);
    this.topicTotals = engine.table('topics', 1);
  }

  static async open(engine: Engine, data: Tallied, priors: Priors): Promise<Workspace> {
    const space = new Workspace(engine, priors);
    await space.load(data);
    return space;
  }

  /** Takes other documents in place of the present ones. The words' counts stay. */
  async load(data: Tallied): Promise<void> {
    const { engine } = this;
    if (this.data)
      for (const resource of [this.matrix, this.documents, this.documentTerms]) engine.release(resource);
    this.data = data;
    this.matrix = await engine.matrix(data.counts, this.words.rows);
    this.documents = engine.table('documents', this.matrix.documents);
    this.documentTerms = engine.table('documents', this.matrix.documents, TERMS);
    engine.write(this.documentTerms, data.documentTerms);
    this.setPriors(this.priors);
  }

  setPriors(priors: Priors): void {
    const terms = this.data.wordTerms.slice();
    priors.eta.forEach((eta, w) => (terms[w * TERMS + PRIOR] = eta));
    this.engine.write(this.wordTerms, terms);
    this.engine.write(this.alpha, priors.alpha);
    this.priors = priors;
    this.etaTotal = sum(priors.eta);
  }

  sumTopics(words: Table): void {
    this.engine.columnSums({ out: this.topicTotals, table: words, offset: this.etaTotal });
  }

  /** A new table of zeros with the shape of `table`. */
  like(table: Table): Table {
    return this.engine.table(table.axis, table.rows);
  }

  /** out = keep x out + weight x table, for counts. */
  mix(out: Table, keep: number, table: Table, weight: number): void {
    this.engine.blend({ out, a: keep, x: out, b: weight, y: table, floor: 0 });
  }

  release(): void {
    const { matrix, documents, words, documentTerms, wordTerms, alpha, topicTotals } = this;
    for (const resource of [matrix, documents, words, documentTerms, wordTerms, alpha, topicTotals]) {
      this.engine.release(resource);
    }
  }
}
