import { indices } from '../core/arrays.ts';
import { checkInteger, invalidOption } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { checkCorpus } from '../corpus/validate.ts';
import { fitRepeatedly } from '../models/fit.ts';
import { MAX_TOPICS, type Progress } from '../models/options.ts';
import { checkCoherenceOptions, scoreCoherence } from './coherence.ts';
import type { Signature } from '../models/signatures.ts';
import { beatsBaseline, holdOut, scoreHeldOut } from './held-out.ts';
import { matchAll, signatures } from './matching.ts';
import { recommend, type SearchPoint } from './recommend.ts';
import { checkSeries, planSeriesFit, type SeriesOptions, type SeriesProgress } from './series.ts';
import { verdictOn } from './stability.ts';
import { mean, median } from './statistics.ts';

/** What a search gives `onProgress`. */
export interface SearchProgress extends SeriesProgress {
  /** The numbers of topics that are done. */
  readonly curve: readonly SearchPoint[];
}

/** The options of `searchTopics`, which include those of a fit. */
export interface SearchOptions extends SeriesOptions {
  /** The numbers of topics to try. */
  readonly topics: readonly number[];
  /** The fits for each, from `seed` on; 3 by default, and at least 2. */
  readonly seeds?: number;
  readonly onProgress?: (progress: SearchProgress) => unknown;
}

/** One fit of a search. */
export interface SearchRun {
  readonly topics: number;
  readonly seed: number;
  /** Of the held-out tokens, with the topics blended with word frequencies; lower is better. */
  readonly perplexity: number;
  /** The same under the model as it is. A search stored by an earlier release lacks it. */
  readonly unblendedPerplexity?: number;
  /** Mean NPMI; higher is better. */
  readonly coherence: number;
  readonly passes: number;
  readonly converged: boolean;
}

/** What `searchTopics` gives. */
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
export function planSearch(options: SearchOptions) {
  const series = checkSeries(options, 2);
  const { topics, ...fitOptions } = series.fitOptions;
  if (!Array.isArray(topics) || topics.length === 0) {
    throw invalidOption('topics', 'a list of numbers of topics, such as [10, 20, 40]', topics);
  }
  const grid = [...new Set(Array.from(topics, (K) => checkInteger('topics', K, 1, MAX_TOPICS)))].toSorted(
    (a, b) => a - b,
  );
  const [{ seed }] = grid.map((K) => planSeriesFit({ ...fitOptions, topics: K }));
  return { grid, seeds: indices(series.count).map((i) => seed + i), fitOptions };
}

/** One K's point on the curve, from its runs and their topics' scores (runs x K). */
function summarise(runs: readonly SearchRun[], scores: readonly number[][], baseline: number): SearchPoint {
  const perplexity = mean(runs.map((run) => run.perplexity));
  const [predicts, all] = [beatsBaseline(perplexity, baseline), scores.flat()];
  return {
    topics: runs[0].topics,
    perplexity,
    unblendedPerplexity: mean(runs.map((run) => run.unblendedPerplexity!)),
    coherence: mean(runs.map((run) => run.coherence)),
    stability: mean(all),
    reliableTopics: all.filter((score) => verdictOn(score, predicts) === 'reliable').length / runs.length,
    verdict: verdictOn(median(all), predicts),
  };
}

/**
 * Fits several numbers of topics from several random starts, on one held-out split, and recommends one.
 *
 * @example
 * const { recommended, reason } = await searchTopics(corpus, { topics: [4, 8], seeds: 2 });
 */
export async function searchTopics(corpus: Corpus, options: SearchOptions): Promise<Search> {
  const { grid, seeds, fitOptions } = planSearch(options);
  const pacer = new Pacer(options.signal);
  await checkCorpus(corpus, pacer);
  const split = await holdOut(corpus, seeds[0], pacer);
  const { baseline } = split;
  const [runs, curve]: [SearchRun[], SearchPoint[]] = [[], []];
  for (const topics of grid) {
    const fits: Signature[][] = [];
    const onProgress = ({ pass }: Progress) =>
      options.onProgress?.({
        run: runs.length + 1,
        runs: grid.length * seeds.length,
        topics,
        pass,
        curve: [...curve],
      });
    await fitRepeatedly(split.training, { ...fitOptions, topics, onProgress }, seeds, async (model) => {
      const { seed, passes, converged } = model.training;
      const score = await scoreHeldOut(model, split, pacer);
      const npmi = await scoreCoherence(model, corpus, checkCoherenceOptions(corpus, {}), pacer);
      runs.push({ topics, seed, ...score, coherence: npmi.mean, passes, converged });
      fits.push(await signatures(model, pacer));
    });
    curve.push(summarise(runs.slice(-seeds.length), await matchAll(fits, pacer), baseline));
  }
  return { ...recommend(curve, baseline), runs, curve, baseline };
}
