import { sum } from '../../core/arrays.ts';
import type { Blend, Engine, KernelName, Sweep, Table, Temper, Total, Weights } from '../engine.ts';
import type { Scene } from './scene.ts';

/** One way of calling a kernel. The parity checks and the GPU benchmark run every case. */
export interface KernelCase {
  readonly kernel: KernelName;
  readonly name: string;
  /** Writes only to the scene's `out` tables. */
  readonly run: () => Total | void;
  readonly outputs: readonly Table[];
  /** The rows of K floats that it must read and write, by which its speed is judged. */
  readonly rowsMoved: number;
}

export function sweepName({ leaveOneOut, wordSums }: Sweep): KernelName {
  const hasOwnPriors = leaveOneOut?.alpha.axis === 'documents';
  const rule = hasOwnPriors ? 'leave-one-out with own priors' : leaveOneOut ? 'leave-one-out' : 'product';
  return `sweep, ${rule}${wordSums ? '' : ', words fixed'}`;
}

function sweepCases({ engine, space, weights, out }: Scene): KernelCase[] {
  const { matrix, documents, words, topicTotals, documentTerms, wordTerms } = space;
  const rules = [
    weights,
    { documents, words, leaveOneOut: space },
    { documents, words, leaveOneOut: { topicTotals, documentTerms, wordTerms, alpha: weights.documents } },
  ];
  return rules.flatMap((inputs) =>
    [out.words, undefined].map((wordSums) => {
      const task = { ...inputs, matrix, documentSums: out.documents, wordSums };
      const outputs = wordSums ? [out.documents, wordSums] : [out.documents];
      const kernel = sweepName(task);
      const rowsMoved = outputs.length * matrix.nonZeros;
      return { kernel, name: kernel, run: () => engine.sweep(task), outputs, rowsMoved };
    }),
  );
}

/** The second case takes the first one's weights for the counts of the pass before. */
export function temperCases(
  engine: Engine,
  tables: Pick<Temper, 'out' | 'counts' | 'rowBlocks' | 'scales' | 'sums'>,
): KernelCase[] {
  const { out, counts, sums } = tables;
  const of = (name: string, momentum: number, power: number): KernelCase => ({
    kernel: 'temper',
    name,
    run: () => engine.temper({ ...tables, momentum, power, floor: 0.5, prior: 0.03, unit: 7 }),
    outputs: sums ? [out, sums] : [out],
    rowsMoved: 3 * counts.rows,
  });
  return [of(`temper, ${out.axis}, to a negative power`, 0, -0.9), of(`temper, ${out.axis}`, 0.02, 0.8)];
}

function tableCases({ engine, space, weights, out: outs }: Scene, axis: 'documents' | 'words'): KernelCase[] {
  const [counts, out] = [space[axis], outs[axis]];
  const [priors, priorTotal] =
    axis === 'words'
      ? [{ terms: space.wordTerms, topicTotals: space.topicTotals }, space.etaTotal]
      : [{ terms: space.documentTerms, alpha: space.alpha }, sum(space.priors.alpha)];
  const task = { ...priors, out, counts };
  const step = { out, a: 1.8, x: counts, b: -0.8, y: weights[axis], floor: 0.25 };
  const of = (kernel: KernelName, tables: number, run: KernelCase['run'], outputs = [out]) => ({
    kernel,
    name: `${kernel}, ${axis}`,
    run,
    outputs,
    rowsMoved: tables * counts.rows,
  });
  const variant = (how: string, usual: KernelCase) => ({ ...usual, name: `${usual.name}, ${how}` });
  const inPlace = (source: Table, usual: KernelCase) => ({
    ...variant('in place', usual),
    run() {
      engine.blend({ out, a: 1, x: source, b: 0, y: source, floor: 0 });
      return usual.run();
    },
  });
  const blend = (changes: Partial<Blend>) => of('blend', 3, () => engine.blend({ ...step, ...changes }));
  const normalise = (power: number, changes: Partial<Weights>) =>
    of('normalise', 2, () => engine.normalise({ ...task, power, ...changes }));
  const expDigamma = (changes: Partial<Weights>) =>
    of('exp-digamma', 2, () => engine.expDigamma({ ...task, ...changes }));
  const dirichletTerms = (changes: { priorTotal?: number }) =>
    of('Dirichlet terms', 1, () => engine.dirichletTerms({ ...priors, counts, ...changes }), []);
  const sums = { out: outs.topics, table: counts, offset: 0.75 };
  return [
    of('column sums', 1, () => engine.columnSums(sums), [outs.topics]),
    blend({}),
    inPlace(step.x, variant('into x', blend({ x: out }))),
    inPlace(step.y, variant('into y', blend({ y: out }))),
    ...temperCases(engine, {
      out,
      counts,
      ...(axis === 'words' ? { sums: outs.topics } : { scales: space.alpha }),
    }),
    normalise(1, {}),
    variant('without alpha', normalise(0.3, { alpha: undefined })),
    inPlace(counts, normalise(0.8, { counts: out })),
    expDigamma({}),
    inPlace(counts, expDigamma({ counts: out })),
    dirichletTerms({ priorTotal }),
    variant('collapsed', dirichletTerms({})),
  ];
}

function mixtureCases({ engine, space, weights, out: { documents: out } }: Scene): KernelCase[] {
  const { matrix, words, topicTotals, documentTerms, wordTerms, etaTotal } = space;
  const shares = weights.documents;
  const task = { out, matrix, shares, words, topicTotals, documentTerms, wordTerms, etaTotal };
  const weighted = { ...task, topicWeight: 0.7, backgroundWeight: 0.3 / (space.data.tokens + etaTotal) };
  const scores: KernelCase = {
    kernel: 'score documents',
    name: 'score documents',
    run: () => engine.scoreDocuments(weighted),
    outputs: [out],
    rowsMoved: matrix.nonZeros,
  };
  const softmax = (name: string, scale: number): KernelCase => ({
    kernel: 'softmax',
    name,
    run() {
      // Logs from 0 to `scale`. A power of two makes them the same numbers on every backend.
      engine.blend({ out, a: scale, x: shares, b: 0, y: shares, floor: scale });
      return engine.softmax({ table: out, shares, sizes: space.alpha, prior: 0.1 });
    },
    outputs: [out],
    rowsMoved: 6 * out.rows,
  });
  return [scores, softmax('softmax', -4), softmax('softmax, far apart', -4096)];
}

export function kernelCases(scene: Scene): KernelCase[] {
  return [
    ...sweepCases(scene),
    ...tableCases(scene, 'documents'),
    ...tableCases(scene, 'words'),
    ...mixtureCases(scene),
  ];
}
