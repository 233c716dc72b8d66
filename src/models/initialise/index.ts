import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import type { Pacer } from '../../core/pacer.ts';
import { createRandom } from '../../core/random.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { documentCount, type SparseCounts } from '../../corpus/counts.ts';
import type { EngineRequest } from '../../engine/engine.ts';
import type { Priors, Workspace } from '../../engine/workspace.ts';
import type { FitPlan } from '../fit-plan.ts';
import { resolvePriors } from '../options.ts';
import { hasPriors, METHODS } from '../registry.ts';
import { countWholeTokens } from '../rules/sampler.ts';
import type { Run } from '../run.ts';
import { startAtRandom } from './from-chance.ts';
import { inherit, type Inheritance, startFromModel } from './from-model.ts';
import { createAnchors, findSeeds, type Seeds } from './from-seed-words.ts';
import { learnPriors } from './learn-priors.ts';
import { stagesOf, startFromStarts } from './starts/index.ts';
import { CONTINUING, SINGLE_START, type Stage, WARM_START_KERNELS, WarmStart } from './warm-start.ts';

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

function stagesFor({ plan, origins }: Run): Stage[] {
  if (plan.warmStart === 0 || plan.resume) return [];
  if (origins.inheritance) return [CONTINUING];
  return plan.starts > 1 || origins.seeds ? stagesOf(plan.starts) : [SINGLE_START];
}

/** All that comes before a method's own passes: the start, the anchors, the warm start and the learning of priors. */
export async function initialise(run: Run, space: Workspace): Promise<void> {
  const { inheritance, seeds } = run.origins;
  const stages = stagesFor(run);
  const warm = new WarmStart(run, stages);
  const isSharp = run.method.leavesSharpStart === true || stages.length > 0;
  if (inheritance) await startFromModel(space, inheritance, seeds?.ids ?? [], run.pacer);
  else if (stages.length > 1) await startFromStarts(run, space, warm);
  else await startAtRandom(space, isSharp, createRandom(run.plan.seed, 'start'), run.pacer);
  if (seeds) {
    run.anchors = createAnchors(space, seeds);
    run.notes.push(...seeds.notes);
  }
  if (stages.length > 0) await warm.finish(space, stages[stages.length - 1]);
  if (learnsPriors(run.plan)) await learnPriors(run, space);
}
