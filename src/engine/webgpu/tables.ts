import { copyRows, indices } from '../../core/arrays.ts';
import type { Axis, Table } from '../engine.ts';
import { bindingBytes, type Queue } from './queue.ts';

/** Tables narrower than this are cut as if they were this wide, so that a row of terms never decides. */
const MIN_CUT_COLUMNS = 16;

/** Consecutive rows. */
export interface Range {
  readonly firstRow: number;
  readonly rows: number;
}

/** The rows of a table that one binding holds, each padded with zeros to whole vec4s. */
export interface Piece extends Range {
  readonly buffer: GPUBuffer;
}

/** What every resource of this backend has. */
export interface Allocated {
  readonly buffers: readonly GPUBuffer[];
}

interface GpuTable extends Table, Allocated {
  readonly pieces: readonly Piece[];
}

export function vectorsOf(columns: number): number {
  return Math.ceil(columns / 4);
}

export function piecesOf(table: Table): readonly Piece[] {
  return (table as GpuTable).pieces;
}

/** The buffer of a table's one piece, or of its i-th. */
export function bufferOf(table: Table, i = 0): GPUBuffer {
  return piecesOf(table)[i].buffer;
}

export function rowsPerPiece(device: GPUDevice, topics: number): number {
  return Math.floor(bindingBytes(device) / (16 * vectorsOf(Math.max(topics, MIN_CUT_COLUMNS))));
}

/** How every table and matrix with so many rows is cut. There is always a first piece. */
export function cutRows(device: GPUDevice, topics: number, rows: number): Range[] {
  const step = rowsPerPiece(device, topics);
  const count = Math.max(1, Math.ceil(rows / step));
  return indices(count).map((i) => ({ firstRow: i * step, rows: Math.min(step, rows - i * step) }));
}

export function createTable(
  queue: Queue,
  topics: number,
  axis: Axis,
  rows: number,
  columns: number,
): GpuTable {
  const usage = axis === 'topics' ? 'uniform' : 'storage';
  const pieces = cutRows(queue.owner.device, topics, rows).map((range) => ({
    ...range,
    buffer: queue.owner.allocate(`${axis} table`, Math.max(range.rows, 1) * 16 * vectorsOf(columns), usage),
  }));
  return { axis, rows, columns, pieces, buffers: pieces.map(({ buffer }) => buffer) };
}

export function writeTable(queue: Queue, table: Table, values: Float32Array, firstRow: number): void {
  const [{ columns }, stride] = [table, 4 * vectorsOf(table.columns)];
  for (const piece of piecesOf(table)) {
    const start = Math.max(firstRow, piece.firstRow);
    const end = Math.min(firstRow + values.length / columns, piece.firstRow + piece.rows);
    if (start >= end) continue;
    const part = values.subarray((start - firstRow) * columns, (end - firstRow) * columns);
    const padded = stride === columns ? part : new Float32Array((end - start) * stride);
    if (padded !== part) copyRows(padded, stride, part, columns);
    queue.write(piece.buffer, 4 * (start - piece.firstRow) * stride, padded);
  }
}

export async function readTable(queue: Queue, table: Table): Promise<Float32Array> {
  const [{ columns }, stride] = [table, 4 * vectorsOf(table.columns)];
  const values = new Float32Array(table.rows * columns);
  for (const { buffer, firstRow, rows } of piecesOf(table)) {
    queue.read(buffer, rows, 4 * stride, (floats, row) =>
      copyRows(values.subarray((firstRow + row) * columns), columns, floats, stride),
    );
  }
  await queue.results();
  return values;
}

/** Stands in for a read-only or uniform row that a launch does not have. */
export function zeroRow(queue: Queue, columns: number): GPUBuffer {
  return queue.scratch('zeros', 16 * vectorsOf(columns), 'uniform');
}
