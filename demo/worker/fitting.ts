import type { FitOptions, Progress } from '../../src/models/index.ts';
import type { MethodName } from '../../src/models/registry.ts';
import type { TrialOptions } from '../../src/project/choose-model.ts';

/** A fit under way. */
export interface Forming extends Pick<Progress, 'stage' | 'pass' | 'backend' | 'device'> {
  /** Set while this method is only being tried, to choose the model. */
  readonly trial?: MethodName;
  /** The objective of each pass of this stage. */
  readonly history: readonly number[];
  /** The first topics' words. */
  readonly words: readonly (readonly string[])[];
}

const FORMING_TOPICS = 60;
const FORMING_WORDS = 8;
const REPORT_MS = 150;

/** Passes on a call every so often, and so seldom that `report` takes at most a tenth of the time. */
export function throttled<T>(report: (value: T) => unknown): (value: T) => Promise<void> | undefined {
  let next = 0;
  async function call(value: T): Promise<void> {
    const started = performance.now();
    next = Infinity;
    await report(value);
    next = performance.now() + Math.max(REPORT_MS, 10 * (performance.now() - started));
  }
  return (value) => (performance.now() < next ? undefined : call(value));
}

export function watchTrial(onForming: (forming: Forming) => void): TrialOptions['onTrial'] {
  const report = throttled(onForming);
  return ({ stage, pass, backend, device }, trial) =>
    report({ trial, stage, pass, backend, device, history: [], words: [] });
}

export function watchForming(onForming: (forming: Forming) => void): FitOptions['onProgress'] {
  const history: number[] = [];
  const report = throttled(async (progress: Progress) => {
    const { stage, pass, backend, device } = progress;
    const words = (await progress.topWords(FORMING_WORDS)).slice(0, FORMING_TOPICS);
    onForming({ stage, pass, backend, device, history, words });
  });
  return (progress) => {
    if (progress.pass === 1) history.length = 0;
    history.push(progress.objective);
    return report(progress);
  };
}
