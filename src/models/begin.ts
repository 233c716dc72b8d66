import { createRandom } from '../core/random.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { KernelName } from '../engine/engine.ts';
import { createAnchors, findSeeds, type Seeds } from './anchors.ts';
import { inherit, type Inheritance, startFromModel } from './continue.ts';
import { learnPriors } from './methods/priors.ts';
import { leaveOneOutRule } from './rules/leave-one-out.ts';
import { warmStartRule } from './rules/warm-start.ts';
import type { Run } from './run.ts';
import { type Settings, startingPriors, startsGently } from './settings.ts';
import { startAtRandom } from './start.ts';
import type { Priors, Workspace } from '../engine/workspace.ts';

export interface Origins {
  readonly priors: Priors;
  readonly inheritance?: Inheritance;
  readonly seeds?: Seeds;
}

/** What the options give a fit over these words to start from. */
export async function findOrigins(
  words: Pick<Corpus, 'vocabulary' | 'text'>,
  settings: Settings,
): Promise<Origins> {
  const inheritance = settings.from && (await inherit(settings.from, words));
  const seeds = settings.seedWords && (await findSeeds(settings.seedWords, words));
  return {
    inheritance,
    seeds,
    priors: startingPriors(settings, words.vocabulary.length, inheritance?.priors),
  };
}

export function learnsPriors({ alpha, eta }: Settings): boolean {
  return alpha === 'auto' || eta === 'auto';
}

const WARM_START_KERNELS: KernelName[] = ['blend', 'column sums', 'normalise', 'sweep, product'];
const METHOD_KERNELS: Record<Settings['algorithm'], KernelName[]> = {
  cvb0: ['sweep, leave-one-out'],
  em: [],
  vb: ['sweep, leave-one-out', 'exp-digamma', 'Dirichlet terms'],
  online: ['sweep, leave-one-out', 'exp-digamma', 'Dirichlet terms', 'sweep, product, words fixed'],
  gibbs: ['sweep, leave-one-out', 'draw topics', 'sample tokens', 'Dirichlet terms'],
  ratm: ['sweep, leave-one-out with own priors'],
};

/** What a fit with the usual options runs. */
export function expectedKernels({ algorithm }: Settings): KernelName[] {
  return [...WARM_START_KERNELS, ...METHOD_KERNELS[algorithm]];
}

/**
 * Tempering can leave spare topics weak and alike. The leave-one-out rule parts them again, but mean-field updates
 * and sampling empty them, so those methods start more gently and end their warm start with that rule.
 */
async function warmUp(run: Run, space: Workspace): Promise<void> {
  const { algorithm, warmStart, from } = run.settings;
  const isGentle = startsGently(algorithm);
  const tempered = isGentle ? Math.ceil((2 * warmStart) / 3) : warmStart;
  const rule = warmStartRule(space, {
    passes: tempered,
    keepSmallTopics: isGentle,
    keepPlaces: from !== undefined,
  });
  const { history } = await run.passes(
    'warm-start',
    space,
    rule,
    { maxPasses: tempered, tolerance: 0 },
    warmStart,
  );
  if (tempered === warmStart) return;
  await run.passes('warm-start', space, leaveOneOutRule(space), {
    history,
    maxPasses: warmStart,
    tolerance: 0,
  });
}

/** All that comes before a method's own passes: the start, the anchors, the warm start and the learning of priors. */
export async function begin(run: Run, space: Workspace, { inheritance, seeds }: Origins): Promise<void> {
  const { algorithm, warmStart, seed } = run.settings;
  if (inheritance) await startFromModel(space, inheritance, seeds?.ids ?? [], run.pacer);
  else
    await startAtRandom(space, algorithm === 'cvb0' || warmStart > 0, createRandom(seed, 'start'), run.pacer);
  if (seeds) {
    run.anchors = createAnchors(space, seeds);
    run.notes.push(...seeds.notes);
  }
  if (warmStart > 0) await warmUp(run, space);
  if (learnsPriors(run.settings)) await learnPriors(run, space);
}
