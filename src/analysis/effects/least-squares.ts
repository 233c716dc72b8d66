// Least squares for all K topics at once. Rows with the same values are handled together, as a run.
import { WebtopicsError } from '../../core/errors.ts';
import type { Pacer } from '../../core/pacer.ts';
import { counted } from '../../core/units.ts';
import { dot } from '../statistics.ts';
import type { TextShares } from '../text-shares.ts';
import type { Design } from './design.ts';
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

export interface LeastSquares extends Rows {
  /** N: the rows, sorted by cluster and then by their values. */
  readonly order: Int32Array;
  /** Run r is order[runs[r]] up to order[runs[r + 1]]. It lies within one cluster. */
  readonly runs: readonly number[];
  /** P x P: the inverse of X'X. */
  readonly bread: readonly Float64Array[];
  /** P x K. */
  readonly coefficients: readonly Float64Array[];
  /** P: the mean of each column. */
  readonly means: Float64Array;
}

/** A column is collinear when the earlier ones leave less than this share of its sum of squares. */
const COLLINEAR = 1e-10;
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

async function findRuns({ design, texts, clusters }: Rows, pacer: Pacer) {
  const keys = [...design.variables.map(({ codes }) => codes), ...(clusters ? [clusters] : [])];
  let order: Int32Array = texts.map((_, i) => i);
  await pacer.each(keys.length, 1, (key) => (order = sortBy(order, keys[key])));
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

/** `lower` is Cholesky's factor as far as row j, whose column is a combination of the earlier ones. */
function collinear(design: Design, lower: readonly Float64Array[], gram: readonly Float64Array[], j: number) {
  const { columns, variables } = design;
  const { name, term } = columns[j];
  const weights = lower[j].slice(0, j);
  for (let a = j - 1; a >= 0; a--) {
    for (let b = a + 1; b < j; b++) weights[a] -= lower[b][a] * weights[b];
    weights[a] /= lower[a][a];
  }
  const involved = columns.filter((_, a) => a < j && weights[a] ** 2 * gram[a][a] > 1e-8 * gram[j][j]);
  const others = [...new Set(involved.flatMap((column) => column.term))].filter((v) => !term.includes(v));
  const names = new Intl.ListFormat('en-GB').format(others.map((v) => `"${variables[v].column}"`));
  const curve = term.map((v) => variables[v]).find(({ form }) => form === 'curve');
  const subject = `"${design.termName(term)}"`;
  const shape = curve
    ? `A curve needs texts all along its range${term.length > 1 ? ', in every group' : ''}. Give it fewer degrees of freedom, as in s(${curve.column}, 3)${term.length > 1 ? ', or use + in place of *' : ''}.`
    : 'Use + in place of *, or leave out the rare groups.';
  return new WebtopicsError(
    'invalid-input',
    others.length > 0 || (term.length === 1 && !curve)
      ? `${subject} is collinear with ${names || 'itself'}: ${name} follows from ${others.length > 0 ? 'them' : 'its other groups'}, so their effects cannot be told apart. Leave out one of them.`
      : `${subject} is collinear: too few texts vary in ${name} to estimate it. ${shape}`,
  );
}

/** By Cholesky's method, written out since it must say which column is collinear, and pause. */
async function invert(gram: readonly Float64Array[], design: Design, pacer: Pacer): Promise<Float64Array[]> {
  const P = gram.length;
  const [lower, lowerInverse, inverse] = [zeros(P, P), zeros(P, P), zeros(P, P)];
  await pacer.each(P, 1, (j) => {
    const row = lower[j];
    for (let a = 0; a < j; a++) row[a] = (gram[j][a] - dot(lower[a].subarray(0, a), row)) / lower[a][a];
    const left = gram[j][j] - dot(row, row);
    if (!(left > COLLINEAR * gram[j][j])) throw collinear(design, lower, gram, j);
    row[j] = Math.sqrt(left);
    lowerInverse[j][j] = 1 / row[j];
    for (let a = 0; a < j; a++)
      addScaled(lowerInverse[j], -row[a] / row[j], lowerInverse[a].subarray(0, a + 1));
    const filled = lowerInverse[j].subarray(0, j + 1);
    filled.forEach((value, a) => addScaled(inverse[a], value, filled));
  });
  return inverse;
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
  const { shares, design, texts } = rows;
  const [P, K] = [design.columns.length, shares.topics];
  if (P > 1 && texts.length <= P) {
    throw new WebtopicsError(
      'invalid-input',
      `${counted(texts.length, 'text')} cannot give ${counted(P, 'coefficient')}. Use fewer columns or groups, or more texts.`,
    );
  }
  const { order, runs } = await findRuns(rows, pacer);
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
  const bread = await invert(gram, design, pacer);
  const coefficients = await multiply(bread, moments, pacer);
  return { ...rows, order, runs, bread, coefficients, means: gram[0].map((value) => value / texts.length) };
}
