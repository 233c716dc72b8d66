import { documentCount, type SparseCounts } from '../../corpus/counts.ts';

type Weigh = (count: number, column: number) => number;

/** A table's weighted rows, each of length 1, stored by column, so that a query visits only the rows that it meets. */
export class Postings {
  readonly #weigh: Weigh;
  /** Columns + 1: column c owns the entries from starts[c] up to starts[c + 1]. */
  readonly #starts: Uint32Array;
  readonly #rows: Uint32Array;
  readonly #weights: Float32Array;

  constructor(table: SparseCounts, width: number, weigh: Weigh) {
    const { offsets, words: columns, counts } = table;
    this.#weigh = weigh;
    const starts = (this.#starts = new Uint32Array(width + 1));
    for (let i = 0; i < columns.length; i++) starts[columns[i] + 1]++;
    for (let c = 0; c < width; c++) starts[c + 1] += starts[c];
    const rows = (this.#rows = new Uint32Array(columns.length));
    const weights = (this.#weights = new Float32Array(columns.length));
    const next = starts.slice();
    for (let row = 0; row < documentCount(table); row++) {
      const length = this.#lengthOf(table, row);
      for (let i = offsets[row]; i < offsets[row + 1]; i++) {
        const at = next[columns[i]]++;
        rows[at] = row;
        weights[at] = weigh(counts[i], columns[i]) / length;
      }
    }
  }

  #lengthOf({ offsets, words: columns, counts }: SparseCounts, row: number): number {
    let squares = 0;
    for (let i = offsets[row]; i < offsets[row + 1]; i++) squares += this.#weigh(counts[i], columns[i]) ** 2;
    return Math.sqrt(squares);
  }

  /** Adds to each row's score its cosine with one row of `query`, times `factor`. */
  addCosines(scores: Float32Array, query: SparseCounts, row: number, factor: number): void {
    const [starts, rows, weights] = [this.#starts, this.#rows, this.#weights];
    const scale = factor / this.#lengthOf(query, row);
    for (let i = query.offsets[row]; i < query.offsets[row + 1]; i++) {
      const column = query.words[i];
      const weight = this.#weigh(query.counts[i], column) * scale;
      for (let at = starts[column], end = starts[column + 1]; at < end; at++)
        scores[rows[at]] += weight * weights[at];
    }
  }
}
