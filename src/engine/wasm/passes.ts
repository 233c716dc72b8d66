// The two shapes of work that take several jobs: a pass over a matrix's tiles, and a fold of a table's rows.
import { indices } from '../../core/arrays.ts';
import type { Matrix, Table, Total } from '../engine.ts';
import type { Machine } from './machine.ts';
import type { WasmMatrix } from './matrix.ts';
import { addressOf } from './storage.ts';

/** The arguments of assembly/arguments.ts. */
export interface Tiled {
  readonly matrix: Matrix;
  readonly wordSums?: Table;
  readonly documents: Table;
  readonly words: Table;
  readonly alpha?: Table;
  readonly topicTotals?: Table;
}

/** The room for a kernel's own arguments. */
const OWN_ARGUMENTS = 5;

export function enqueueTiles(
  machine: Machine,
  kernel: 'SWEEP' | 'SWEEP_BLOCKS' | 'SAMPLE_TOKENS',
  task: Tiled,
  own: readonly number[],
): Total {
  const { arrays, spans, laneEnds, words } = task.matrix as WasmMatrix;
  const tables = [task.documents, task.words, task.alpha, task.topicTotals].map(addressOf);
  const padded = indices(OWN_ARGUMENTS).map((i) => own[i] ?? 0);
  const wordSums = addressOf(task.wordSums);
  // Without word sums, blocks are independent and need no pipeline.
  const lanes = wordSums ? laneEnds.length : 1;
  const partWords = wordSums && (arrays.partWords ?? 0);
  const spanSums = wordSums && spans.length > 2 ? machine.spare(words * machine.stride) : 0;

  if (wordSums && !partWords) machine.enqueueRows('CLEAR', words, [wordSums]);
  const total = machine.enqueueTotal(spans[spans.length - 1], (blockTotals) => {
    for (let span = 0; span + 1 < spans.length; span++) {
      const [first, sums] = [spans[span], span > 0 ? spanSums : wordSums];
      const matrix = [
        arrays.blockStarts + 4 * first,
        arrays.offsets,
        arrays.wordIds,
        arrays.counts,
        arrays.progress,
      ];
      const args = [
        lanes,
        ...matrix,
        blockTotals + 8 * first,
        sums,
        ...tables,
        ...padded,
        partWords,
        ...laneEnds,
      ];
      if (span > 0 && sums) machine.enqueueRows('CLEAR', words, [sums]);
      machine.enqueue(kernel, (spans[span + 1] - first) * lanes, args);
      if (span > 0 && sums) machine.enqueueRows('BLEND', words, [wordSums, wordSums, sums, 1, 1, 0]);
    }
  });

  return total;
}

/** Folds `rows` rows at `table` into one at `out`, by a tree: their maximum, or else `offset` plus their sum. */
export function enqueueFold(
  machine: Machine,
  out: number,
  table: number,
  rows: number,
  offset: number | 'maximum',
): void {
  const startingFrom = (value: number | 'maximum') =>
    offset === 'maximum' ? [-Infinity, 1] : [Number(value), 0];
  if (rows <= machine.rowsPerTask)
    return void machine.enqueueRows('FOLD_ROWS', rows, [out, table, ...startingFrom(offset)]);
  const tasks = Math.ceil(rows / machine.rowsPerTask);
  const partial = machine.heap.allocate(tasks * machine.stride);
  machine.enqueueRows('FOLD_ROWS', rows, [partial, table, ...startingFrom(0)]);
  enqueueFold(machine, out, partial, tasks, offset);
  machine.after(() => machine.heap.release(partial));
}
