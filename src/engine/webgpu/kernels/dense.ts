import blendSource from '../../../../shaders/blend.wgsl?raw';
import reduceRowsSource from '../../../../shaders/common/reduce-rows.wgsl?raw';
import reduceColumnsSource from '../../../../shaders/reduce-columns.wgsl?raw';
import type { Blend, Table } from '../../engine.ts';
import { type Kernel, WORKGROUP } from '../pipelines.ts';
import type { Queue } from '../queue.ts';
import { FAN_IN } from '../segments.ts';
import { bufferOf, type Piece, piecesOf, vectorsOf, zeroRow } from '../tables.ts';

const BLEND: Kernel = {
  name: 'blend',
  sources: [blendSource],
  bindings: ['storage', 'read-only-storage', 'read-only-storage'],
};

/** Blends `count` vec4s of two buffers into `out`, from its `at`-th on. */
function blendBuffers(
  queue: Queue,
  [out, x, y]: GPUBuffer[],
  at: number,
  count: number,
  floats: number[],
): void {
  queue.launch({
    kernel: BLEND,
    buffers: [out, ...[x, y].map((input) => (input === out ? zeroRow(queue, 1) : input))],
    groups: Math.ceil(count / WORKGROUP),
    work: 48 * WORKGROUP,
    integers: [count, at, x === out, y === out],
    floats,
  });
}

export function blend(queue: Queue, { out, a, x, b, y, floor }: Blend): void {
  piecesOf(out).forEach(({ rows }, i) => {
    const buffers = [out, x, y].map((table) => bufferOf(table, i));
    blendBuffers(queue, buffers, 0, rows * vectorsOf(out.columns), [a, b, floor]);
  });
}

/** A scratch buffer that holds these buffers one after another. */
export function concatenate(queue: Queue, first: GPUBuffer, second: GPUBuffer): GPUBuffer {
  const both = queue.scratch('concatenation', first.size + second.size);
  blendBuffers(queue, [both, first, first], 0, first.size / 16, [1, 0, 1]);
  blendBuffers(queue, [both, second, second], first.size / 16, second.size / 16, [1, 0, 1]);
  return both;
}

interface Reduction {
  readonly largest: boolean;
  readonly offset: number;
}

/**
 * out = offset + the sum, or the largest, of each column. A piece is reduced by a tree, whose levels take turns
 * in two scratch buffers, and then joined to `out`.
 */
export function reducePieces(
  queue: Queue,
  out: GPUBuffer,
  pieces: readonly Pick<Piece, 'buffer' | 'rows'>[],
  columns: number,
  { largest, offset }: Reduction,
): void {
  const vectors = vectorsOf(columns);
  const kernel: Kernel = {
    name: 'reduce-columns',
    sources: [reduceRowsSource, reduceColumnsSource],
    constants: { FAN_IN, LARGEST: largest },
    bindings: ['storage', 'read-only-storage'],
  };
  pieces.forEach(({ buffer: source, rows }, piece) => {
    for (let level = 0, last = false; !last; level++) {
      const results = Math.max(1, Math.ceil(rows / FAN_IN));
      last = results === 1;
      const target = last ? out : queue.scratch(`columns ${level % 2}`, 16 * results * vectors);
      queue.launch({
        kernel,
        buffers: [target, source],
        groups: Math.ceil((results * vectors) / WORKGROUP),
        work: 16 * FAN_IN * WORKGROUP,
        integers: [rows, results, columns, last && piece > 0],
        floats: [last && piece === 0 ? offset : 0],
      });
      [source, rows] = [target, results];
    }
  });
}

export function reduceColumns(queue: Queue, out: GPUBuffer, table: Table, reduction: Reduction): void {
  reducePieces(queue, out, piecesOf(table), table.columns, reduction);
}
