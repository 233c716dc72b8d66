import { indices } from '../core/arrays.ts';
import { checkChoice, checkInteger, invalidOption } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { checkCorpus } from '../corpus/validate.ts';
import { fitRepeatedly } from '../models/fit.ts';
import { checkFitOptions } from '../models/settings.ts';
import { coherence } from './coherence.ts';
import { holdOut, scoreHeldOut } from './held-out.ts';
import { matchTopics, type Signature, signatures } from './matching.ts';
import { recommend, type SearchPoint } from './recommend.ts';
import { type SeriesOptions, type SeriesProgress, verdictOn } from './stability.ts';
import { mean } from './statistics.ts';

export interface SearchProgress extends SeriesProgress {
  /** The numbers of topics that are done. */
  readonly curve: readonly SearchPoint[];
}

export interface SearchOptions extends SeriesOptions {
  /** The numbers of topics to try. */
  readonly topics: readonly number[];
  /** The fits for each, from `seed` on; 3 by default, and at least 2. */
  readonly seeds?: number;
  /** 'lda' by default. */
  readonly model?: 'lda' | 'plsa';
  readonly onProgress?: (progress: SearchProgress) => unknown;
}

/** One fit of a search. */
export interface SearchRun {
  readonly topics: number;
  readonly seed: number;
  /** Of the held-out tokens; lower is better. */
  readonly perplexity: number;
  /** Mean NPMI; higher is better. */
  readonly coherence: number;
  readonly passes: number;
  readonly converged: boolean;
}

export interface Search {
  /** A number of topics, one of those tried. */
  readonly recommended: number;
  /** Why, in a few sentences. */
  readonly reason: string;
  readonly runs: SearchRun[];
  /** One point for each number of topics, rising. */
  readonly curve: SearchPoint[];
  /** The perplexity of word frequencies alone, with no topics. */
  readonly baseline: number;
}

/** Refuses bad options as a search would, without needing the corpus. */
export function checkSearchOptions(options: SearchOptions) {
  const { topics, seeds = 3, model = 'lda', onProgress, ...fitOptions } = options ?? {};
  if (!Array.isArray(topics) || topics.length === 0) {
    throw invalidOption('topics', 'a list of numbers of topics, such as [10, 20, 40]', topics);
  }
  const kind = checkChoice('model', model, ['lda', 'plsa']);
  const grid = [...new Set<number>(topics)].toSorted((a, b) => a - b);
  const [{ seed }] = grid.map((K) => checkFitOptions(kind, { ...fitOptions, topics: K }));
  return {
    kind,
    grid,
    fitOptions,
    onProgress,
    seeds: indices(checkInteger('seeds', seeds, 2, 100)).map((i) => seed + i),
  };
}

/** Fits several numbers of topics from several random starts, on one held-out split, and recommends one. */
export async function searchTopics(corpus: Corpus, options: SearchOptions): Promise<Search> {
  const { kind, grid, fitOptions, onProgress, seeds } = checkSearchOptions(options);
  const { signal } = options;
  const pacer = new Pacer(signal);
  await checkCorpus(corpus, pacer);
  const split = await holdOut(corpus, seeds[0], pacer);
  const runs: SearchRun[] = [];
  const curve: SearchPoint[] = [];
  for (const topics of grid) {
    const fits: Signature[][] = [];
    const report = ({ pass }: { pass: number }) =>
      onProgress?.({
        run: runs.length + 1,
        runs: grid.length * seeds.length,
        topics,
        pass,
        curve: [...curve],
      });
    await fitRepeatedly(
      split.training,
      { ...fitOptions, kind, topics, onProgress: report },
      seeds,
      async (model) => {
        const { seed, passes, converged } = model.training;
        const perplexity = await scoreHeldOut(model, split, pacer);
        runs.push({
          topics,
          seed,
          perplexity,
          coherence: (await coherence(model, corpus, { signal })).mean,
          passes,
          converged,
        });
        fits.push(await signatures(model, pacer));
      },
    );
    const totals = fits.map(() => new Float64Array(topics));
    for (let a = 0; a < fits.length; a++)
      for (let b = 0; b < a; b++) {
        const [x, y] = await matchTopics(fits[a], fits[b], pacer);
        for (let k = 0; k < topics; k++)
          [totals[a][k], totals[b][k]] = [totals[a][k] + x[k], totals[b][k] + y[k]];
      }
    const scores = totals.flatMap((t) => [...t].map((x) => x / (seeds.length - 1)));
    const own = runs.slice(-seeds.length);
    curve.push({
      topics,
      perplexity: mean(own.map((run) => run.perplexity)),
      coherence: mean(own.map((run) => run.coherence)),
      stability: mean(scores),
      reliableTopics: scores.filter((s) => verdictOn(s) === 'reliable').length / seeds.length,
      verdict: verdictOn(mean(scores)),
    });
  }
  return { ...recommend(curve, split.baseline), runs, curve, baseline: split.baseline };
}
