import ownAlphasSource from '../../../../shaders/common/alpha-by-document.wgsl?raw';
import sharedAlphaSource from '../../../../shaders/common/alpha-shared.wgsl?raw';
import gatherSource from '../../../../shaders/common/gather.wgsl?raw';
import jobsSource from '../../../../shaders/common/jobs.wgsl?raw';
import reduceRowsSource from '../../../../shaders/common/reduce-rows.wgsl?raw';
import mergeSource from '../../../../shaders/merge.wgsl?raw';
import scoreSource from '../../../../shaders/score-documents.wgsl?raw';
import blocksSource from '../../../../shaders/sweep-blocks.wgsl?raw';
import leaveOneOutSource from '../../../../shaders/sweep-leave-one-out.wgsl?raw';
import productSource from '../../../../shaders/sweep-product.wgsl?raw';
import weighSource from '../../../../shaders/weigh-blocks.wgsl?raw';
import {
  type BlockSweep,
  CHOICES,
  type DocumentScores,
  type LeaveOneOut,
  type Sweep,
  type Table,
  type Total,
} from '../../engine.ts';
import type { GpuBlockMatrix } from '../block-matrix.ts';
import type { Block, GpuMatrix } from '../matrix.ts';
import { type Kernel, WORKGROUP } from '../pipelines.ts';
import type { Queue, RunningTotal } from '../queue.ts';
import { FAN_IN, FINAL } from '../segments.ts';
import { bufferOf, vectorsOf } from '../tables.ts';
import { type Team, teamKernel } from '../team.ts';
import { concatenate } from './dense.ts';

const GATHER_BINDINGS = [
  'read-only-storage',
  'storage',
  'storage',
  'read-only-storage',
  'read-only-storage',
] as const;
/** A non-zero costs at least what a row of this many bytes does, however small K is. */
const MIN_ROW_WORK = 128;

const MERGE: Kernel = {
  name: 'merge',
  sources: [jobsSource, reduceRowsSource, mergeSource],
  constants: { FINAL, LARGEST: false },
  bindings: ['read-only-storage', 'storage', 'storage'],
};

const WEIGH_BLOCKS: Kernel = {
  name: 'weigh-blocks',
  sources: [weighSource],
  constants: { CHOICES },
  bindings: ['storage', ...Array<GPUBufferBindingType>(4).fill('read-only-storage')],
};

function productKernel(team: Team): Kernel {
  return teamKernel(team, {
    name: 'sweep-product',
    sources: [jobsSource, gatherSource, productSource],
    constants: { FINAL, UNROLL: team.unroll },
    bindings: GATHER_BINDINGS,
  });
}

function leaveOneOutKernel(team: Team, byWord: boolean, fixedWords = false, ownAlphas = false): Kernel {
  return teamKernel(team, {
    name: 'sweep-leave-one-out',
    sources: [jobsSource, gatherSource, ownAlphas ? ownAlphasSource : sharedAlphaSource, leaveOneOutSource],
    constants: {
      FINAL,
      UNROLL: team.unroll,
      BY_WORD: byWord,
      FIXED_WORDS: fixedWords,
      OWN_ALPHAS: ownAlphas,
    },
    bindings: [
      ...GATHER_BINDINGS,
      'read-only-storage',
      'read-only-storage',
      'uniform',
      ...(ownAlphas ? [] : ['uniform' as const]),
    ],
  });
}

/** A block's own piece and its other piece, of a table of documents and a table of words. */
function ownAndOther(
  { piece, otherPiece }: Block,
  byWord: boolean,
  documents: Table,
  words: Table,
): GPUBuffer[] {
  return [bufferOf(byWord ? words : documents, piece), bufferOf(byWord ? documents : words, otherPiece)];
}

function ruleBuffers(queue: Queue, rule: LeaveOneOut, block: Block, byWord: boolean): GPUBuffer[] {
  const { alpha, topicTotals, documentTerms, wordTerms } = rule;
  const [own, other] = ownAndOther(block, byWord, documentTerms, wordTerms);
  if (alpha.axis !== 'documents') return [own, other, bufferOf(topicTotals), bufferOf(alpha)];
  const alphas = bufferOf(alpha, byWord ? block.otherPiece : block.piece);
  return [concatenate(queue, other, own), alphas, bufferOf(topicTotals)];
}

interface Gather {
  readonly kernel: Kernel;
  readonly matrix: GpuMatrix;
  readonly blocks: readonly Block[];
  readonly sums: Table;
  /** The kernel's buffers from its own table on. */
  readonly inputs: (block: Block) => GPUBuffer[];
  readonly floats?: readonly number[];
  readonly total?: RunningTotal;
}

