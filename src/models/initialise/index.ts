import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import type { Pacer } from '../../core/pacer.ts';
import { createRandom } from '../../core/random.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { documentCount, type SparseCounts } from '../../corpus/counts.ts';
import type { EngineRequest, KernelName } from '../../engine/engine.ts';
import type { Priors, Workspace } from '../../engine/workspace.ts';
import type { FitPlan } from '../fit-plan.ts';
import { resolvePriors } from '../options.ts';
import { hasPriors, METHODS } from '../registry.ts';
import { leaveOneOutRule } from '../rules/leave-one-out.ts';
import { countWholeTokens } from '../rules/sampler.ts';
import type { Run } from '../run.ts';
import { startAtRandom } from './from-chance.ts';
import { inherit, type Inheritance, startFromModel } from './from-model.ts';
import { createAnchors, findSeeds, type Seeds } from './from-seed-words.ts';
import { learnPriors } from './learn-priors.ts';
import { warmStartRule } from './warm-start.ts';

const WARM_START_KERNELS: KernelName[] = ['blend', 'column sums', 'normalise', 'sweep, product'];

/** What a fit starts from. */
export interface Origins {
  readonly words: Pick<Corpus, 'vocabulary' | 'text'>;
  readonly priors: Priors;
  readonly inheritance?: Inheritance;
  readonly seeds?: Seeds;
}

function startingPriors(plan: FitPlan, words: number, inherited?: Priors): Priors {
  if (!hasPriors(METHODS[plan.method]))
    return { alpha: new Float32Array(plan.topics), eta: new Float32Array(words) };
  // A checkpoint has its own, and has its topics in another order than a list that was given for them.
  return resolvePriors(plan.resume ? {} : plan, plan.topics, words, inherited);
}

export async function findOrigins(words: Origins['words'], plan: FitPlan): Promise<Origins> {
  const inheritance = plan.from && (await inherit(plan.from, words));
  const seeds = plan.seedWords?.flat().length ? await findSeeds(plan.seedWords, words) : undefined;
  return {
    words,
    inheritance,
    seeds,
    priors: startingPriors(plan, words.vocabulary.length, inheritance?.priors),
  };
}

export function notTheInterruptedCorpus(): WebtopicsError {
  return new WebtopicsError(
    'invalid-corpus',
    say`These are not the documents that the interrupted fit had. Give it the same input, or leave out ${option('resume')} to start afresh.`,
  );
}

/** A checkpoint has learned its priors already. */
function learnsPriors({ alpha, eta, resume }: FitPlan): boolean {
  return !resume && (alpha === 'auto' || eta === 'auto');
}

/** The peak table counts of `initialise` on these counts, for the engine's memory estimate. */
export async function usualRequest(
  plan: FitPlan,
  counts: SparseCounts,
  words: number,
  pacer: Pacer,
): Promise<EngineRequest> {
  const { kernels, needsSoftStart } = METHODS[plan.method];
  return {
    topics: plan.topics,
    documents: documentCount(counts),
    words,
    nonZeros: counts.words.length,
    documentTables: 3,
    wordTables: plan.seedWords ? 4 : 3,
    tokens: learnsPriors(plan) ? await countWholeTokens(counts, "An 'auto' prior", pacer) : 0,
    expectedKernels: [
      ...WARM_START_KERNELS,
      ...(needsSoftStart ? ['sweep, leave-one-out' as const] : []),
      ...kernels,
    ],
    signal: plan.signal,
  };
}

/**
 * Tempering can leave spare topics weak and alike. The leave-one-out rule parts them again, but mean-field updates
 * and sampling empty them, so a soft start spares small topics and ends with that rule.
 */
async function warmUp(run: Run, space: Workspace): Promise<void> {
  const { warmStart, from } = run.plan;
  const isSoft = run.method.needsSoftStart === true;
  const passes = isSoft ? Math.ceil((2 * warmStart) / 3) : warmStart;
  const rule = warmStartRule(space, { passes, keepSmallTopics: isSoft, keepPlaces: from !== undefined });
  const { history } = await run.passes(
    'warm-start',
    space,
    rule,
    { maxPasses: passes, tolerance: 0 },
    warmStart,
  );
  if (passes === warmStart) return;
  await run.passes('warm-start', space, leaveOneOutRule(space), {
    history,
    maxPasses: warmStart,
    tolerance: 0,
  });
}

/** All that comes before a method's own passes: the start, the anchors, the warm start and the learning of priors. */
export async function initialise(run: Run, space: Workspace): Promise<void> {
  const { inheritance, seeds } = run.origins;
  const { warmStart, seed, resume } = run.plan;
  const isSharp = run.method.leavesSharpStart === true || warmStart > 0;
  if (inheritance) await startFromModel(space, inheritance, seeds?.ids ?? [], run.pacer);
  else await startAtRandom(space, isSharp, createRandom(seed, 'start'), run.pacer);
  if (seeds) {
    run.anchors = createAnchors(space, seeds);
    run.notes.push(...seeds.notes);
  }
  if (warmStart > 0 && !resume) await warmUp(run, space);
  if (learnsPriors(run.plan)) await learnPriors(run, space);
}
