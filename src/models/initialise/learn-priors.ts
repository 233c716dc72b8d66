import { indices, sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import { createRandom } from '../../core/random.ts';
import { digamma } from '../../core/special.ts';
import { TOKENS } from '../../engine/engine.ts';
import { addColumns } from '../estimates.ts';
import { samplerRule } from '../rules/sampler.ts';
import type { Run } from '../run.ts';
import { termColumn } from '../../engine/row-terms.ts';
import type { Workspace } from '../../engine/workspace.ts';

const MAX_SWEEPS = 1000;
/** The priors have settled when their totals move by less than this share over so many updates. */
const SETTLED = { share: 0.02, updates: 16 };
const SWEEPS_PER_UPDATE = 5;
const ITERATIONS = 20;
/** Learned values stay in this range: at 0 a topic could never be used again. */
const [LEAST, MOST] = [1e-4, 100];

/** How often each count above 0 occurs. */
type Histogram = Map<number, number>;

async function histograms(table: ArrayLike<number>, groups: number, pacer: Pacer): Promise<Histogram[]> {
  const all = indices(groups).map((): Histogram => new Map());
  await pacer.each(table.length, 1 << 16, (start, end) => {
    for (let i = start; i < end; i++) {
      if (table[i] > 0) all[i % groups].set(table[i], (all[i % groups].get(table[i]) ?? 0) + 1);
    }
  });
  return all;
}

function digammaRise(histogram: Histogram, prior: number): number {
  const base = digamma(prior);
  let total = 0;
  for (const [count, times] of histogram) total += times * (digamma(count + prior) - base);
  return total;
}

/** Minka's (2000) fixed point for a Dirichlet-multinomial's prior, each of whose values serves `shared` entries. */
function fixedPoint(
  start: readonly number[],
  counts: Histogram[],
  totals: Histogram,
  shared: number,
): readonly number[] {
  let values = start;
  for (let i = 0; i < ITERATIONS; i++) {
    const denominator = shared * digammaRise(totals, shared * sum(values));
    values = values.map((value, k) =>
      Math.min(Math.max((value * digammaRise(counts[k], value)) / denominator, LEAST), MOST),
    );
  }
  return values;
}

/**
 * Learns the 'auto' priors by stochastic EM: Gibbs sweeps, with Minka's update on their whole counts in between.
 * Expected counts are too smooth for that update, and overstate the priors, so every method learns them this way.
 */
export async function learnPriors(run: Run, space: Workspace): Promise<void> {
  const { engine, data } = space;
  const { pacer, plan } = run;
  const [lengths] = await histograms(termColumn(data.documentTerms, TOKENS), 1, pacer);

  const trail: number[][] = [];
  async function update(): Promise<'converged' | void> {
    let { alpha, eta } = space.priors;
    if (plan.alpha === 'auto') {
      const counts = await histograms(await engine.read(space.documents), engine.topics, pacer);
      alpha = Float32Array.from(fixedPoint([...alpha], counts, lengths, 1));
    }
    if (plan.eta === 'auto') {
      const table = await engine.read(space.words);
      const [sizes] = await histograms(addColumns(new Float64Array(engine.topics), table), 1, pacer);
      const [value] = fixedPoint(
        [space.etaTotal / eta.length],
        await histograms(table, 1, pacer),
        sizes,
        eta.length,
      );
      eta = eta.map(() => value);
    }
    space.setPriors({ alpha, eta });
    const now = [sum(alpha), space.etaTotal];
    const before = trail[trail.push(now) - 1 - SETTLED.updates];
    if (before?.every((total, i) => Math.abs(now[i] / total - 1) < SETTLED.share)) return 'converged';
  }

  const assignments = await engine.assignments(space.matrix, data.counts);
  const rule = samplerRule(space, assignments, Infinity, createRandom(plan.seed, 'priors'));
  const between = { every: SWEEPS_PER_UPDATE, run: update };
  await run.passes('priors', space, rule, { maxPasses: MAX_SWEEPS, tolerance: 0, between });
  engine.release(assignments);
}
