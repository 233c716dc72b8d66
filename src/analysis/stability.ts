import { indices } from '../core/arrays.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { fitRepeatedly } from '../models/fit.ts';
import { alignChecked } from '../models/infer.ts';
import type { ModelData } from '../models/model-types.ts';
import type { Progress } from '../models/options.ts';
import { appliesTo } from '../models/fit-options.ts';
import { inheritedOptions } from '../models/fit-plan.ts';
import { heldOutMethod, METHODS } from '../models/registry.ts';
import { beatsBaseline, holdOut, scoreHeldOut } from './held-out.ts';
import { matchTopics, meanScores, signatures } from './matching.ts';
import { checkSeries, planSeriesFit, type SeriesOptions, type SeriesProgress } from './series.ts';
import { mean, median } from './statistics.ts';

/** Whether a topic comes back from other random starts: wholly, in part, or not. */
export type Verdict = 'reliable' | 'uncertain' | 'unreliable';

/** How well one topic came back in other fits. */
export interface TopicStability {
  /** From 0 to 1: its mean similarity to the matched topic in each other fit. */
  readonly score: number;
  readonly verdict: Verdict;
}

/** What `topicStability` gives. */
export interface Stability {
  /** K. */
  readonly byTopic: TopicStability[];
  readonly mean: number;
  /** On the model as a whole: that of its median topic. */
  readonly verdict: Verdict;
  /** The verdict in a sentence or two. */
  readonly summary: string;
  /** The other fits that the model was compared with. */
  readonly seeds: number;
}

/** The options of `topicStability`, which include those of a fit. */
export interface StabilityOptions extends SeriesOptions {
  /** How many other fits to make; 3 by default. */
  readonly seeds?: number;
  readonly onProgress?: (progress: SeriesProgress) => unknown;
}

/**
 * A topic that another fit merges with a second, or cuts in two, scores about 0.7, and one found by chance under
 * 0.3. A single common word can make a topic recur even in shuffled text, so `predicts` overrules the score.
 */
export function verdictOn(score: number, predicts: boolean): Verdict {
  return !predicts || score < 0.35 ? 'unreliable' : score < 0.6 ? 'uncertain' : 'reliable';
}

export const NO_STRUCTURE =
  'predict held-out words no better than word frequencies alone do, so they are likely to be noise.';

function summarise(byTopic: readonly TopicStability[], seeds: number, predicts: boolean): string {
  if (byTopic.length === 1) return 'A single topic is only the word frequencies of the corpus. Ask for more.';
  if (!predicts) return `These topics ${NO_STRUCTURE} Give more or longer texts, or ask for fewer topics.`;
  const count = (wanted: Verdict) => byTopic.filter(({ verdict }) => verdict === wanted).length;
  const fits = seeds === 1 ? 'one more fit' : `${seeds} more fits`;
  const parts = [
    `${count('reliable')} of ${byTopic.length} topics came back`,
    count('uncertain') > 0 && `${count('uncertain')} came back only in part`,
    count('unreliable') > 0 && `${count('unreliable')} did not come back`,
  ];
  return `In ${fits} from other random starts, ${new Intl.ListFormat('en').format(parts.filter((part) => part !== false))}.`;
}

/** How to fit as the model was fitted, as far as that can be done with tokens held out. */
function optionsLike(model: ModelData): SeriesOptions {
  const { settings } = model.training;
  const method = heldOutMethod(model.training.method);
  return {
    ...inheritedOptions(method, model),
    ...(appliesTo(method, 'alpha') && { alpha: settings.alpha ?? model.alpha }),
    ...(appliesTo(method, 'eta') && { eta: settings.eta ?? model.eta }),
    method,
    seedWords: settings.seedWords,
  };
}

/** A quick fit is compared with quick fits. A continued model does not say how it began, so it gets the default. */
function startsOf({ training: { settings } }: ModelData): number | undefined {
  return settings.continued ? undefined : (settings.starts ?? 1);
}

/**
 * Fits the corpus again from other random starts, without a fifth of its tokens, and scores each of the model's
 * topics by how well it recurs. The tokens left out show whether topics tell anything about this corpus at all.
 *
 * @example
 * const { verdict, byTopic } = await topicStability(model, corpus);
 */
export async function topicStability(
  model: ModelData,
  corpus: Corpus,
  options: StabilityOptions = {},
): Promise<Stability> {
  const { count: runs, fitOptions } = checkSeries(options, 1);
  const { topics } = model;
  const given = Object.entries(fitOptions).filter(([, value]) => value !== undefined);
  const starts = options.warmStart === undefined ? startsOf(model) : undefined;
  const like = { ...optionsLike(model), starts, ...(Object.fromEntries(given) as SeriesOptions), topics };
  const { seed } = planSeriesFit({ seed: model.training.seed + 1, ...like });
  const pacer = new Pacer(options.signal);
  const split = await holdOut((await alignChecked(corpus, model, pacer)).corpus, seed, pacer);
  const own = await signatures(model, pacer);
  const [matches, perplexities]: [number[][], number[]] = [[], []];
  const report = ({ pass }: Progress) =>
    options.onProgress?.({ run: matches.length + 1, runs, topics, pass });
  const seeds = indices(runs).map((i) => seed + i);
  await fitRepeatedly(split.training, { ...like, onProgress: report }, seeds, async (other) => {
    perplexities.push((await scoreHeldOut(other, split, pacer)).perplexity);
    matches.push((await matchTopics(own, await signatures(other, pacer), pacer))[0]);
  });

  const predicts = beatsBaseline(mean(perplexities), split.baseline);
  const scores = meanScores(matches);
  const byTopic = scores.map((score) => ({ score, verdict: verdictOn(score, predicts) }));
  const verdict = verdictOn(median(scores), predicts);
  const { kind } = METHODS[like.method!];
  const standIn = kind === model.kind ? '' : ` Those fits were of ${kind.toUpperCase()}.`;
  return {
    byTopic,
    mean: mean(scores),
    verdict,
    summary: summarise(byTopic, runs, predicts) + standIn,
    seeds: runs,
  };
}
