// Least squares for all K topics at once. Rows with the same values are handled together, as a run.
import { WebtopicsError } from '../../core/errors.ts';
import type { Pacer } from '../../core/pacer.ts';
import { counted } from '../../core/units.ts';
import type { TextShares } from '../text-shares.ts';
import type { Design } from './design.ts';
import { type Inverse, invert } from './inverse.ts';
import { addScaled, SparseRow, zeros } from './sparse-row.ts';

/** The N rows of a regression. */
export interface Rows {
  readonly shares: TextShares;
  readonly design: Design;
  /** N: the text of each. */
  readonly texts: Int32Array;
  /** N: the cluster of each, as a number from 0. */
  readonly clusters?: Int32Array;
}

export interface LeastSquares extends Rows, Inverse {
  /** N: the rows, sorted by cluster and then by their values. */
  readonly order: Int32Array;
  /** Run r is order[runs[r]] up to order[runs[r + 1]]. It lies within one cluster. */
  readonly runs: readonly number[];
  /** P x K. */
  readonly coefficients: readonly Float64Array[];
  /** P: the mean of each column. */
  readonly means: Float64Array;
}

/** Rows between looks at the clock. */
export const ROWS_AT_ONCE = 256;

/** A stable counting sort. */
function sortBy(order: Int32Array, codes: Int32Array): Int32Array {
  const next = new Int32Array(codes.reduce((most, code) => Math.max(most, code), 0) + 2);
  for (const code of codes) next[code + 1]++;
  for (let code = 1; code < next.length; code++) next[code] += next[code - 1];
  const sorted = new Int32Array(order.length);
  for (const row of order) sorted[next[codes[row]]++] = row;
  return sorted;
}

/** Sorts rows that are in the order of the `sorted` keys by the `more` keys too, of which the last counts most. */
async function findRuns(rows: Int32Array, sorted: Int32Array[], more: Int32Array[], pacer: Pacer) {
  const keys = [...sorted, ...more];
  let order = rows;
  await pacer.each(more.length, 1, (key) => (order = sortBy(order, more[key])));
  const runs = [0];
  await pacer.each(order.length - 1, 1 << 14, (start, end) => {
    for (let i = start; i < end; i++) {
      // A long run is cut, so that the work can pause.
      const isLong = i + 1 - runs[runs.length - 1] >= 16 * ROWS_AT_ONCE;
      if (isLong || keys.some((codes) => codes[order[i]] !== codes[order[i + 1]])) runs.push(i + 1);
    }
  });
  return { order, runs: [...runs, order.length] };
}

/** Calls `work` on every run, pausing when due. */
export async function eachRun(runs: readonly number[], pacer: Pacer, work: (run: number) => void) {
  for (let run = 0, looked = 0; run + 1 < runs.length; run++) {
    work(run);
    if (runs[run + 1] - looked < ROWS_AT_ONCE && run % 16 > 0) continue;
    looked = runs[run + 1];
    if (pacer.due) await pacer.pause();
  }
}

/** rows x K: `left` times `right`. */
export async function multiply(left: readonly Float64Array[], right: readonly Float64Array[], pacer: Pacer) {
  const product = zeros(left.length, right[0].length);
  await pacer.each(left.length, 1, (i) =>
    left[i].forEach((value, j) => value !== 0 && addScaled(product[i], value, right[j])),
  );
  return product;
}

export async function leastSquares(rows: Rows, pacer: Pacer): Promise<LeastSquares> {
  const { shares, design, texts, clusters } = rows;
  const [P, K] = [design.columns.length, shares.topics];
  if (P > 1 && texts.length <= P) {
    throw new WebtopicsError(
      'invalid-input',
      `${counted(texts.length, 'text')} cannot give ${counted(P, 'coefficient')}. Use fewer columns or groups, or more texts.`,
    );
  }
  // Clusters would cut the runs short, and matter only to the errors.
  const values = design.variables.map(({ codes }) => codes);
  const { order, runs } = await findRuns(
    texts.map((_, i) => i),
    [],
    values,
    pacer,
  );
  const [gram, moments] = [zeros(P, P), zeros(P, K)];
  const [y, total] = zeros(2, K);
  const x = new SparseRow(P);
  await eachRun(runs, pacer, (run) => {
    const size = runs[run + 1] - runs[run];
    shares.read(texts[order[runs[run]]], total);
    for (let i = runs[run] + 1; i < runs[run + 1]; i++) {
      shares.read(texts[order[i]], y);
      addScaled(total, 1, y);
    }
    design.write(order[runs[run]], x);
    for (let a = 0; a < x.length; a++) {
      addScaled(moments[x.columns[a]], x.values[a], total);
      const sums = gram[x.columns[a]];
      for (let b = 0; b < x.length; b++) sums[x.columns[b]] += size * x.values[a] * x.values[b];
    }
  });
  const inverse = await invert(gram, design, pacer);
  const coefficients = await multiply(inverse.bread, moments, pacer);
  return {
    ...rows,
    ...inverse,
    ...(clusters ? await findRuns(order, values, [clusters], pacer) : { order, runs }),
    coefficients,
    means: gram[0].map((value) => value / texts.length),
  };
}
