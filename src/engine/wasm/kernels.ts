// Queues the kernels of assembly/, where the order of each one's arguments is given.
import type {
  Assignments,
  BlockMatrix,
  Chains,
  MixtureKernels,
  SamplerKernels,
  SentenceKernels,
  TemperedKernels,
  Total,
  VariationalKernels,
  Weights,
} from '../engine.ts';
import { CHOICES } from '../engine.ts';
import type { Machine } from './machine.ts';
import { uploadMatrix, type WasmMatrix } from './matrix.ts';
import type { Kernel } from './module.ts';
import { enqueueFold, enqueueTiles } from './passes.ts';
import { addressOf } from './storage.ts';

export function variationalKernels(machine: Machine): VariationalKernels {
  const zeros = machine.heap.allocate(machine.stride);
  function weigh(kernel: Kernel, task: Omit<Weights, 'out'> & Partial<Weights>, parameter = 0): Total {
    const tables = [task.out, task.counts, task.terms].map(addressOf);
    const args = [...tables, addressOf(task.alpha) || zeros, addressOf(task.topicTotals), parameter];
    return machine.enqueueRows(kernel, task.counts.rows, args);
  }

  return {
    sweep(task) {
      const { alpha, topicTotals, documentTerms, wordTerms } = task.leaveOneOut ?? {};
      const alphaStride = alpha?.axis === 'documents' ? machine.stride : 0;
      const own = [addressOf(task.documentSums), addressOf(documentTerms), addressOf(wordTerms), alphaStride];
      return enqueueTiles(machine, 'SWEEP', { ...task, alpha, topicTotals }, own);
    },
    columnSums: ({ out, table, offset }) =>
      enqueueFold(machine, addressOf(out), addressOf(table), table.rows, offset),
    blend: ({ out, a, x, b, y, floor }) =>
      void machine.enqueueRows('BLEND', out.rows, [...[out, x, y].map(addressOf), a, b, floor]),
    normalise: (task) => void weigh('NORMALISE', task, task.power),
    expDigamma: (task) => weigh('EXP_DIGAMMA', task),
    dirichletTerms: (task) => weigh('DIRICHLET_TERMS', task, task.priorTotal),
  };
}

interface WasmBlockMatrix extends BlockMatrix, WasmMatrix {
  readonly arrays: WasmMatrix['arrays'] & Record<`${'document' | 'word'}${'Offsets' | 'Places'}`, number>;
}

/** A task of `temper` leaves a row of sums for each block, and has at least this many rows for each. */
const ROWS_PER_SUM = 64;

export function temperedKernels(machine: Machine): TemperedKernels {
  const { heap } = machine;
  return {
    temper({ out, counts, momentum, floor, prior, unit, power, rowBlocks, scales, sums }) {
      const blocks = sums?.rows ?? 1;
      const perTask = Math.max(machine.rowsPerTask, ROWS_PER_SUM * blocks);
      const tasks = Math.max(Math.ceil(out.rows / perTask), 1);
      const partial = sums ? machine.spare(tasks * blocks * machine.stride) : 0;
      const tables = [...[out, counts, scales].map(addressOf), partial, addressOf(rowBlocks), blocks];
      machine.enqueueRows('TEMPER', out.rows, [...tables, momentum, floor, prior, 1 / unit, power], perTask);
      if (sums) machine.enqueueRows('FOLD_BLOCKS', blocks, [addressOf(sums), partial, tasks]);
    },
    async blockMatrix(counts, { blocks, documents, words }): Promise<WasmBlockMatrix> {
      const shape = { wordRows: words.blocks.length, rowsMet: CHOICES };
      const matrix = await uploadMatrix(machine, counts, words.offsets.length - 1, shape);
      const arrays = {
        ...matrix.arrays,
        documentOffsets: heap.store(documents.offsets),
        wordOffsets: heap.store(words.offsets),
        documentPlaces: heap.store(documents.places),
        wordPlaces: heap.store(words.places),
      };
      return { ...matrix, arrays, blocks, documents: documents.blocks.length };
    },
    sweepBlocks(task) {
      const { arrays } = task.matrix as WasmBlockMatrix;
      const own = [
        addressOf(task.documentSums),
        arrays.documentOffsets,
        arrays.wordOffsets,
        arrays.documentPlaces,
        arrays.wordPlaces,
      ];
      return enqueueTiles(machine, 'SWEEP_BLOCKS', task, own);
    },
  };
}

