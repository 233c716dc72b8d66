import addRowsSource from '../../../../shaders/common/add-rows.wgsl?raw';
import gatherSource from '../../../../shaders/common/gather.wgsl?raw';
import jobsSource from '../../../../shaders/common/jobs.wgsl?raw';
import mergeSource from '../../../../shaders/merge.wgsl?raw';
import leaveOneOutSource from '../../../../shaders/sweep-leave-one-out.wgsl?raw';
import productSource from '../../../../shaders/sweep-product.wgsl?raw';
import type { Sweep, Table, Total } from '../../engine.ts';
import type { Block, GpuMatrix } from '../matrix.ts';
import { type Kernel, pipelineFor, WORKGROUP } from '../pipelines.ts';
import type { Queue } from '../queue.ts';
import { FAN_IN, FINAL } from '../segments.ts';
import { bufferOf, vectorsOf } from '../tables.ts';
import { type Team, teamKernel } from '../team.ts';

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
  sources: [jobsSource, addRowsSource, mergeSource],
  constants: { FINAL },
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

function leaveOneOutKernel(team: Team, byWord: boolean, fixedWords: boolean): Kernel {
  return teamKernel(team, {
    name: 'sweep-leave-one-out',
    sources: [jobsSource, gatherSource, leaveOneOutSource],
    constants: { FINAL, UNROLL: team.unroll, BY_WORD: byWord, FIXED_WORDS: fixedWords },
    bindings: [...GATHER_BINDINGS, 'read-only-storage', 'read-only-storage', 'uniform', 'uniform'],
  });
}

/** Starts compiling the default rule, which nearly every fit begins with. */
export function prepareSweep({ owner }: Queue, team: Team): void {
  for (const byWord of [false, true]) void pipelineFor(owner, leaveOneOutKernel(team, byWord, false));
  void pipelineFor(owner, MERGE);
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
    const swap = (document: Table, word: Table) => (byWord ? [word, document] : [document, word]);
    const kernel = rule ? leaveOneOutKernel(team, byWord, !wordSums) : productKernel(team);
    const pairs = [
      swap(task.documents, task.words),
      ...(rule ? [swap(rule.documentTerms, rule.wordTerms)] : []),
    ];
    const rows = rule ? [bufferOf(rule.alpha), bufferOf(rule.topicTotals)] : [];
    for (const { piece, otherPiece, index, segments, merges, rowsMoved } of blocks) {
      const outputs = [index, bufferOf(sums, piece), partials];
      const inputs = pairs.flatMap(([own, other]) => [bufferOf(own, piece), bufferOf(other, otherPiece)]);
      queue.launch({
        kernel,
        buffers: [...outputs, ...inputs, ...rows],
        groups: rowsMoved.length - 1,
        work: (group) => rowsMoved[group] * Math.max(16 * vectors, MIN_ROW_WORK),
        integers: [segments.at, segments.count, vectors, otherPiece > 0, !byWord],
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
  if (!matrix.byWord) throw new TypeError('Word sums need an engine opened with wordTables of 2 or more.');
  gather(matrix.byWord, wordSums, true);
  return total;
}
