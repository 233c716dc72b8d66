import blendSource from '../../../../shaders/blend.wgsl?raw';
import columnSumsSource from '../../../../shaders/column-sums.wgsl?raw';
import addRowsSource from '../../../../shaders/common/add-rows.wgsl?raw';
import type { Blend, VariationalKernels } from '../../engine.ts';
import { type Kernel, WORKGROUP } from '../pipelines.ts';
import type { Queue } from '../queue.ts';
import { FAN_IN } from '../segments.ts';
import { bufferOf, piecesOf, vectorsOf, zeroRow } from '../tables.ts';

const BLEND: Kernel = {
  name: 'blend',
  sources: [blendSource],
  bindings: ['storage', 'read-only-storage', 'read-only-storage'],
};

const COLUMN_SUMS: Kernel = {
  name: 'column-sums',
  sources: [addRowsSource, columnSumsSource],
  constants: { FAN_IN },
  bindings: ['storage', 'read-only-storage'],
};

export function blend(queue: Queue, { out, a, x, b, y, floor }: Blend): void {
  piecesOf(out).forEach(({ buffer, rows }, i) => {
    const count = rows * vectorsOf(out.columns);
    const inputs = [x, y].map((table) => (table === out ? zeroRow(queue, 1) : bufferOf(table, i)));
    queue.launch({
      kernel: BLEND,
      buffers: [buffer, ...inputs],
      groups: Math.ceil(count / WORKGROUP),
      work: 48 * WORKGROUP,
      integers: [count, x === out, y === out],
      floats: [a, b, floor],
    });
  });
}

/** Each piece is summed by a tree, whose levels take turns in two scratch buffers, and then added to `out`. */
export function columnSums(queue: Queue, task: Parameters<VariationalKernels['columnSums']>[0]): void {
  const { out, table, offset } = task;
  const vectors = vectorsOf(table.columns);
  piecesOf(table).forEach(({ buffer: source, rows }, piece) => {
    for (let level = 0, last = false; !last; level++) {
      const sums = Math.max(1, Math.ceil(rows / FAN_IN));
      last = sums === 1;
      const target = last ? bufferOf(out) : queue.scratch(`column sums ${level % 2}`, 16 * sums * vectors);
      queue.launch({
        kernel: COLUMN_SUMS,
        buffers: [target, source],
        groups: Math.ceil((sums * vectors) / WORKGROUP),
        work: 16 * FAN_IN * WORKGROUP,
        integers: [rows, sums, table.columns, last && piece > 0],
        floats: [last && piece === 0 ? offset : 0],
      });
      [source, rows] = [target, sums];
    }
  });
}
