import { sum } from '../core/arrays.ts';
import type { Table, Total } from '../engine/engine.ts';
import type { Scene } from './scene.ts';

/** One way of calling a kernel. The parity checks and the GPU benchmark run every case. */
export interface KernelCase {
  readonly name: string;
  /** Writes only to the scene's `out` tables. */
  readonly run: () => Total | void;
  readonly outputs: readonly Table[];
  /** The rows of K floats that it must read and write, by which its speed is judged. */
  readonly rowsMoved: number;
}

function sweepCases({ engine, space, weights, out }: Scene): KernelCase[] {
  const { matrix, documents, words, topicTotals, documentTerms, wordTerms } = space;
  const rules = {
    product: weights,
    'leave-one-out': { documents, words, leaveOneOut: space },
    'leave-one-out with own priors': {
      documents,
      words,
      leaveOneOut: { topicTotals, documentTerms, wordTerms, alpha: weights.documents },
    },
  };
  return Object.entries(rules).flatMap(([rule, inputs]) => {
    const task = { ...inputs, matrix, documentSums: out.documents };
    return [
      {
        name: `sweep, ${rule}`,
        run: () => engine.sweep({ ...task, wordSums: out.words }),
        outputs: [out.documents, out.words],
        rowsMoved: 2 * matrix.nonZeros,
      },
      {
        name: `sweep, ${rule}, words fixed`,
        run: () => engine.sweep(task),
        outputs: [out.documents],
        rowsMoved: matrix.nonZeros,
      },
    ];
  });
}

function tableCases({ engine, space, weights, out: outs }: Scene, axis: 'documents' | 'words'): KernelCase[] {
  const [counts, out] = [space[axis], outs[axis]];
  const [priors, priorTotal] =
    axis === 'words'
      ? [{ terms: space.wordTerms, topicTotals: space.topicTotals }, space.etaTotal]
      : [{ terms: space.documentTerms, alpha: space.alpha }, sum(space.priors.alpha)];
  const task = { ...priors, out, counts };
  const step = { out, a: 1.8, x: counts, b: -0.8, y: weights[axis], floor: 0.25 };
  const of = (name: string, tables: number, run: KernelCase['run'], outputs = [out]) => ({
    name: `${name}, ${axis}`,
    run,
    outputs,
    rowsMoved: tables * counts.rows,
  });
  const onCopy = (source: Table, run: KernelCase['run']) => () => {
    engine.blend({ out, a: 1, x: source, b: 0, y: source, floor: 0 });
    return run();
  };
  const sums = { out: outs.topics, table: counts, offset: 0.75 };
  return [
    of('column sums', 1, () => engine.columnSums(sums), [outs.topics]),
    of('blend', 3, () => engine.blend(step)),
    of(
      'copy and blend into x',
      5,
      onCopy(step.x, () => engine.blend({ ...step, x: out })),
    ),
    of(
      'copy and blend into y',
      5,
      onCopy(step.y, () => engine.blend({ ...step, y: out })),
    ),
    of('normalise', 2, () => engine.normalise({ ...task, power: 1 })),
    of('normalise without alpha', 2, () => engine.normalise({ ...task, alpha: undefined, power: 0.3 })),
    of(
      'copy and normalise in place',
      4,
      onCopy(counts, () => engine.normalise({ ...task, counts: out, power: 0.8 })),
    ),
    of('exp-digamma', 2, () => engine.expDigamma(task)),
    of(
      'copy and exp-digamma in place',
      4,
      onCopy(counts, () => engine.expDigamma({ ...task, counts: out })),
    ),
    of('Dirichlet terms', 1, () => engine.dirichletTerms({ ...priors, counts, priorTotal }), []),
    of('collapsed Dirichlet terms', 1, () => engine.dirichletTerms({ ...priors, counts }), []),
  ];
}

export function kernelCases(scene: Scene): KernelCase[] {
  return [...sweepCases(scene), ...tableCases(scene, 'documents'), ...tableCases(scene, 'words')];
}
