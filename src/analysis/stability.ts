import { indices } from '../core/arrays.ts';
import { checkInteger } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { fitRepeatedly } from '../models/fit.ts';
import { alignChecked } from '../models/infer.ts';
import type { ModelData } from '../models/model-types.ts';
import type { LdaOptions, PlsaOptions } from '../models/option-types.ts';
import { matchTopics, signatures } from './matching.ts';
import { mean } from './statistics.ts';

export type Verdict = 'reliable' | 'uncertain' | 'unreliable';

export interface TopicStability {
  /** From 0 to 1: how like it its partner in another fit is, on average. */
  readonly score: number;
  readonly verdict: Verdict;
}

export interface Stability {
  /** K. */
  readonly byTopic: TopicStability[];
  readonly mean: number;
  /** On the model as a whole. */
  readonly verdict: Verdict;
  /** The verdict in a sentence or two. */
  readonly summary: string;
  /** The other fits that the model was compared with. */
  readonly seeds: number;
}

/** Where a series of fits stands. */
export interface SeriesProgress {
  /** The fit under way, from 1. */
  readonly run: number;
  readonly runs: number;
  /** Its K and pass. */
  readonly topics: number;
  readonly pass: number;
}

/** The options of a fit that a series of fits passes on. */
export type SeriesOptions = Omit<LdaOptions & PlsaOptions, 'topics' | 'from' | 'sortTopics' | 'onProgress'>;

export interface StabilityOptions extends SeriesOptions {
  /** How many other fits to make; 3 by default. */
  readonly seeds?: number;
  readonly onProgress?: (progress: SeriesProgress) => unknown;
}

export function verdictOn(score: number): Verdict {
  return score >= 0.7 ? 'reliable' : score >= 0.45 ? 'uncertain' : 'unreliable';
}

/** Fits the corpus again from other random starts, and scores each of the model's topics by how well it recurs. */
export async function topicStability(
  model: ModelData,
  corpus: Corpus,
  options: StabilityOptions = {},
): Promise<Stability> {
  const { seeds: count = 3, onProgress, ...fitOptions } = options;
  const runs = checkInteger('seeds', count, 1, 100);
  const pacer = new Pacer(options.signal);
  const { topics } = model;
  const aligned = await alignChecked(corpus, model, pacer);
  const own = await signatures(model, pacer);
  const matches: number[][] = [];
  await fitRepeatedly(
    aligned.corpus,
    {
      ...fitOptions,
      topics,
      onProgress: ({ pass }) => onProgress?.({ run: matches.length + 1, runs, topics, pass }),
    },
    indices(runs).map((i) => model.training.seed + 1 + i),
    async (other) => matches.push((await matchTopics(own, await signatures(other, pacer), pacer))[0]),
  );
  const scores = indices(topics).map((k) => mean(matches.map((match) => match[k])));
  const byTopic = scores.map((score) => ({ score, verdict: verdictOn(score) }));
  const reliable = byTopic.filter(({ verdict }) => verdict === 'reliable').length;
  const summary = `${reliable} of ${topics} topics came back reliably in ${runs} other fits.`;
  return { byTopic, mean: mean(scores), verdict: verdictOn(mean(scores)), summary, seeds: runs };
}
