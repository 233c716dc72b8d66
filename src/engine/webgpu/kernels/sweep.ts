import ownAlphasSource from '../../../../shaders/common/alpha-by-document.wgsl?raw';
import sharedAlphaSource from '../../../../shaders/common/alpha-shared.wgsl?raw';
import gatherSource from '../../../../shaders/common/gather.wgsl?raw';
import jobsSource from '../../../../shaders/common/jobs.wgsl?raw';
import reduceRowsSource from '../../../../shaders/common/reduce-rows.wgsl?raw';
import mergeSource from '../../../../shaders/merge.wgsl?raw';
import leaveOneOutSource from '../../../../shaders/sweep-leave-one-out.wgsl?raw';
import productSource from '../../../../shaders/sweep-product.wgsl?raw';
import type { LeaveOneOut, Sweep, Table, Total } from '../../engine.ts';
import type { Block, GpuMatrix } from '../matrix.ts';
import { type Kernel, WORKGROUP } from '../pipelines.ts';
import type { Queue } from '../queue.ts';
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

/**
 * Two gathers, by document and by word, with the tables' roles swapped. Each works out the normalisers afresh:
 * that takes no bytes, where storing them would add a scattered read to every non-zero.
 */
export function sweep(queue: Queue, team: Team, task: Sweep): Total {
  const [matrix, { leaveOneOut: rule, wordSums }] = [task.matrix as GpuMatrix, task];
  const [vectors, total] = [vectorsOf(team.topics), { value: 0 }];
  const partials = queue.scratch('partial sums', matrix.slots * 16 * vectors);

  function gather(blocks: readonly Block[], sums: Table, byWord: boolean): void {
    const ownAlphas = rule?.alpha.axis === 'documents';
    const kernel = rule ? leaveOneOutKernel(team, byWord, !wordSums, ownAlphas) : productKernel(team);
    for (const block of blocks) {
      const { piece, otherPiece, index, rowBits, weightsAt, segments, merges, rowsMoved } = block;
      const outputs = [index, bufferOf(sums, piece), partials];
      const [own, other] = ownAndOther(block, byWord, task.documents, task.words);
      queue.launch({
        kernel,
        buffers: [...outputs, own, other, ...(rule ? ruleBuffers(queue, rule, block, byWord) : [])],
        groups: rowsMoved.length - 1,
        work: (group) => rowsMoved[group] * Math.max(16 * vectors, MIN_ROW_WORK),
        integers: [
          segments.at,
          segments.count,
          vectors,
          otherPiece > 0,
          !byWord,
          other.size / (16 * vectors),
          rowBits,
          weightsAt,
        ],
        total: byWord ? undefined : total,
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

  gather(matrix.byDocument, task.documentSums, false);
  if (!wordSums) return total;
  if (!matrix.byWord) throw new TypeError('Word sums need an engine opened without fixedWords.');
  gather(matrix.byWord, wordSums, true);
  return total;
}
