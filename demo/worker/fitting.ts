import type { Corpus } from '../../src/corpus/corpus.ts';
import {
  fitLda,
  fitPlsa,
  fitRatm,
  type FitOptions,
  type Model,
  type Progress,
} from '../../src/models/index.ts';
import type { TextOptions } from '../../src/text/index.ts';
import type { Settings } from '../project/settings.ts';

/** A fit under way. */
export interface Forming extends Pick<Progress, 'stage' | 'pass' | 'backend' | 'device'> {
  /** The objective of each pass of this stage. */
  readonly history: readonly number[];
  /** The first topics' words. */
  readonly words: readonly (readonly string[])[];
}

const FORMING_TOPICS = 60;
const FORMING_WORDS = 8;
const REPORT_MS = 150;

export function textOptions({ passages, passageWords, ...others }: Settings['text']): TextOptions {
  return { ...others, passages: passages && (passageWords ?? true) };
}

/** The library's options for a method, without those that the forms hold for other methods. */
export function methodOptions({
  method,
  alpha,
  eta,
  temperature,
  maxPasses,
  seed,
  backend,
}: Settings['fit']) {
  const common = { maxPasses, seed, backend };
  if (method === 'em') return { ...common, temperature };
  return { ...common, alpha, eta, ...(method !== 'ratm' && { method }) };
}

export function fitModel(corpus: Corpus, settings: Settings['fit'], options: FitOptions): Promise<Model> {
  const { method, topics, seedWords, window } = settings;
  const all = {
    ...methodOptions(settings),
    topics,
    ...(seedWords.flat().length > 0 && { seedWords }),
    // A refit is of the same texts, however their words have changed.
    ...(method === 'online' && options.from && { replace: true }),
    ...options,
  };
  if (method === 'ratm') return fitRatm(corpus, { ...all, window });
  return method === 'em' ? fitPlsa(corpus, all) : fitLda(corpus, all);
}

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
