import { sum } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import type { Sequence } from '../../../corpus/corpus.ts';
import { documentWeight, expectedTables } from '../../../engine/attention.ts';
import { addColumns } from '../../estimates.ts';
import type { SentenceRule } from './rule.ts';

/** About this many tokens, times topics, are looked at. */
const SAMPLE = 400_000;
/** Only the start of a longer sentence is. */
const MAX_TOKENS = 64;
/** A rarer word is left out: its few other tokens have followed this one's topic, and so give it away. */
const MIN_WORD_TOKENS = 10;
const ITERATIONS = 6;
const LEAST = 0.1;
const MOST = 1000;

/** What is known of a sentence without its own tokens. */
interface Trial {
  /** K: its prior mean. */
  readonly mean: Float64Array;
  /** w^2 over the document's tables: at concentration kappa its prior has the strength 1 / (1 / kappa + doubt). */
  readonly doubt: number;
  /** For each token, K probabilities of its word. */
  readonly words: readonly Float64Array[];
}

async function sampleSentences(rule: SentenceRule, sequence: Sequence, pacer: Pacer): Promise<Trial[]> {
  const { tokens, sentenceOffsets, documentOffsets } = sequence;
  const { space } = rule;
  const { engine, priors } = space;
  const K = engine.topics;
  const kappa = Math.min(rule.concentration, MOST);
  // The first step gives the tables of the present counts, and the second the means that follow from those.
  rule.attend();
  const documents = await engine.read(rule.tables.documents);
  rule.attend();
  const means = await engine.read(rule.tables.means);
  const counts = await engine.read(space.documents);
  const words = await engine.read(space.words);
  const totals = addColumns(new Float64Array(K).fill(space.etaTotal), words);
  const lengthOf = (s: number) => sentenceOffsets[s + 1] - sentenceOffsets[s];

  /** The probability of word w in each topic, without the share of its token in sentence s. */
  function leaveTokenOut(w: number, s: number): Float64Array {
    const own = totals.map((total, k) => (means[s * K + k] * (words[w * K + k] + priors.eta[w])) / total);
    const scale = 1 / sum(own);
    return totals.map((total, k) => (Math.max(words[w * K + k] - scale * own[k], 0) + priors.eta[w]) / total);
  }

  /** The prior of sentence s without its own tables in the shares of its document d, as `attend` has it. */
  function leaveSentenceOut(s: number, d: number): Omit<Trial, 'words'> {
    const rho = documents.subarray(d * K, (d + 1) * K);
    const size = sum(rho) + sum(priors.alpha);
    const position = s - documentOffsets[d];
    const w = documentWeight(rule.slotPriors, kappa, position, position && lengthOf(s - 1));
    const mean = Float64Array.from(priors.alpha, (alpha, k) => {
      const n = counts[s * K + k];
      const m = Math.max((means[s * K + k] * (kappa + lengthOf(s)) - n) / kappa, 1e-12);
      const own = expectedTables(n, kappa * m) * Math.min((w * (rho[k] + alpha)) / size / m, 1);
      return Math.max(m - (w * own) / size, (w * alpha) / size);
    });
    return { mean, doubt: (w * w) / size };
  }

  const trials: Trial[] = [];
  const step = Math.ceil((tokens.length * K) / SAMPLE);
  for (let s = 0, d = 0; s + 1 < sentenceOffsets.length; s += step) {
    while (documentOffsets[d + 1] <= s) d++;
    const own = tokens
      .subarray(sentenceOffsets[s], sentenceOffsets[s] + Math.min(lengthOf(s), MAX_TOKENS))
      .filter((w) => sum(words.subarray(w * K, (w + 1) * K)) > MIN_WORD_TOKENS - 0.5);
    if (own.length < 2) continue;
    trials.push({ ...leaveSentenceOut(s, d), words: Array.from(own, (w) => leaveTokenOut(w, s)) });
    if (pacer.due) await pacer.pause();
  }
  return trials;
}

/** The log-likelihood of a sentence's second half, with topics fitted to its first by cvb0. `shares` is scratch. */
function complete({ mean, doubt, words }: Trial, kappa: number, shares: Float64Array): number {
  const K = mean.length;
  const half = Math.ceil(words.length / 2);
  const counts = mean.map((m) => m / (1 / kappa + doubt));
  shares.fill(0, 0, half * K);
  for (let step = 0; step < ITERATIONS * half; step++) {
    const word = words[step % half];
    const at = (step % half) * K;
    let total = 0;
    for (let k = 0; k < K; k++) {
      counts[k] -= shares[at + k];
      total += counts[k] * word[k];
    }
    for (let k = 0; k < K; k++) {
      shares[at + k] = (counts[k] * word[k]) / total;
      counts[k] += shares[at + k];
    }
  }
  const size = sum(counts);
  let score = 0;
  for (const word of words.slice(half)) {
    let probability = 0;
    for (let k = 0; k < K; k++) probability += counts[k] * word[k];
    score += Math.log(probability / size);
  }
  return score;
}

/**
 * Learns kappa as the value at which the first half of a sentence best predicts the second. The leave-one-out
 * likelihood cannot serve: a token has shaped the topics of those that predict it, which drives kappa to 0.
 */
export async function estimateConcentration(
  rule: SentenceRule,
  sequence: Sequence,
  pacer: Pacer,
): Promise<number> {
  const trials = await sampleSentences(rule, sequence, pacer);
  const shares = new Float64Array(MAX_TOKENS * rule.space.engine.topics);
  async function score(concentration: number): Promise<number> {
    let total = 0;
    await pacer.each(trials.length, 64, (start, end) => {
      for (let i = start; i < end; i++) total += complete(trials[i], concentration, shares);
    });
    return total;
  }

  // Climb by factors of two, and end at the top of the parabola through the last three scores.
  let kappa = Math.min(rule.concentration, MOST);
  let [below, here, above] = [await score(kappa / 2), await score(kappa), await score(kappa * 2)];
  while (above > here && kappa < MOST) {
    kappa *= 2;
    [below, here, above] = [here, above, await score(kappa * 2)];
  }
  while (below > here && kappa > LEAST) {
    kappa /= 2;
    [below, here, above] = [await score(kappa / 2), below, here];
  }
  if (here > Math.max(below, above)) kappa *= 2 ** ((above - below) / (2 * (2 * here - above - below)));
  return Math.min(Math.max(kappa, LEAST), MOST);
}
