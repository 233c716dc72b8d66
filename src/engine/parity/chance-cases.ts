import { indices, sum } from '../../core/arrays.ts';
import { logGamma } from '../../core/special.ts';
import { type Engine, TERMS } from '../engine.ts';
import type { KernelError } from './compare.ts';
import { HUGE_SHAPE } from './sampler-cases.ts';
import { tableOf } from './scene.ts';

const TRIALS = 4096;
/**
 * How far an event's share of the trials may be from its chance. By Hoeffding's inequality, sound draws are further with a
 * chance under 2 exp(-2 TRIALS 0.06^2) = 4e-13. The keys are fixed, so a device gives the same answer every time.
 */
export const SHARE_TOLERANCE = 0.06;

/** Shapes on both sides of 1, where the method changes, each with points at which to compare its distribution. */
const GAMMAS = [
  { shape: 0.05, points: [1e-5, 0.1] },
  { shape: 3, points: [1.5, 2.7, 4.5] },
];
/** Sets of topics: the first tells a team's lanes apart, and the others the topics of one lane. */
const TOPIC_SETS: readonly ((k: number, K: number) => boolean)[] = [
  (k, K) => k < K / 2,
  (k) => k % 2 === 0,
  (k) => k % 4 < 2,
];
const DOCUMENTS = 128;
/** Beside this prior a document's counts are nothing, so its tokens are independent. */
const HUGE_ALPHA = 1e9;

/** The chance that a gamma draw is below x, by the series of the incomplete gamma function. For x up to 5. */
function gammaBelow(shape: number, x: number): number {
  return sum(indices(30).map((n) => Math.exp((shape + n) * Math.log(x) - x - logGamma(shape + n + 1))));
}

async function gammaError(engine: Engine, { shape, points }: (typeof GAMMAS)[number]): Promise<number> {
  const K = engine.topics;
  // The first row is the largest of each column and as good as constant, so the others keep a known scale.
  const rows = 1 + Math.ceil(TRIALS / K);
  const counts = tableOf(engine, 'words', rows, (w) => (w === 0 ? HUGE_SHAPE : shape));
  const terms = engine.table('words', rows, TERMS);
  const out = engine.table('words', rows);
  const [first, second] = await Promise.all(
    [1, 2].map(async (key) => {
      engine.drawTopics({ out, counts, terms, key });
      return (await engine.read(out)).subarray(K).map((weight) => HUGE_SHAPE * weight);
    }),
  );
  const shareWhere = (happens: (i: number) => boolean) => indices(TRIALS).filter(happens).length / TRIALS;
  const gaps = points.flatMap((x) => {
    const chance = gammaBelow(shape, x);
    // Draws with two keys are independent.
    return [
      shareWhere((i) => first[i] < x) - chance,
      shareWhere((i) => first[i] < x && second[i] < x) - chance ** 2,
    ];
  });
  return Math.max(...gaps.map(Math.abs));
}

async function tokenError(engine: Engine): Promise<number> {
  const K = engine.topics;
  const source = {
    offsets: Uint32Array.from(indices(DOCUMENTS + 1)),
    words: new Uint32Array(DOCUMENTS),
    counts: new Float32Array(DOCUMENTS).fill(TRIALS / DOCUMENTS),
  };
  const weights = indices(K).map((k) => ((k + 1) / K) * (k % 2 === 0 ? 0.4 : 1));
  const matrix = await engine.matrix(source, 1);
  const wordSums = engine.table('words', 1);
  engine.sampleTokens({
    matrix,
    assignments: await engine.assignments(matrix, source),
    documents: engine.table('documents', DOCUMENTS),
    words: tableOf(engine, 'words', 1, (_, k) => weights[k]),
    alpha: tableOf(engine, 'topics', 1, () => HUGE_ALPHA),
    topicTotals: tableOf(engine, 'topics', 1, () => 1),
    wordSums,
    key: 1,
  });
  const drawn = [...(await engine.read(wordSums))];
  const gaps = TOPIC_SETS.map((has) => {
    const inSet = (values: number[]) => sum(values.filter((_, k) => has(k, K)));
    return inSet(drawn) / TRIALS - inSet(weights) / sum(weights);
  });
  return Math.max(...gaps.map(Math.abs));
}

/**
 * Tests the samplers' random numbers. An error is the largest gap between an event's share of the trials and its known
 * chance: 1 for NaN.
 */
export async function compareChances(engine: Engine): Promise<KernelError[]> {
  const cases = [
    ...GAMMAS.map((gamma) => ({
      kernel: `draw topics, shape ${gamma.shape}`,
      gap: gammaError(engine, gamma),
    })),
    { kernel: 'sample tokens, unequal weights', gap: tokenError(engine) },
  ];
  const gaps = await Promise.all(cases.map(({ gap }) => gap));
  return cases.map(({ kernel }, i) => ({ kernel, error: Number.isNaN(gaps[i]) ? 1 : gaps[i] }));
}
