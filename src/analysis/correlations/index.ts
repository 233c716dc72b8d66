import { tCdf } from '../../core/distributions.ts';
import { checkOptions, type OptionsOf, type OptionTable, SIGNAL } from '../../core/options.ts';
import { Pacer } from '../../core/pacer.ts';
import { counted } from '../../core/units.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import type { Inference, ModelData } from '../../models/model-types.ts';
import { methodOf } from '../../models/registry.ts';
import { CLUSTER } from '../effects/options.ts';
import { chooseSample, type Sample } from '../effects/sample.ts';
import { criticalValue } from '../effects/significance.ts';
import { pairTexts } from '../paired-texts.ts';
import { discoveries } from '../statistics.ts';
import { fitIndependence, LEAST_TOPICS } from './independence.ts';
import { type PairSums, sumPairs } from './pair-sums.ts';

export const CORRELATION_OPTIONS = {
  cluster: CLUSTER,
  signal: SIGNAL,
} satisfies OptionTable;

/** The options of `topicCorrelations`. */
export type CorrelationOptions = OptionsOf<typeof CORRELATION_OPTIONS>;

/** Two topics that occur together, or avoid each other. */
export interface TopicLink {
  readonly topics: readonly [number, number];
  /** Of the two shares, less what independent topics would show. Under 0 where the topics avoid each other. */
  readonly correlation: number;
  /** The ends of its 95% interval. */
  readonly low: number;
  readonly high: number;
  /** The mean product of the two shares, over that of independent topics. */
  readonly ratio: number;
}

/** What `topicCorrelations` gives. */
export interface TopicCorrelations {
  /** The pairs whose correlation is clear, highest first. */
  readonly links: TopicLink[];
  /** K x K: every pair's correlation, clear or not. Absent with `whyNone`. */
  readonly matrix?: Float32Array;
  /** Set where the question has no answer, as for a model with one topic in each text. */
  readonly whyNone?: string;
  /** The texts that were used. The passages of one text count once. */
  readonly texts: number;
  readonly leftOut: number;
  readonly notes: string[];
}

/** Short texts blur topics that share words, which gives independent topics correlations nearly this large. */
const LEAST_CORRELATION = 0.1;
const FALSE_DISCOVERIES = 0.05;
const LEAST_TEXTS = 10;

function whyUnanswerable(model: ModelData, texts: number): string | undefined {
  if (methodOf(model).oneTopic)
    return 'This model gives each text one topic, so no two topics occur together. Fit LDA to see which do, or use the tree to see which are alike.';
  if (model.topics < LEAST_TOPICS)
    return `With fewer than ${LEAST_TOPICS} topics, a link between two cannot be told from the effect of shares summing to one.`;
  return texts < LEAST_TEXTS
    ? `Correlations need at least ${LEAST_TEXTS} texts, and there ${texts === 1 ? 'is' : 'are'} ${counted(texts, 'text')} with words.`
    : undefined;
}

function* clustersOf({ texts, clusterOf }: Sample): Generator<number[]> {
  const members = new Map<number, number[]>();
  for (const t of texts) {
    if (!clusterOf) yield [t];
    else if (members.has(clusterOf[t])) members.get(clusterOf[t])!.push(t);
    else members.set(clusterOf[t], [t]);
  }
  yield* members.values();
}

const clamp = (value: number) => Math.min(Math.max(value, -1), 1);

async function findLinks(sums: PairSums, pacer: Pacer): Promise<Pick<TopicCorrelations, 'links' | 'matrix'>> {
  const { deviations, together, clusters } = sums;
  const K = deviations.length;
  const independence = await fitIndependence(sums, pacer);
  const critical = criticalValue(clusters - 1);
  const matrix = new Float32Array(K * K);
  const candidates: { link: TopicLink; p: number }[] = [];
  await pacer.each(K, 1, (j) => {
    matrix[j * K + j] = 1;
    for (let k = j + 1; k < K; k++) {
      const scale = deviations[j] * deviations[k];
      const expected = independence.expected(j, k);
      // A topic whose share never changes has no correlation.
      if (scale < 1e-10 || expected === 0) continue;
      const correlation = clamp((together[j * K + k] - expected) / scale);
      matrix[j * K + k] = matrix[k * K + j] = correlation;
      if (Math.abs(correlation) < LEAST_CORRELATION) continue;
      const error = independence.error(j, k) / scale;
      const [low, high] = [-critical, critical].map((steps) => clamp(correlation + steps * error));
      const link = { topics: [j, k] as const, correlation, low, high, ratio: together[j * K + k] / expected };
      candidates.push({ link, p: 2 * tCdf(-Math.abs(correlation) / error, clusters - 1) });
    }
  });
  const links = discoveries(candidates, (K * (K - 1)) / 2, FALSE_DISCOVERIES).map(({ link }) => link);
  return { links: links.toSorted((a, b) => b.correlation - a.correlation), matrix };
}

/**
 * Which topics occur in the same texts, or avoid each other, beyond what shares summing to one imply. `documents` is
 * the model's own corpus, or the result of `model.infer`.
 *
 * @example
 * const { links } = await topicCorrelations(model, corpus, { cluster: 'speaker' });
 */
export async function topicCorrelations(
  model: ModelData,
  documents: Corpus | Inference,
  options: CorrelationOptions = {},
): Promise<TopicCorrelations> {
  const { cluster, signal } = checkOptions('topicCorrelations', CORRELATION_OPTIONS, options);
  const pacer = new Pacer(signal);
  const { corpus, shares } = await pairTexts(model, documents, pacer);
  const sample = await chooseSample(corpus, shares, [], cluster, pacer);
  const counts = { texts: sample.texts.length, leftOut: sample.leftOut, notes: sample.notes };
  const whyNone = whyUnanswerable(model, counts.texts);
  if (whyNone) return { links: [], whyNone, ...counts };
  const row = new Float64Array(model.topics);
  const sums = await sumPairs(model.topics, clustersOf(sample), (t) => (shares.read(t, row), row), pacer);
  return { ...(await findLinks(sums, pacer)), ...counts };
}
