import type { Sweep, Total, VariationalKernels, Weights } from '../engine.ts';
import type { Machine } from './machine.ts';
import type { WasmMatrix } from './matrix.ts';
import type { Kernel } from './module.ts';
import { addressOf } from './storage.ts';

function sweep(machine: Machine, task: Sweep): Total {
  const { arrays, spans, laneEnds, words } = task.matrix as WasmMatrix;
  const { alpha, topicTotals, documentTerms, wordTerms } = task.leaveOneOut ?? {};
  const wordSums = addressOf(task.wordSums);
  // Without word sums, blocks are independent and need no pipeline.
  const lanes = wordSums ? laneEnds.length : 1;
  const spanSums = wordSums && spans.length > 2 ? machine.heap.allocate(words * machine.stride) : 0;
  if (wordSums) machine.enqueueRows('CLEAR', words, [wordSums]);

  const total = machine.enqueueTotal(spans[spans.length - 1], (blockTotals) => {
    for (let span = 0; span + 1 < spans.length; span++) {
      const first = spans[span];
      const sums = span > 0 ? spanSums : wordSums;
      if (span > 1 && sums) machine.enqueueRows('CLEAR', words, [sums]);
      machine.enqueue('SWEEP', (spans[span + 1] - first) * lanes, [
        lanes,
        arrays.blockStarts + 4 * first,
        arrays.offsets,
        arrays.wordIds,
        arrays.counts,
        arrays.progress,
        blockTotals + 8 * first,
        ...[task.documents, task.words, task.documentSums].map(addressOf),
        sums,
        ...[alpha, topicTotals, documentTerms, wordTerms].map(addressOf),
        ...laneEnds,
      ]);
      if (span > 0 && sums) machine.enqueueRows('BLEND', words, [wordSums, wordSums, sums, 1, 1, 0]);
    }
  });
  if (spanSums) machine.after(() => machine.heap.release(spanSums));
  return total;
}

/** Queues the kernels of assembly/; the order of each one's arguments is given there. */
export function createKernels(machine: Machine): VariationalKernels {
  const { heap, stride, rowsPerTask } = machine;
  const zeros = heap.allocate(stride);

  function weigh(kernel: Kernel, task: Omit<Weights, 'out'> & Partial<Weights>, parameter = 0): Total {
    const tables = [task.out, task.counts, task.terms].map(addressOf);
    const args = [...tables, addressOf(task.alpha) || zeros, addressOf(task.topicTotals), parameter];
    return machine.enqueueRows(kernel, task.counts.rows, args);
  }

  function sumRows(out: number, table: number, rows: number, offset: number): void {
    if (rows <= rowsPerTask) return void machine.enqueueRows('SUM_ROWS', rows, [out, table, offset]);
    const tasks = Math.ceil(rows / rowsPerTask);
    const partial = heap.allocate(tasks * stride);
    machine.enqueueRows('SUM_ROWS', rows, [partial, table, 0]);
    sumRows(out, partial, tasks, offset);
    machine.after(() => heap.release(partial));
  }

  return {
    sweep: (task) => sweep(machine, task),
    columnSums: ({ out, table, offset }) => sumRows(addressOf(out), addressOf(table), table.rows, offset),
    blend: ({ out, a, x, b, y, floor }) =>
      void machine.enqueueRows('BLEND', out.rows, [...[out, x, y].map(addressOf), a, b, floor]),
    normalise: (task) => void weigh('NORMALISE', task, task.power),
    expDigamma: (task) => weigh('EXP_DIGAMMA', task),
    dirichletTerms: (task) => weigh('DIRICHLET_TERMS', task, task.priorTotal),
  };
}
