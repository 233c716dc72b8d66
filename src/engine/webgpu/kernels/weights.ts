import posteriorSource from '../../../../shaders/common/posterior.wgsl?raw';
import specialSource from '../../../../shaders/common/special.wgsl?raw';
import dirichletSource from '../../../../shaders/dirichlet-terms.wgsl?raw';
import expDigammaSource from '../../../../shaders/exp-digamma.wgsl?raw';
import normaliseSource from '../../../../shaders/normalise.wgsl?raw';
import softmaxSource from '../../../../shaders/softmax.wgsl?raw';
import type { Softmax, Total, VariationalKernels, Weights } from '../../engine.ts';
import { WORKGROUP } from '../pipelines.ts';
import type { Queue, RunningTotal } from '../queue.ts';
import { bufferOf, piecesOf, zeroRow } from '../tables.ts';
import { type Team, teamKernel } from '../team.ts';

/** What an entry is worth in bytes moved: its special functions cost more than its traffic. */
const ENTRY_WORK = 32;

/** The size of a launch that gives a team to each row. */
function byRow({ lanes, vectorsPerLane }: Team, rows: number) {
  return {
    groups: Math.max(1, Math.ceil((rows * lanes) / WORKGROUP)),
    work: WORKGROUP * vectorsPerLane * 4 * ENTRY_WORK,
  };
}

/** The kernels that give a team one row of counts with its priors: shaders/common/posterior.wgsl. */
export function weightKernels(
  queue: Queue,
  team: Team,
): Pick<VariationalKernels, 'normalise' | 'expDigamma' | 'dirichletTerms'> {
  function run(
    [name, source]: readonly [string, string],
    { out, counts, terms, alpha, topicTotals }: Omit<Weights, 'out'> & Partial<Weights>,
    setting: number,
    total?: RunningTotal,
  ): void {
    const kernel = teamKernel(team, {
      name,
      sources: [specialSource, posteriorSource, source],
      bindings: [
        'storage',
        'read-only-storage',
        'read-only-storage',
        'read-only-storage',
        'read-only-storage',
      ],
    });
    const zeros = zeroRow(queue, team.topics);
    piecesOf(counts).forEach(({ buffer, rows }, i) => {
      const inPlace = !out || out === counts;
      queue.launch({
        kernel,
        buffers: [
          ...(inPlace ? [buffer, zeros] : [bufferOf(out, i), buffer]),
          bufferOf(terms, i),
          ...[alpha, topicTotals].map((row) => (row ? bufferOf(row) : zeros)),
        ],
        ...byRow(team, rows),
        integers: [rows, inPlace, topicTotals !== undefined, i === 0],
        floats: [setting],
        total,
      });
    });
  }

  function totalOf(kernel: readonly [string, string], task: Omit<Weights, 'out'>, setting: number): Total {
    const total = { value: 0 };
    run(kernel, task, setting, total);
    return total;
  }

  return {
    normalise: (task) => run(['normalise', normaliseSource], task, task.power),
    expDigamma: (task) => totalOf(['exp-digamma', expDigammaSource], task, 0),
    dirichletTerms: (task) => totalOf(['dirichlet-terms', dirichletSource], task, task.priorTotal ?? -1),
  };
}

export function softmax(queue: Queue, team: Team, { table, shares, sizes, prior }: Softmax): Total {
  const kernel = teamKernel(team, {
    name: 'softmax',
    sources: [softmaxSource],
    bindings: ['storage', 'read-only-storage', 'read-only-storage'],
  });
  const total = { value: 0 };
  piecesOf(table).forEach(({ buffer, rows }, i) => {
    queue.launch({
      kernel,
      buffers: [buffer, bufferOf(shares, i), bufferOf(sizes)],
      ...byRow(team, rows),
      integers: [rows],
      floats: [prior],
      total,
    });
  });
  return total;
}
