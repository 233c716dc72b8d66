import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import type { Pacer } from '../../core/pacer.ts';
import { createRandom } from '../../core/random.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { documentCount, type SparseCounts } from '../../corpus/counts.ts';
import type { EngineRequest } from '../../engine/engine.ts';
import type { Priors, Workspace } from '../../engine/workspace.ts';
import { type FitPlan, hasNewSeeds } from '../fit-plan.ts';
import { resolvePriors } from '../options.ts';
import { hasPriors, METHODS } from '../registry.ts';
import { countWholeTokens } from '../rules/sampler.ts';
import { TEMPERED_KERNELS } from '../rules/tempered.ts';
import type { Run } from '../run.ts';
import { hasWords, toSeedLists } from '../seed-lists.ts';
import { BLOCK_STAGES, blocksPay, findTopicsInBlocks, startFromBlocks } from './blocks/index.ts';
import { startAtRandom } from './from-chance.ts';
import { holdingCounts, inherit, type Inheritance, startFromModel } from './from-model.ts';
import { createAnchors, findSeeds, type Seeds } from './from-seed-words.ts';
import { onGrowingSamples, runOnSample, type SampledStage } from './growing-samples.ts';
import { learnPriors } from './learn-priors.ts';
import { findSeedCompany } from './seed-company.ts';
import { SETTLE, stagesOf, startFromStarts } from './starts/index.ts';
import { restartStraySeeds } from './starts/seed-places.ts';
import { CONTINUING, SINGLE_START, type Stage, WarmStart } from './warm-start.ts';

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
  const lists = toSeedLists(plan.seedWords);
  const seeds = lists.some(hasWords) ? await findSeeds(lists, words) : undefined;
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
    wordTables: plan.seedWords || plan.from ? 4 : 3,
    tokens: learnsPriors(plan) ? await countWholeTokens(counts, 'Learning a prior', pacer) : 0,
    expectedKernels: [
      ...TEMPERED_KERNELS,
      'blend',
      'column sums',
      ...(needsSoftStart ? ['sweep, leave-one-out' as const] : []),
      ...kernels,
    ],
    signal: plan.signal,
  };
}

/** How a fit gets its first topics, and the stages of the warm start that find them and that follow. */
interface Route {
  readonly kind: 'no warm start' | 'one start' | 'blocks' | 'several starts';
  readonly opening: readonly Stage[];
  readonly closing: readonly SampledStage[];
}

function planRoute({ plan, origins }: Run, { data }: Workspace): Route {
  const { warmStart, resume, starts, topics } = plan;
  if (warmStart === 0 || resume) return { kind: 'no warm start', opening: [], closing: [] };
  if (origins.inheritance) return { kind: 'one start', opening: [], closing: [CONTINUING] };
  if (starts > 1 || origins.seeds)
    return { kind: 'several starts', opening: stagesOf(starts, data, topics), closing: [SETTLE] };
  const closing = onGrowingSamples(SINGLE_START, data, topics);
  // A long document reaches most blocks, and gains more from samples.
  if (closing.length === 1 && blocksPay(data, topics))
    return { kind: 'blocks', opening: BLOCK_STAGES, closing: [] };
  return { kind: 'one start', opening: [], closing };
}

async function startInBlocks(run: Run, space: Workspace, warm: WarmStart): Promise<void> {
  const random = createRandom(run.plan.seed, 'start');
  const topics = await findTopicsInBlocks({ run, warm, data: space.data, random }, space);
  if (topics) return startFromBlocks(space, topics, run.pacer);
  await startAtRandom(space, true, random, run.pacer);
  await warm.run(space, SINGLE_START);
}

/** For each of the first topics of a continued model: its seeds if any is new, else none. */
function newSeeds({ plan, origins: { seeds } }: Run): (readonly number[])[] {
  const lists = toSeedLists(plan.seedWords);
  return seeds?.ids.map((ids, k) => (hasNewSeeds(lists[k].words, k, plan.from!) ? ids : [])) ?? [];
}

/**
 * Whether the fit revises a model: it has the model's own documents, with other words or new seeds. Its topics are
 * then held in place. On other documents they must be free to adapt, and with no change at all, to improve.
 */
async function isRevision(run: Run): Promise<boolean> {
  const { from, resume } = run.plan;
  if (resume) return resume.training.settings.held === true;
  const before = from?.state?.rows;
  const now = before && (await run.recognise()).rows;
  if (!before || !now) return false;
  if (now.counts === before.counts) return newSeeds(run).some((ids) => ids.length > 0);
  return now.texts !== undefined && now.texts === before.texts;
}

/** All that comes before a method's own passes: the start, the anchors, the warm start and the learning of priors. */
export async function initialise(run: Run, space: Workspace): Promise<void> {
  const { inheritance, seeds } = run.origins;
  const { kind, opening, closing } = planRoute(run, space);
  const warm = new WarmStart(run, [...opening, ...closing]);
  if (inheritance) await startFromModel(space, inheritance, newSeeds(run), run.pacer);
  else if (kind === 'several starts') await startFromStarts(run, space, warm);
  else if (kind === 'blocks') await startInBlocks(run, space, warm);
  else {
    const isSharp = run.method.leavesSharpStart === true || kind !== 'no warm start';
    await startAtRandom(space, isSharp, createRandom(run.plan.seed, 'start'), run.pacer);
  }
  if (seeds) {
    run.notes.push(...seeds.notes);
    run.seedCompany = await findSeedCompany(space.data, seeds.ids, run.pacer);
    if (kind === 'several starts')
      await restartStraySeeds(space, run.seedCompany, run.method.needsSoftStart === true, run.pacer);
  }
  const isHeld = inheritance && (await isRevision(run));
  const held = isHeld ? await holdingCounts(space, inheritance, newSeeds(run)) : undefined;
  if (held) run.settings.held = true;
  if (seeds || held) run.anchors = createAnchors(space, seeds ?? { ids: [] }, 1, held);
  for (const stage of closing) await runOnSample(run, space, warm, stage);
  if (kind !== 'no warm start') await warm.finish(space);
  if (learnsPriors(run.plan)) await learnPriors(run, space);
}
