import { WebtopicsError } from '../core/errors.ts';
import type { Engine } from '../engine/engine.ts';
import type { Rule } from './rules/rule.ts';

/** Convergence is judged over this many passes, since one pass's gain is also small on the opening plateau. */
export const WINDOW = 10;
/** Passes are queued together while they take less than this, which hides a GPU's read-back: 100 ms in Firefox. */
const BATCH_MS = 150;

/** Whether the last window's gain is small, and no longer growing. */
export function hasConverged(history: readonly number[], tolerance: number): boolean {
  const passes = history.length;
  if (passes < 3 * WINDOW || passes % WINDOW !== 0) return false;
  const [before, last, now] = [2, 1, 0].map((back) => history[passes - 1 - back * WINDOW]);
  return Math.abs(now - last) < tolerance && now - last <= Math.max(last - before, 0) + 1e-5;
}

export interface Schedule {
  /** The cap on the history's length. */
  readonly maxPasses: number;
  readonly tolerance: number;
  /** Earlier passes that these continue. */
  readonly history?: readonly number[];
  readonly onPass?: (history: readonly number[]) => Promise<void>;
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

/** Runs a rule to convergence or the cap, then releases it. Batching never changes the result. */
export async function runPasses(engine: Engine, rule: Rule, schedule: Schedule): Promise<Outcome> {
  const { maxPasses, tolerance, onPass, between } = schedule;
  const [history, every] = [[...(schedule.history ?? [])], between?.every ?? WINDOW];
  let [batch, converged] = [1, false];
  while (history.length < maxPasses && !converged) {
    const length = Math.min(batch, every - (history.length % every), maxPasses - history.length);
    const started = performance.now();
    const objectives = Array.from({ length }, () => rule.pass());
    await engine.finish();
    const ms = performance.now() - started;
    if (length === batch) batch = ms < BATCH_MS ? Math.min(2 * batch, WINDOW) : Math.ceil(batch / 2);

    for (const objective of objectives) {
      history.push(checkFinite(objective()));
      await onPass?.(history);
    }
    const verdict = history.length % every === 0 ? await between?.run(history) : undefined;
    converged = verdict === 'converged' || hasConverged(history, tolerance);
  }
  rule.release();
  return { history, converged };
}
