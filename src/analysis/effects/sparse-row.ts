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

/** A matrix of zeros, as its rows. */
export function zeros(rows: number, columns: number): Float64Array[] {
  return Array.from({ length: rows }, () => new Float64Array(columns));
}
