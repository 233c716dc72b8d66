// Robust errors of sums of coefficients: HC2, or with clusters CR2, as R's `sandwich` gives for type = "HC2".
import { indices } from '../../core/arrays.ts';
import { WebtopicsError } from '../../core/errors.ts';
import type { Pacer } from '../../core/pacer.ts';
import { dot } from '../statistics.ts';
import type { Weights } from './design.ts';
import { eachRun, type LeastSquares, multiply } from './least-squares.ts';
import { type Block, correctLeverage, createBlock, FULL_LEVERAGE } from './leverage.ts';
import { addRows, addScaled, SparseRow, zeros } from './sparse-row.ts';

/** One sum of coefficients, for all topics. */
export interface Quantity {
  /** K. */
  readonly estimates: Float64Array;
  /** K. NaN where the quantity rests on a single text or cluster. */
  readonly variances: Float64Array;
  /** The degrees of freedom of those; NaN likewise. */
  readonly df: number;
  /** The number of independent texts whose plain mean would be as precise. */
  readonly effectiveTexts: number;
}

/** A quantity has no error if this share of its variance comes from one text or cluster that the fit passes through. */
const MOST_FROM_ONE = 0.05;
/** A cluster holds at most its leverage of any variance, so those under this leave over 1,000 degrees of freedom. */
const SLIGHT_LEVERAGE = 1e-3;
const MAX_MEAT_CELLS = 1e8;
/** The most columns of a block that is kept for the next cluster. */
const KEPT_BLOCKS = 64;

/** The sums of products of scores, for each topic. Only pairs of columns that meet in a row or cluster are held. */
class Meat {
  readonly #pairs: (Float64Array | undefined)[][];
  readonly #topics: number;
  #cells = 0;

  constructor(columns: number, topics: number) {
    this.#pairs = indices(columns).map((a) => Array.from({ length: a + 1 }, () => undefined));
    this.#topics = topics;
  }

  at(a: number, b: number): Float64Array {
    return (this.#pairs[Math.max(a, b)][Math.min(a, b)] ??= this.#allocate());
  }

  #allocate(): Float64Array {
    if ((this.#cells += this.#topics) <= MAX_MEAT_CELLS) return new Float64Array(this.#topics);
    throw new WebtopicsError(
      'too-large',
      'This regression has too many groups for so many topics. Use fewer.',
    );
  }

  /** K: w' meat w. */
  variances(w: Float64Array): Float64Array {
    const result = new Float64Array(this.#topics);
    this.#pairs.forEach((row, a) => {
      if (w[a] === 0) return;
      for (let b = 0; b <= a; b++) if (row[b]) addScaled(result, (a === b ? 1 : 2) * w[a] * w[b], row[b]!);
    });
    return result;
  }
}

/**
 * For each of C quantities, how the variance that it would have under independent, equal errors is spread over the
 * clusters. Satterthwaite's degrees of freedom follow, to the order that is exact for comparing balanced groups.
 */
class Spread {
  /** C each: the weighted squares of the parts that residuals reveal, the sum of the other parts, and the largest of those. */
  readonly squares: Float64Array;
  readonly hidden: Float64Array;
  readonly mostHidden: Float64Array;
  /** The sum of the squares of slight leverages, which stand in for those clusters' parts. */
  slight = 0;

  constructor(quantities: number) {
    [this.squares, this.hidden, this.mostHidden] = zeros(3, quantities);
  }

  /** `count` clusters of one leverage, each with these parts of the C variances. */
  add(parts: Float64Array, leverage: number, count = 1): void {
    if (leverage >= FULL_LEVERAGE) return this.hide(parts);
    const scale = count / (1 - leverage);
    addProducts(this.squares, parts, parts, scale);
  }

  hide(parts: Float64Array): void {
    parts.forEach((part, c) => {
      this.hidden[c] += part;
      this.mostHidden[c] = Math.max(this.mostHidden[c], part);
    });
  }
}

function addProducts(target: Float64Array, a: Float64Array, b: Float64Array, scale = 1): void {
  const { length } = target;
  let i = 0;
  for (; i + 3 < length; i += 4) {
    target[i] += scale * a[i] * b[i];
    target[i + 1] += scale * a[i + 1] * b[i + 1];
    target[i + 2] += scale * a[i + 2] * b[i + 2];
    target[i + 3] += scale * a[i + 3] * b[i + 3];
  }
  for (; i < length; i++) target[i] += scale * a[i] * b[i];
}

class Sandwich {
  readonly meat: Meat;
  readonly spread: Spread;
  /** K: the residuals' sums of squares. */
  readonly scatter: Float64Array;
  readonly #fit: LeastSquares;
  /** P x C: the bread times the quantities' weights. A row's influence on each is its product with this. */
  readonly #influence: readonly Float64Array[];