/** Runs a rule of shaders/common/gather.wgsl over a matrix's blocks, and merges the partial sums of long rows. */
function gather(
  queue: Queue,
  team: Team,
  { kernel, matrix, blocks, sums, inputs, floats, total }: Gather,
): void {
  const vectors = vectorsOf(team.topics);
  const partials = queue.scratch('partial sums', matrix.slots * 16 * vectors);
  for (const block of blocks) {
    const { piece, otherPiece, index, rowBits, weightsAt, segments, merges, rowsMoved } = block;
    const outputs = [index, bufferOf(sums, piece), partials];
    const [own, other, ...rest] = inputs(block);
    queue.launch({
      kernel,
      buffers: [...outputs, own, other, ...rest],
      groups: rowsMoved.length - 1,
      work: (group) => rowsMoved[group] * Math.max(16 * vectors, MIN_ROW_WORK),
      integers: [
        segments.at,
        segments.count,
        vectors,
        otherPiece > 0,
        total !== undefined,
        other.size / (16 * vectors),
        rowBits,
        weightsAt,
      ],
      floats,
      total,
    });
    for (const jobs of merges) {
      queue.launch({
        kernel: MERGE,
        buffers: outputs,
        groups: Math.ceil((jobs.count * vectors) / WORKGROUP),
        work: (16 * WORKGROUP * Math.min(FAN_IN * jobs.count, segments.count)) / jobs.count,
        integers: [jobs.at, jobs.count, vectors, otherPiece > 0],
      });
    }
  }
}

/**
 * Two gathers, by document and by word, with the tables' roles swapped. Each works out the normalisers afresh:
 * that takes no bytes, where storing them would add a scattered read to every non-zero.
 */
export function sweep(queue: Queue, team: Team, task: Sweep): Total {
  const [matrix, { leaveOneOut: rule, wordSums }] = [task.matrix as GpuMatrix, task];
  const total = { value: 0 };

  function half(blocks: readonly Block[], sums: Table, byWord: boolean): void {
    const ownAlphas = rule?.alpha.axis === 'documents';
    gather(queue, team, {
      kernel: rule ? leaveOneOutKernel(team, byWord, !wordSums, ownAlphas) : productKernel(team),
      matrix,
      blocks,
      sums,
      inputs: (block) => [
        ...ownAndOther(block, byWord, task.documents, task.words),
        ...(rule ? ruleBuffers(queue, rule, block, byWord) : []),
      ],
      total: byWord ? undefined : total,
    });
  }

  half(matrix.byDocument, task.documentSums, false);
  if (!wordSums) return total;
  if (!matrix.byWord) throw new TypeError('Word sums need an engine opened without fixedWords.');
  half(matrix.byWord, wordSums, true);
  return total;
}

/** A normaliser spans several rows of each table, so it is found first, and then each gather looks it up. */
export function sweepBlocks(queue: Queue, team: Team, task: BlockSweep): Total {
  const [matrix, { documents, words }] = [task.matrix as GpuBlockMatrix, task];
  const [total, vectors] = [{ value: 0 }, vectorsOf(team.topics)];
  queue.launch({
    kernel: WEIGH_BLOCKS,
    buffers: [...matrix.weighing, bufferOf(documents), bufferOf(words)],
    groups: Math.ceil(matrix.nonZeros / WORKGROUP),
    work: WORKGROUP * 2 * CHOICES * Math.max(16 * vectors, MIN_ROW_WORK),
    integers: [matrix.nonZeros, vectors],
    total,
  });
  const kernel = teamKernel(team, {
    name: 'sweep-blocks',
    sources: [jobsSource, gatherSource, blocksSource],
    constants: { FINAL, UNROLL: team.unroll },
    bindings: [...GATHER_BINDINGS, 'read-only-storage'],
  });
  for (const byWord of [false, true]) {
    gather(queue, team, {
      kernel,
      matrix,
      blocks: byWord ? matrix.byWord! : matrix.byDocument,
      sums: byWord ? task.wordSums : task.documentSums,
      inputs: (block) => [...ownAndOther(block, byWord, documents, words), matrix.weighing[0]],
    });
  }
  return total;
}

export function scoreDocuments(queue: Queue, team: Team, task: DocumentScores): void {
  const matrix = task.matrix as GpuMatrix;
  gather(queue, team, {
    kernel: teamKernel(team, {
      name: 'score-documents',
      sources: [jobsSource, gatherSource, scoreSource],
      constants: { FINAL, UNROLL: team.unroll },
      bindings: [...GATHER_BINDINGS, 'read-only-storage', 'read-only-storage', 'uniform'],
    }),
    matrix,
    blocks: matrix.byDocument,
    sums: task.out,
    inputs: (block) => [
      ...ownAndOther(block, false, task.shares, task.words),
      ...ownAndOther(block, false, task.documentTerms, task.wordTerms),
      bufferOf(task.topicTotals),
    ],
    floats: [task.etaTotal, task.topicWeight, task.backgroundWeight],
  });
}
