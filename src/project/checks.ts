// The stability check and the search for a number of topics, under a project's settings.
import {
  planSearch,
  type Search,
  type SearchOptions,
  type SearchProgress,
  searchTopics,
  type Stability,
  type StabilityOptions,
  topicStability,
} from '../analysis/index.ts';
import { WebtopicsError } from '../core/errors.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { chooseMethod } from '../models/fit-plan.ts';
import { heldOutMethod } from '../models/registry.ts';
import type { Fit, Settings } from './data.ts';
import { methodFor, optionsFor } from './fitting.ts';
import { leavesMethodOpen } from './method-setting.ts';

export async function stabilityOf(
  { model, corpus, settings }: Fit,
  sampled: boolean | undefined,
  options: StabilityOptions,
): Promise<Stability> {
  if (sampled && model.training.documents > corpus.ids.length)
    throw new WebtopicsError(
      'invalid-input',
      'Stability needs all the documents, and this project has only a sample, whose fits would find other topics.',
    );
  const { backend, threads, maxPasses } = settings.fit;
  return topicStability(model, corpus, { backend, threads, maxPasses, ...options });
}

/** `onRow` is given the curve each time that it has grown. */
export async function searchUnder(
  settings: Settings,
  corpus: Corpus,
  options: SearchOptions,
  onRow: (curve: Search['curve']) => void,
): Promise<Search> {
  const { sortTopics: _sortTopics, ...chosen } = settings.fit;
  const { grid } = planSearch({ topics: options?.topics, onProgress: options?.onProgress });
  const middle = { topics: grid[Math.floor(grid.length / 2)], signal: options.signal };
  const named = leavesMethodOpen(options)
    ? undefined
    : chooseMethod({ model: options.model, method: options.method });
  const { method, reason } = await methodFor(
    chosen.method === 'auto' && named ? { method: named } : chosen,
    corpus,
    middle,
  );
  let rows = 0;
  function onProgress(progress: SearchProgress): unknown {
    if (progress.curve.length > rows) onRow([...progress.curve]);
    rows = progress.curve.length;
    return options.onProgress?.(progress);
  }
  const found = await searchTopics(corpus, {
    ...optionsFor(heldOutMethod(method), chosen),
    ...options,
    onProgress,
  });
  return reason ? { ...found, reason: `${found.reason} ${reason}` } : found;
}