  /** Of the current run: its row, and the K sums of its residuals and of their squares. */
  readonly #x: SparseRow;
  readonly #residuals: Float64Array;
  readonly #squares: Float64Array;
  /** Of the current cluster: the M columns that it uses, each column's place among them or -1, X'e and X'X. */
  #used: number[] = [];
  readonly #places: Int32Array;
  readonly #scores: Float64Array[];
  readonly #gram: Float64Array[];
  /** By their M. Making one for each of many small clusters would take longer than using it. */
  readonly #blocks: Block[] = [];
  /** Scratch: K, P x K and C numbers. */
  readonly #y: Float64Array;
  readonly #fitted: Float64Array;
  readonly #corrected: Float64Array[];
  readonly #along: Float64Array;
  readonly #parts: Float64Array;

  constructor(fit: LeastSquares, influence: readonly Float64Array[]) {
    const [P, K, C] = [fit.bread.length, fit.shares.topics, influence[0].length];
    this.#fit = fit;
    this.#influence = influence;
    this.meat = new Meat(P, K);
    this.spread = new Spread(C);
    this.#x = new SparseRow(P);
    this.#places = new Int32Array(P).fill(-1);
    [this.scatter, this.#residuals, this.#squares, this.#y, this.#fitted] = zeros(5, K);
    [this.#scores, this.#corrected, this.#gram] = [K, K, P].map((width) =>
      zeros(fit.clusters ? P : 0, width),
    );
    [this.#along, this.#parts] = zeros(2, C);
  }

  addRun(run: number): void {
    const { order, runs, clusters } = this.#fit;
    const [start, end] = [runs[run], runs[run + 1]];
    this.#readRun(start, end);
    if (!clusters) return this.#addIndependent(end - start);
    this.#addToCluster(end - start);
    if (end === order.length || clusters[order[end]] !== clusters[order[start]]) this.#closeCluster();
  }

  #readRun(start: number, end: number): void {
    const { design, shares, texts, order, coefficients, dropped } = this.#fit;
    const x = this.#x;
    const y = this.#y;
    const fitted = this.#fitted.fill(0);
    const residuals = this.#residuals;
    const squares = this.#squares;
    design.write(order[start], x);
    if (dropped.size > 0) x.remove(dropped);
    addRows(fitted, x.values, coefficients, x.columns, x.length);
    shares.read(texts[order[start]], y);
    for (let k = 0; k < y.length; k++) {
      const residual = y[k] - fitted[k];
      residuals[k] = residual;
      squares[k] = residual * residual;
    }
    for (let i = start + 1; i < end; i++) {
      shares.read(texts[order[i]], y);
      for (let k = 0; k < y.length; k++) {
        const residual = y[k] - fitted[k];
        residuals[k] += residual;
        squares[k] += residual * residual;
      }
    }
    addScaled(this.scatter, 1, squares);
  }

  #addIndependent(size: number): void {
    const { length, columns, values } = this.#x;
    let leverage = 0;
    for (let a = 0; a < length; a++) {
      const bread = this.#fit.bread[columns[a]];
      for (let b = 0; b < length; b++) leverage += values[a] * values[b] * bread[columns[b]];
    }
    if (leverage < SLIGHT_LEVERAGE) this.spread.slight += size * leverage ** 2;
    else {
      const along = this.#along.fill(0);
      addRows(along, values, this.#influence, columns, length);
      for (let c = 0; c < along.length; c++) along[c] *= along[c];
      this.spread.add(along, leverage, size);
    }
    if (leverage >= FULL_LEVERAGE) return;
    for (let a = 0; a < length; a++) {
      const scale = values[a] / (1 - leverage);
      for (let b = 0; b <= a; b++)
        addScaled(this.meat.at(columns[a], columns[b]), scale * values[b], this.#squares);
    }
  }

  #addToCluster(size: number): void {
    const { length, columns, values } = this.#x;
    const places = this.#places;
    for (let a = 0; a < length; a++)
      if (places[columns[a]] < 0) places[columns[a]] = this.#used.push(columns[a]) - 1;
    for (let a = 0; a < length; a++) {
      addScaled(this.#scores[places[columns[a]]], values[a], this.#residuals);
      const sums = this.#gram[places[columns[a]]];
      for (let b = 0; b < length; b++) sums[places[columns[b]]] += size * values[a] * values[b];
    }
  }

  /** C: the influences of the cluster's columns, added up with these M weights. */
  #combine(weights: Float64Array): Float64Array {
    const along = this.#along.fill(0);
    addRows(along, weights, this.#influence, this.#used);
    return along;
  }

  #blockOf(columns: number): Block {
    const block = this.#blocks[columns] ?? createBlock(columns);
    if (columns <= KEPT_BLOCKS) this.#blocks[columns] = block;
    return block;
  }

  #closeCluster(): void {
    const used = this.#used;
    const block = this.#blockOf(used.length);
    const { gram, bread, places } = block;
    for (let a = 0; a < used.length; a++) {
      for (let b = 0; b < used.length; b++) {
        gram[a][b] = this.#gram[a][b];
        bread[a][b] = this.#fit.bread[used[a]][used[b]];
      }
    }
    const { matrix, directions, leverage } = correctLeverage(block);
    for (let a = 0; a < used.length; a++) {
      const score = this.#corrected[a].fill(0);
      addRows(score, matrix[a], this.#scores, places);
      for (let b = 0; b <= a; b++) addProducts(this.meat.at(used[a], used[b]), score, this.#corrected[b]);
    }
    if (directions) this.#spreadOver(directions);
    else if (leverage < SLIGHT_LEVERAGE) this.spread.slight += leverage ** 2;
    else {
      const parts = this.#parts.fill(0);
      gram.forEach((row, a) => addProducts(parts, this.#combine(row), this.#influence[used[a]]));
      this.spread.add(parts, leverage);
    }
    used.forEach((column, a) => {
      this.#places[column] = -1;
      this.#scores[a].fill(0);
      this.#gram[a].fill(0, 0, used.length);
    });
    this.#used = [];
  }

  #spreadOver(directions: NonNullable<ReturnType<typeof correctLeverage>['directions']>): void {
    const [seen, inflated, hidden] = zeros(3, this.#parts.length);
    for (const { leverage, weights } of directions) {
      const along = this.#combine(weights);
      addProducts(leverage < FULL_LEVERAGE ? seen : hidden, along, along, leverage);
      if (leverage < FULL_LEVERAGE) addProducts(inflated, along, along, leverage / (1 - leverage));
    }
    addProducts(this.spread.squares, seen, inflated);
    this.spread.hide(hidden);
  }
}

export async function estimateQuantities(
  fit: LeastSquares,
  weights: readonly Weights[],
  pacer: Pacer,
): Promise<Quantity[]> {
  const { bread, coefficients, texts, runs } = fit;
  const estimates = await multiply(weights, coefficients, pacer);
  const influence = await multiply(weights, bread, pacer);
  const sandwich = new Sandwich(
    fit,
    bread.map((_, a) => Float64Array.from(influence, (row) => row[a])),
  );
  await eachRun(runs, pacer, (run) => sandwich.addRun(run));

  const { squares, hidden, mostHidden, slight } = sandwich.spread;
  const rank = bread.length - fit.dropped.size;
  const residualDf = texts.length - rank;
  const quantities: Quantity[] = [];
  await pacer.each(weights.length, 1, (c) => {
    const total = dot(weights[c], influence[c]);
    const variances = sandwich.meat.variances(influence[c]);
    // What the residuals cannot reveal, such as the level of each cluster where it has a coefficient, is taken as usual.
    if (residualDf > 0) addScaled(variances, hidden[c] / residualDf, sandwich.scatter);
    const isKnown = mostHidden[c] < MOST_FROM_ONE * total;
    const df = 1 / ((squares[c] + hidden[c] * mostHidden[c]) / total ** 2 + slight / rank ** 2);
    quantities.push({
      estimates: estimates[c],
      variances: variances.map((variance) => (isKnown ? Math.max(variance, 0) : NaN)),
      df: isKnown ? Math.max(1, Math.min(df, residualDf)) : NaN,
      effectiveTexts: 1 / total,
    });
  });
  return quantities;
}
