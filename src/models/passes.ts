import { WebtopicsError } from '../core/errors.ts';
import type { Engine } from '../engine/engine.ts';
import type { Objective, Rule } from './rules/rule.ts';

/** Convergence is judged over this many passes, since one pass's gain is also small on the opening plateau. */
export const WINDOW = 10;
/** The fewest passes on which it is judged. */
const LEAST_PASSES = 3 * WINDOW;
/** Passes are queued together while they take less than this, so that progress shows several times a second. */
const BATCH_MS = 150;
/** Bounds the host's queue. */
const MAX_BATCH = 100;
/** A batch ends early once the host has spent this long on queueing it, so that an abort is noticed. */
const QUEUEING_MS = 250;

/** Whether the last window's gain is small, and no longer growing. */
export function hasConverged(
  history: readonly number[],
  tolerance: number,
  leastPasses = LEAST_PASSES,
): boolean {
  const passes = history.length;
  if (passes < leastPasses || passes % WINDOW !== 0) return false;
  const [before, last, now] = [2, 1, 0].map((back) => history[Math.max(passes - 1 - back * WINDOW, 0)]);
  return Math.abs(now - last) < tolerance && now - last <= Math.max(last - before, 0) + 1e-5;
}

export interface Schedule {
  /** The cap on the history's length. */
  readonly maxPasses: number;
  readonly tolerance: number;
  /** Whether the topics are settled already, so that there is no opening plateau to wait out. */
  readonly isSettled?: boolean;
  /** Earlier passes that these continue. */
  readonly history?: readonly number[];
  /** The tables may be some passes ahead of `history`; `latest` gives the history that they have. */
  readonly onPass?: (history: readonly number[], latest: () => Promise<number[]>) => Promise<void>;
  /** Whether the caller can do without the history, and so without waiting for a GPU. Only for a fixed number of passes. */
  readonly needsNoHistory?: true;
  /** The host's work after every so many passes, such as learning a prior. `every` divides WINDOW. */
  readonly between?: { readonly every: number; run(history: readonly number[]): Promise<'converged' | void> };
}

export interface Outcome {
  readonly history: readonly number[];
  readonly converged: boolean;
}

/** Kernels may assume that there is no NaN, so the host checks what it gets from them. */
export function checkFinite(value: number): number {
  if (Number.isFinite(value)) return value;
  throw new WebtopicsError(
    'numerical-failure',
    'The arithmetic overflowed. Try less extreme priors or counts.',
  );
}

/**
 * The pass at which convergence is next judged, after a judgement of this history. A window's gain is seldom under a
 * third of the one before, so a fit whose gain is far above the tolerance skips some, each a round trip to a GPU.
 */
function nextJudgement(history: readonly number[], tolerance: number, leastPasses: number): number {
  const passes = history.length;
  if (tolerance === 0) return Infinity;
  if (passes < leastPasses) return leastPasses;
  const gain = Math.abs(history[passes - 1] - history[passes - 1 - WINDOW]);
  const windows = Math.max(Math.ceil(Math.log(gain / tolerance) / Math.log(3)), 1);
  return passes - (passes % WINDOW) + windows * WINDOW;
}

/** Runs passes in batches. An engine that runs ahead is given the next batch before the last one has come back. */
class Batches {
  readonly #engine: Engine;
  readonly #rule: Rule;
  readonly #isTimed: boolean;
  #size: number;
  /** The passes that are queued, and whose objectives have not been given out. */
  readonly #ahead: Objective[] = [];

  /** Unless someone watches the passes, a GPU gets them all at once, since each read-back costs a round trip. */
  constructor(engine: Engine, rule: Rule, isWatched: boolean) {
    this.#engine = engine;
    this.#rule = rule;
    this.#isTimed = isWatched || !engine.runsAhead;
    this.#size = this.#isTimed ? 1 : MAX_BATCH;
  }

  /** Queues up to so many passes, and says how many. */
  #queue(most: number): number {
    const deadline = performance.now() + QUEUEING_MS;
    let length = 0;
    do this.#ahead.push(this.#rule.pass());
    while (++length < most && performance.now() < deadline);
    return length;
  }

  async #awaitBatch(length: number, started: number): Promise<number> {
    await this.#engine.finish();
    if (this.#isTimed && length >= this.#size / 2) {
      // A batch that is queued ahead also waits for the one before it.
      const isQuick = performance.now() - started < BATCH_MS * (this.#engine.runsAhead ? 2 : 1);
      this.#size = isQuick ? Math.min(2 * this.#size, MAX_BATCH) : Math.ceil(this.#size / 2);
    }
    return length;
  }

  /** The objectives of the passes that the tables are ahead by. */
  async ahead(): Promise<number[]> {
    const objectives = [...this.#ahead];
    await this.#engine.finish();
    return objectives.map((objective) => checkFinite(objective()));
  }

  /** The objectives of so many more passes, as they come. */
  async *run(passes: number): AsyncGenerator<number> {
    const underWay: Promise<number>[] = [];
    const depth = this.#engine.runsAhead ? 2 : 1;
    for (let left = passes; left > 0 || underWay.length > 0;) {
      while (left > 0 && underWay.length < depth) {
        const started = performance.now();
        const length = this.#queue(Math.min(this.#size, left));
        const batch = this.#awaitBatch(length, started);
        // If an earlier batch fails, nobody awaits this one.
        batch.catch(() => {});
        underWay.push(batch);
        left -= length;
      }
      for (let done = await underWay.shift()!; done > 0; done--) yield checkFinite(this.#ahead.shift()!());
    }
  }
}

/** Runs a rule to convergence or the cap, then releases it. Batching never changes the result. */
export async function runPasses(engine: Engine, rule: Rule, schedule: Schedule): Promise<Outcome> {
  const { maxPasses, tolerance, onPass, between } = schedule;
  const history = [...(schedule.history ?? [])];
  if (schedule.needsNoHistory && engine.runsAhead && !onPass && maxPasses <= MAX_BATCH) {
    for (let pass = history.length; pass < maxPasses; pass++) rule.pass();
    rule.release();
    return { history: [], converged: false };
  }
  const batches = new Batches(engine, rule, onPass !== undefined);
  const latest = async () => [...history, ...(await batches.ahead())];
  // The CPU stops after every window in any case, so that a checkpoint is never far ahead of its history.
  const every = between?.every ?? (engine.runsAhead ? Infinity : WINDOW);
  const leastPasses = LEAST_PASSES - (schedule.isSettled ? WINDOW : 0);
  let judgement = nextJudgement(history, tolerance, leastPasses);
  let converged = false;
  while (history.length < maxPasses && !converged) {
    const passes = Math.min(
      every - (history.length % every),
      Math.min(judgement, maxPasses) - history.length,
    );
    for await (const objective of batches.run(passes)) {
      history.push(objective);
      await onPass?.(history, latest);
    }
    if (history.length % every === 0) converged = (await between?.run(history)) === 'converged';
    if (history.length < judgement && history.length < maxPasses) continue;
    converged ||= hasConverged(history, tolerance, leastPasses);
    judgement = nextJudgement(history, tolerance, leastPasses);
  }
  rule.release();
  return { history, converged };
}
