import log1pSource from '../../../../shaders/common/log1p.wgsl?raw';
import randomSource from '../../../../shaders/common/random.wgsl?raw';
import logGammasSource from '../../../../shaders/draw-log-gammas.wgsl?raw';
import expColumnsSource from '../../../../shaders/exp-columns.wgsl?raw';
import retypeSource from '../../../../shaders/retype-counts.wgsl?raw';
import sampleTokensSource from '../../../../shaders/sample-tokens.wgsl?raw';
import { MIN_WEIGHT, PRIOR, type SamplerKernels, type Table, type TokenSweep } from '../../engine.ts';
import type { GpuAssignments } from '../assignments.ts';
import { type Kernel, WORKGROUP } from '../pipelines.ts';
import type { Queue } from '../queue.ts';
import { bufferOf, piecesOf, vectorsOf, zeroRow } from '../tables.ts';
import { type Team, teamKernel } from '../team.ts';
import { reduceColumns } from './dense.ts';

/** What a lane's turn is worth in bytes moved: four gamma draws, or its part in one token's draw. */
const GAMMAS_WORK = 256;
const TOKEN_WORK = 128;

const LOG_GAMMAS: Kernel = {
  name: 'draw-log-gammas',
  sources: [randomSource, log1pSource, logGammasSource],
  constants: { PRIOR },
  bindings: ['storage', 'read-only-storage', 'read-only-storage'],
};
const EXP_COLUMNS: Kernel = {
  name: 'exp-columns',
  sources: [expColumnsSource],
  constants: { MIN_WEIGHT },
  bindings: ['storage', 'read-only-storage'],
};
const RETYPE: Kernel = { name: 'retype-counts', sources: [retypeSource], bindings: ['storage'] };

export function drawTopics(
  queue: Queue,
  { out, counts, terms, key }: Parameters<SamplerKernels['drawTopics']>[0],
): void {
  const [{ columns }, vectors] = [out, vectorsOf(out.columns)];
  piecesOf(out).forEach(({ buffer, firstRow, rows }, i) => {
    queue.launch({
      kernel: LOG_GAMMAS,
      buffers: [buffer, counts === out ? zeroRow(queue, 1) : bufferOf(counts, i), bufferOf(terms, i)],
      groups: Math.ceil((rows * vectors) / WORKGROUP),
      work: GAMMAS_WORK * WORKGROUP,
      integers: [rows, columns, firstRow, key, counts === out],
    });
  });
  const tops = queue.scratch('column tops', 16 * vectors);
  reduceColumns(queue, tops, out, { largest: true, offset: 0 });
  for (const { buffer, rows } of piecesOf(out)) {
    const groups = Math.ceil((rows * vectors) / WORKGROUP);
    queue.launch({
      kernel: EXP_COLUMNS,
      buffers: [buffer, tops],
      groups,
      work: 32 * WORKGROUP,
      integers: [rows, columns],
    });
  }
}

function retype(queue: Queue, table: Table, keep: boolean): void {
  for (const { buffer, rows } of piecesOf(table)) {
    const count = rows * vectorsOf(table.columns);
    const groups = Math.ceil(count / WORKGROUP);
    queue.launch({
      kernel: RETYPE,
      buffers: [buffer],
      groups,
      work: 32 * WORKGROUP,
      integers: [count, keep],
    });
  }
}

export function sampleTokens(queue: Queue, team: Team, task: TokenSweep): void {
  const { documents, words, wordSums, alpha, topicTotals, key } = task;
  const kernel = teamKernel(team, {
    name: 'sample-tokens',
    sources: [randomSource, log1pSource, sampleTokensSource],
    bindings: [
      'read-only-storage',
      'read-only-storage',
      'storage',
      'storage',
      'read-only-storage',
      'storage',
      'uniform',
      'uniform',
    ],
  });
  retype(queue, wordSums, false);
  for (const { piece, wordPiece, buffers, runs, rounds } of (task.assignments as GpuAssignments).blocks) {
    const tables = [bufferOf(documents, piece), bufferOf(words, wordPiece), bufferOf(wordSums, wordPiece)];
    rounds.slice(1).forEach((end, round) => {
      const first = rounds[round];
      const longest = runs[4 * first + 1];
      queue.launch({
        kernel,
        buffers: [...buffers, ...tables, bufferOf(alpha), bufferOf(topicTotals)],
        groups: Math.ceil(((end - first) * team.lanes) / WORKGROUP),
        work: longest * TOKEN_WORK * WORKGROUP,
        turns: longest,
        integers: [first, end - first, key],
      });
    });
  }
  retype(queue, wordSums, true);
}
