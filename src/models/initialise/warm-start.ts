import { type KernelName, TOKENS } from '../../engine/engine.ts';
import { termColumn } from '../../engine/row-terms.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { Trajectory } from '../rules/momentum.ts';
import { leaveOneOutRule } from '../rules/leave-one-out.ts';
import type { Rule } from '../rules/rule.ts';
import type { Run } from '../run.ts';

export const WARM_START_KERNELS: KernelName[] = ['blend', 'column sums', 'normalise', 'sweep, product'];

const ALPHA = 0.02;
const ETA = 0.03;
/** Momentum falls to this over a stage's passes. Above 1 it is safe only because of the floor. */
const LAST_MOMENTUM = 0.8;
const FLOOR = 0.5;
const MIN_POWER = 0.6;
/**
 * On short texts with many topics the usual priors outweigh the counts, and the topics fade. The method revives those
 * of a single start, but faded topics would merge into identical ones. Light priors are at most these shares of a
 * document's tokens and of a topic's.
 */
const LIGHT = { alpha: 0.03, eta: 0.1 };

/**
 * The power at which sampling noise can no longer grow into a topic, while real structure still can. Near the even
 * solution a pattern grows by power x (1 + s) in a pass, s being its singular value in the normalised counts, and
 * for N tokens of pure noise s reaches sqrt(D / N) + sqrt(V / N) (Marchenko and Pastur 1967).
 */
export function noiseTemperature({ data, matrix }: Workspace): number {
  const tokens = Math.max(data.tokens, matrix.nonZeros);
  const [documents, words] = [data.documentTerms, data.wordTerms].map(
    (terms) => termColumn(terms, TOKENS).filter(Boolean).length,
  );
  return Math.max(1 / (1 + Math.sqrt(documents / tokens) + Math.sqrt(words / tokens)), MIN_POWER);
}

export interface WarmStartOptions {
  readonly passes: number;
  readonly keepSmallTopics: boolean;
  readonly lightPriors?: boolean;
  /** At the first pass. Heavy momentum deals the topics out anew. */
  readonly momentum: number;
}

/**
 * Tempered EM with heavy momentum. Tempering holds off overfitting as leaving a token out does, at under half the
 * cost of a pass, and lets words change topic far sooner. It sets its own priors until it is released.
 */
export function warmStartRule(
  space: Workspace,
  { passes, keepSmallTopics, lightPriors, momentum: first }: WarmStartOptions,
): Rule {
  const { engine, matrix, priors, alpha, topicTotals } = space;
  const power = noiseTemperature(space);
  const tokenWeight = Math.min(space.data.tokens / matrix.nonZeros, 1);
  // Where V eta is not small beside a topic's tokens, it starves the weaker topics.
  const entryTokens = space.data.tokens / engine.topics / matrix.words;
  const etaShare = keepSmallTopics ? 0.05 : lightPriors ? LIGHT.eta : Infinity;
  const eta = Math.min(ETA * tokenWeight, etaShare * entryTokens);
  const cellTokens = space.data.tokens / engine.topics / matrix.documents;
  const documentPrior = Math.min(ALPHA * tokenWeight, lightPriors ? LIGHT.alpha * cellTokens : Infinity);
  space.setPriors({
    alpha: priors.alpha.map(() => documentPrior),
    eta: priors.eta.map(() => eta),
  });
  const trajectories = [new Trajectory(space, 'documents'), new Trajectory(space, 'words')];
  const [documentSums, wordSums] = trajectories;
  let done = 0;
  return {
    pass() {
      const momentum = done === 0 ? 0 : first + ((LAST_MOMENTUM - first) * done) / (passes - 1);
      done++;
      const [documents, words] = trajectories.map((trajectory) => trajectory.extrapolate(momentum, FLOOR));
      space.sumTopics(words);
      engine.normalise({ out: documents, counts: documents, terms: space.documentTerms, alpha, power });
      engine.normalise({ out: words, counts: words, terms: space.wordTerms, topicTotals, power });
      const total = engine.sweep({
        matrix,
        documents,
        words,
        documentSums: documentSums.next,
        wordSums: wordSums.next,
      });
      for (const trajectory of trajectories) trajectory.advance();
      return () => total.value / power / space.data.tokens;
    },
    release() {
      for (const trajectory of trajectories) trajectory.release();
      space.setPriors(priors);
    },
  };
}

export interface Stage extends Pick<WarmStartOptions, 'momentum' | 'lightPriors'> {
  /** Its passes, as a share of those of a single start. */
  readonly length: number;
}

export const SINGLE_START: Stage = { length: 1, momentum: 2.5 };
export const CONTINUING: Stage = { length: 1, momentum: LAST_MOMENTUM };

/**
 * Runs the stages of a warm start, which show as one run of passes. Tempering can leave spare topics weak and alike.
 * The leave-one-out rule parts them again, but mean-field updates and sampling empty them, so a soft start spares
 * small topics and ends with that rule.
 */
export class WarmStart {
  readonly #run: Run;
  readonly #isSoft: boolean;
  readonly #tempered: number;
  readonly #total: number;
  #history: readonly number[] = [];

  constructor(run: Run, stages: readonly Stage[]) {
    const { warmStart } = run.plan;
    this.#run = run;
    this.#isSoft = run.method.needsSoftStart === true;
    this.#tempered = this.#isSoft ? Math.ceil((2 * warmStart) / 3) : warmStart;
    this.#total = stages.reduce((total, stage) => total + this.#passesOf(stage), warmStart - this.#tempered);
  }

  #passesOf({ length }: Stage): number {
    return Math.max(Math.round(length * this.#tempered), 1);
  }

  async #runRule(space: Workspace, rule: Rule, passes: number): Promise<void> {
    const schedule = { history: this.#history, maxPasses: this.#history.length + passes, tolerance: 0 };
    const unheeded = { ...schedule, needsNoHistory: true } as const;
    this.#history = (await this.#run.passes('warm-start', space, rule, unheeded, this.#total)).history;
  }

  run(space: Workspace, stage: Stage): Promise<void> {
    const passes = this.#passesOf(stage);
    const rule = warmStartRule(space, { ...stage, passes, keepSmallTopics: this.#isSoft });
    return this.#runRule(space, rule, passes);
  }

  /** Runs the last stage, and the ending of a soft start. */
  async finish(space: Workspace, stage: Stage): Promise<void> {
    await this.run(space, stage);
    const left = this.#run.plan.warmStart - this.#tempered;
    if (left > 0) await this.#runRule(space, leaveOneOutRule(space), left);
  }
}
