import extrapolateSource from '../../../../shaders/common/extrapolate.wgsl?raw';
import sumsSource from '../../../../shaders/temper-sums.wgsl?raw';
import temperSource from '../../../../shaders/temper.wgsl?raw';
import { MIN_WEIGHT, type Temper } from '../../engine.ts';
import { type Kernel, WORKGROUP } from '../pipelines.ts';
import type { Queue } from '../queue.ts';
import { FAN_IN } from '../segments.ts';
import { bufferOf, piecesOf, vectorsOf, zeroRow } from '../tables.ts';
import { reducePieces } from './dense.ts';

const kernelOf = (name: string, source: string): Kernel => ({
  name,
  sources: [extrapolateSource, source],
  constants: { MIN_WEIGHT },
  bindings: ['storage', 'read-only-storage', 'read-only-storage', 'read-only-storage'],
});
const TEMPER = kernelOf('temper', temperSource);
const SUMS = kernelOf('temper-sums', sumsSource);
/** In blocks a lane passes over most of its rows, so it can take more. */
const BLOCK_STRETCH = 4 * FAN_IN;

/** The sums have a launch of their own, since they need the rows in another order than is best for the weights. */
export function temper(queue: Queue, task: Temper): void {
  const { out, counts, rowBlocks, scales, sums } = task;
  const blocks = rowBlocks ? ((sums ?? scales)?.rows ?? 1) : 1;
  const [vectors, none] = [vectorsOf(out.columns), zeroRow(queue, 1)];
  const stretch = blocks > 1 ? BLOCK_STRETCH : FAN_IN;
  const floats = [task.momentum, task.floor, task.prior, task.unit, task.power];
  const partials = piecesOf(out).map(({ buffer, rows }, i) => {
    const inputs = [bufferOf(counts, i), rowBlocks ? bufferOf(rowBlocks, i) : none];
    const integers = [rows, out.columns, blocks, scales !== undefined, stretch];
    const stretches = Math.ceil(rows / stretch);
    const lanes = sums ? stretches * blocks * vectors : 0;
    const partial = queue.scratch(`tempered sums ${i}`, 16 * lanes);
    queue.launch({
      kernel: SUMS,
      buffers: [partial, ...inputs, buffer],
      groups: Math.ceil(lanes / WORKGROUP),
      work: 32 * stretch * WORKGROUP,
      integers,
      floats,
    });
    queue.launch({
      kernel: TEMPER,
      buffers: [buffer, ...inputs, scales ? bufferOf(scales) : none],
      groups: Math.ceil((rows * vectors) / WORKGROUP),
      work: 128 * WORKGROUP,
      integers,
      floats,
    });
    return { buffer: partial, rows: stretches };
  });
  if (sums)
    reducePieces(queue, bufferOf(sums), partials, 4 * blocks * vectors, { largest: false, offset: 0 });
}
