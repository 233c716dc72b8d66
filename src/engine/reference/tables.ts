import type { SparseCounts } from '../../corpus/counts.ts';
import type { Matrix, Table } from '../engine.ts';

export interface ReferenceTable extends Table {
  readonly values: Float64Array;
}

export interface ReferenceMatrix extends Matrix {
  readonly counts: SparseCounts;
}

/** Row r of a table, as a view. */
export function row(table: Table, r = 0): Float64Array {
  return (table as ReferenceTable).values.subarray(r * table.columns, (r + 1) * table.columns);
}

/** A whole table, row-major. */
export function entries(table: Table): Float64Array {
  return (table as ReferenceTable).values;
}

export function countsOf(matrix: Matrix): SparseCounts {
  return (matrix as ReferenceMatrix).counts;
}
