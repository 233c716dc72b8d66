/** A vector's non-zeros, in buffers that are used again for every row. */
export class SparseRow {
  length = 0;
  readonly columns: Int32Array;
  readonly values: Float64Array;

  constructor(width: number) {
    this.columns = new Int32Array(width);
    this.values = new Float64Array(width);
  }

  push(column: number, value: number): void {
    this.columns[this.length] = column;
    this.values[this.length++] = value;
  }

  remove(columns: ReadonlySet<number>): void {
    const { length } = this;
    this.length = 0;
    for (let i = 0; i < length; i++)
      if (!columns.has(this.columns[i])) this.push(this.columns[i], this.values[i]);
  }
}

/** target += scale * source. */
export function addScaled(target: Float64Array, scale: number, source: Float64Array): void {
  const { length } = source;
  let i = 0;
  // Unrolled, since nearly all of a regression's time is spent here.
  for (; i + 3 < length; i += 4) {
    target[i] += scale * source[i];
    target[i + 1] += scale * source[i + 1];
    target[i + 2] += scale * source[i + 2];
    target[i + 3] += scale * source[i + 3];
  }
  for (; i < length; i++) target[i] += scale * source[i];
}

/** target += the first `count` weights times the rows that `places` names. Four at a time, target is read less often. */
export function addRows(
  target: Float64Array,
  weights: Float64Array,
  rows: readonly Float64Array[],
  places: ArrayLike<number>,
  count = places.length,
): void {
  let j = 0;
  for (; j + 3 < count; j += 4) {
    const [a, b, c, d] = [rows[places[j]], rows[places[j + 1]], rows[places[j + 2]], rows[places[j + 3]]];
    const [p, q, r, s] = [weights[j], weights[j + 1], weights[j + 2], weights[j + 3]];
    for (let i = 0; i < target.length; i++) target[i] += p * a[i] + q * b[i] + r * c[i] + s * d[i];
  }
  for (; j < count; j++) addScaled(target, weights[j], rows[places[j]]);
}

/** A matrix of zeros, as its rows. */
export function zeros(rows: number, columns: number): Float64Array[] {
  const buffer = new ArrayBuffer(8 * rows * columns);
  const matrix: Float64Array[] = [];
  for (let row = 0; row < rows; row++) matrix.push(new Float64Array(buffer, 8 * row * columns, columns));
  return matrix;
}
