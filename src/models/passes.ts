import { WebtopicsError } from '../core/errors.ts';
import type { Engine } from '../engine/engine.ts';
import type { Rule } from './rules/rule.ts';

/** Convergence is judged over this many passes, since one pass's gain is also small on the opening plateau. */
export const WINDOW = 10;
/** Passes are queued together while they take less than this, which hides a GPU's read-back. */
const BATCH_MS = 25;

/** Whether the last window's gain is small, and no longer growing. */
export function hasConverged(history: readonly number[], tolerance: number): boolean {
  const passes = history.length;
  if (passes < 3 * WINDOW || passes % WINDOW !== 0) return false;
  const [before, last, now] = [2, 1, 0].map((back) => history[passes - 1 - back * WINDOW]);
  return Math.abs(now - last) < tolerance && now - last <= Math.max(last - before, 0) + 1e-5;
}

export interface Schedule {
  readonly maxPasses: number;
  readonly tolerance: number;
  readonly onPass?: (history: readonly number[]) => Promise<void>;
  /** Called after every WINDOW passes, if more follow. */
  readonly onWindow?: (passes: number) => Promise<void>;
}

export interface Outcome {
  readonly history: readonly number[];
  readonly converged: boolean;
}

/** Runs a rule to convergence or the cap, then releases it. Batching never changes the result. */
export async function runPasses(engine: Engine, rule: Rule, schedule: Schedule): Promise<Outcome> {
  const { maxPasses, tolerance, onPass, onWindow } = schedule;
  const history: number[] = [];
  let [batch, converged] = [1, false];
  while (history.length < maxPasses && !converged) {
    if (history.length > 0 && history.length % WINDOW === 0) await onWindow?.(history.length);
    const length = Math.min(batch, WINDOW - (history.length % WINDOW), maxPasses - history.length);
    const started = performance.now();
    const objectives = Array.from({ length }, () => rule.pass());
    await engine.finish();
    batch = performance.now() - started < BATCH_MS ? Math.min(2 * batch, WINDOW) : batch;

    for (const objective of objectives) {
      history.push(objective());
      if (!Number.isFinite(history.at(-1))) {
        const message = `Pass ${history.length} overflowed on ${engine.device}. Try less extreme priors or counts.`;
        throw new WebtopicsError('numerical-failure', message);
      }
      await onPass?.(history);
    }
    converged = hasConverged(history, tolerance);
  }
  rule.release();
  return { history, converged };
}
