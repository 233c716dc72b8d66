import { sum } from '../core/arrays.ts';
import { type Engine, type Matrix, PRIOR, type Table, TERMS } from './engine.ts';
import type { Tallied } from './row-terms.ts';

export interface Priors {
  /** K. */
  readonly alpha: Float32Array;
  /** V. */
  readonly eta: Float32Array;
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
