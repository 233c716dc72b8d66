import { sum } from '../core/arrays.ts';
import { WebtopicsError } from '../core/errors.ts';
import type { Pacer } from '../core/pacer.ts';
import { createRandom } from '../core/random.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { eachDocument, type SparseCounts } from '../corpus/counts.ts';
import { splitTokens } from '../corpus/split.ts';
import type { ModelData } from '../models/model-types.ts';
import { MIN_PROBABILITY } from '../models/perplexity.ts';
import { dot } from './statistics.ts';
import { mapTopics } from './topic-words.ts';

/** A corpus with some of each document's tokens hidden. */
export interface HeldOut {
  readonly training: Corpus;
  readonly hidden: SparseCounts;
  /** V: word probabilities without topics. A word unseen in training has 0 and is not scored. */
  readonly frequencies: Float64Array;
  /** The hidden tokens that are scored. */
  readonly tokens: number;
  /** Their perplexity under word frequencies alone, with no topics. */
  readonly baseline: number;
}

/** The weights tried for word frequencies when they are mixed with the topics. None is 0, since plain EM's probabilities can be. */
const BLENDS = [0.001, 0.03, 0.1, 0.2, 0.35, 0.5, 0.75, 0.95];

/** Whether the topics predict held-out words at least 1% better than word frequencies, which is beyond chance. */
export function beatsBaseline(perplexity: number, baseline: number): boolean {
  return perplexity < 0.99 * baseline;
}

/** V: each word's tokens. */
async function wordTotals({ words, counts }: SparseCounts, V: number, pacer: Pacer): Promise<Float64Array> {
  const totals = new Float64Array(V);
  await pacer.each(words.length, 1 << 16, (start, end) => {
    for (let i = start; i < end; i++) totals[words[i]] += counts[i];
  });
  return totals;
}

/** The baseline with its best smoothing. Topics are smoothed by a prior, and that alone must not count as a gain. */
function bestFrequencies(kept: Float64Array, hidden: Float64Array) {
  const candidates = [0, 0.25, 0.5, 1, 2, 4, 8, 16, 64, 1024].map((prior) => {
    const smoothed = kept.map((n) => n && n + prior);
    const total = sum(smoothed);
    const frequencies = smoothed.map((n) => n / total);
    const logLikelihood = sum(hidden.map((n, w) => n && n * Math.log(frequencies[w])));
    return { frequencies, baseline: Math.exp(-logLikelihood / sum(hidden)) };
  });
  return candidates.reduce((best, other) => (other.baseline < best.baseline ? other : best));
}

export async function holdOut(corpus: Corpus, seed: number, pacer: Pacer): Promise<HeldOut> {
  const { vocabulary, ids, text } = corpus;
  const whole = corpus.counts.every(Number.isInteger);
  // Each document's hidden count is rounded down, so very short documents need a larger share.
  for (const share of [0.2, 0.5]) {
    const { kept, hidden } = await splitTokens(corpus, share, createRandom(seed, 'held out'), pacer);
    // A huge count is split in fractions, which Gibbs sampling and learned priors would refuse.
    if (whole) kept.counts.forEach((count, i) => (kept.counts[i] = Math.round(count)));
    const seen = await wordTotals(kept, vocabulary.length, pacer);
    const scored = (await wordTotals(hidden, vocabulary.length, pacer)).map((n, w) => seen[w] && n);
    const [total, tokens] = [sum(seen), sum(scored)];
    if (tokens <= (share < 0.5 ? total / 20 : 0)) continue;
    const training = { ...kept, vocabulary, ids, ...(text && { text }) };
    return { training, hidden, tokens, ...bestFrequencies(seen, scored) };
  }
  throw new WebtopicsError(
    'empty-corpus',
    'The documents have too few words to hold any out. Give more text.',
  );
}

export interface HeldOutScore {
  /**
   * With the topics blended with word frequencies in the proportion that does best. It says whether they found
   * structure, even under priors that are too sparse for the corpus, and is never much above the baseline.
   */
  readonly perplexity: number;
  /** Under the model as it is, which may be far above the baseline. */
  readonly unblendedPerplexity: number;
}

/** The perplexity of the hidden tokens under a model of the rest. */
export async function scoreHeldOut(model: ModelData, split: HeldOut, pacer: Pacer): Promise<HeldOutScore> {
  const { topics: K, docTopic } = model;
  const { offsets, words, counts } = split.hidden;
  const { frequencies } = split;
  const wordTopic = new Float32Array(model.topicWord.length);
  const seenMass = await mapTopics(model, pacer, (row, k) => {
    let mass = 0;
    for (let w = 0; w < row.length; w++) if (frequencies[w] > 0) mass += wordTopic[w * K + k] = row[w];
    return mass;
  });
  const logLikelihoods = new Float64Array(BLENDS.length);
  let unblended = 0;
  await eachDocument(split.hidden, pacer, (d) => {
    const scale = 1 / dot(docTopic.subarray(d * K, (d + 1) * K), seenMass);
    for (let i = offsets[d]; i < offsets[d + 1]; i++) {
      const w = words[i];
      if (frequencies[w] === 0) continue;
      let p = 0;
      for (let k = 0; k < K; k++) p += docTopic[d * K + k] * wordTopic[w * K + k];
      unblended += counts[i] * Math.log(Math.max(scale * p, MIN_PROBABILITY));
      for (let b = 0; b < BLENDS.length; b++) {
        logLikelihoods[b] += counts[i] * Math.log((1 - BLENDS[b]) * scale * p + BLENDS[b] * frequencies[w]);
      }
    }
  });
  return {
    perplexity: Math.exp(-Math.max(...logLikelihoods) / split.tokens),
    unblendedPerplexity: Math.exp(-unblended / split.tokens),
  };
}
