import { documentCount } from '../../corpus/counts.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { leaveOneOutRule } from '../rules/leave-one-out.ts';
import type { Rule } from '../rules/rule.ts';
import { type CountTables, LAST_MOMENTUM, temperedRule, vocabularySizeOf } from '../rules/tempered.ts';
import type { Run, Shown } from '../run.ts';

const ALPHA = 0.02;
const ETA = 0.03;
/**
 * On short texts with many topics the usual priors outweigh the counts, and the topics fade. The method revives those
 * of a single start, but faded topics would merge into identical ones. Light priors are at most these shares of a
 * document's tokens and of a topic's.
 */
const LIGHT = { alpha: 0.03, eta: 0.1 };

export interface WarmStartOptions {
  readonly passes: number;
  readonly keepSmallTopics: boolean;
  readonly lightPriors?: boolean;
  readonly momentum: number;
}

/** What the priors are set by: the weight of a token, and the tokens of the average document and word. */
export function scalesOf({ data }: Pick<Workspace, 'data'>) {
  const { tokens, counts } = data;
  return {
    token: Math.min(tokens / counts.words.length, 1),
    document: tokens / documentCount(counts),
    word: tokens / vocabularySizeOf(data),
  };
}

/** Tempered EM with priors of its own. */
export function warmStartRule(space: CountTables, options: WarmStartOptions): Rule {
  const { keepSmallTopics, lightPriors } = options;
  const [{ token, document, word }, K] = [scalesOf(space), space.engine.topics];
  // Where V eta is not small beside a topic's tokens, it starves the weaker topics.
  const etaShare = keepSmallTopics ? 0.05 : lightPriors ? LIGHT.eta : Infinity;
  const eta = Math.min(ETA * token, (etaShare * word) / K);
  const alpha = Math.min(ALPHA * token, lightPriors ? (LIGHT.alpha * document) / K : Infinity);
  return temperedRule(space, { ...options, alpha, eta });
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
  #total: number;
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

  /** Tells of a stage that was not foreseen. */
  add(stage: Stage): void {
    this.#total += this.#passesOf(stage);
  }

  async #runRule(space: Shown, rule: Rule, passes: number): Promise<void> {
    const schedule = { history: this.#history, maxPasses: this.#history.length + passes, tolerance: 0 };
    const unheeded = { ...schedule, needsNoHistory: true } as const;
    // A stage that had too little memory is made up for by another, which may be longer.
    const cap = Math.max(this.#total, schedule.maxPasses);
    this.#history = (await this.#run.passes('warm-start', space, rule, unheeded, cap)).history;
  }

  run(space: CountTables & Shown, stage: Stage, createRule = warmStartRule): Promise<void> {
    const passes = this.#passesOf(stage);
    return this.#runRule(
      space,
      createRule(space, { ...stage, passes, keepSmallTopics: this.#isSoft }),
      passes,
    );
  }

  /** Runs the ending of a soft start. */
  async finish(space: Workspace): Promise<void> {
    const left = this.#run.plan.warmStart - this.#tempered;
    if (left > 0) await this.#runRule(space, leaveOneOutRule(space), left);
  }
}