interface WasmAssignments extends Assignments {
  readonly arrays: { readonly tokenStarts: number; readonly topics: number };
}

export function samplerKernels(machine: Machine): SamplerKernels {
  const { heap, pacer } = machine;
  const maxima = heap.allocate(machine.stride);
  return {
    async assignments(_, { counts }): Promise<WasmAssignments> {
      const tokenStarts = heap.allocate(4 * (counts.length + 1));
      let tokens = 0;
      await pacer.each(counts.length, 1 << 18, (start, end) => {
        const starts = heap.integers(tokenStarts, counts.length + 1);
        for (let i = start; i < end; i++) starts[i + 1] = tokens += counts[i];
      });
      return { tokens, arrays: { tokenStarts, topics: heap.allocate(2 * tokens) } };
    },
    async readAssignments(assignments) {
      const { tokens, arrays } = assignments as WasmAssignments;
      await machine.finish();
      const topics = new Uint16Array(heap.memory.buffer, arrays.topics, tokens).slice();
      await pacer.each(tokens, 1 << 18, (start, end) => {
        for (let i = start; i < end; i++) topics[i]--;
      });
      return topics;
    },
    drawTopics({ out, counts, terms, key }) {
      machine.enqueueRows('DRAW_LOG_GAMMAS', out.rows, [...[out, counts, terms].map(addressOf), key]);
      enqueueFold(machine, maxima, addressOf(out), out.rows, 'maximum');
      machine.enqueueRows('EXPONENTIATE', out.rows, [addressOf(out), maxima]);
    },
    sampleTokens(task) {
      const { tokenStarts, topics } = (task.assignments as WasmAssignments).arrays;
      enqueueTiles(machine, 'SAMPLE_TOKENS', task, [tokenStarts, topics, task.key]);
    },
  };
}

interface WasmChains extends Chains {
  readonly arrays: { readonly offsets: number };
}

export function sentenceKernels(machine: Machine): SentenceKernels {
  return {
    async chains(offsets): Promise<WasmChains> {
      return { chains: offsets.length - 1, arrays: { offsets: machine.heap.store(offsets) } };
    },
    attend(task) {
      const { counts, terms, alpha, slotUse, documents, means, priors, concentration, slotPriors } = task;
      const { chains, arrays } = task.chains as WasmChains;
      const tables = [counts, terms, alpha, slotUse, documents, means, priors].map(addressOf);
      const args = [arrays.offsets, ...tables, concentration, slotPriors.length - 1, ...slotPriors];
      const perTask = Math.max(Math.floor((machine.rowsPerTask * chains) / (counts.rows + 1)), 1);
      return machine.enqueueRows('ATTEND', chains, args, perTask);
    },
  };
}

export function mixtureKernels(machine: Machine): MixtureKernels {
  return {
    scoreDocuments(task) {
      const { offsets, wordIds, counts } = (task.matrix as WasmMatrix).arrays;
      machine.enqueueRows('SCORE_DOCUMENTS', task.out.rows, [
        ...[task.out, task.shares, task.topicTotals].map(addressOf),
        task.etaTotal,
        ...[task.words, task.documentTerms, task.wordTerms].map(addressOf),
        offsets,
        wordIds,
        counts,
        task.topicWeight,
        task.backgroundWeight,
      ]);
    },
    softmax: ({ table, shares, sizes, prior }) =>
      machine.enqueueRows('SOFTMAX', table.rows, [...[table, shares, sizes].map(addressOf), prior]),
  };
}
