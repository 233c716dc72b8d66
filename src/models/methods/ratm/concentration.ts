import { sum } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import type { Sequence } from '../../../corpus/corpus.ts';
import { addColumns } from '../../estimates.ts';
import type { SentenceRule } from './rule.ts';

/** About this many tokens, times topics, are looked at. */
const SAMPLE = 400_000;
const ITERATIONS = 40;
const [LEAST, MOST] = [0.1, 1000];

/**
 * Learns kappa from pairs of words in a sentence. Under Dirichlet(kappa m), two words share one draw of a topic with
 * probability h = 1 / (1 + kappa), and else are independent, so h is the weight of a two-part mixture, found by EM.
 * The leave-one-out likelihood cannot serve: it drives kappa to 0.
 */
export async function estimateConcentration(
  rule: SentenceRule,
  { tokens, sentenceOffsets }: Sequence,
  pacer: Pacer,
): Promise<number> {
  const { space } = rule;
  const { engine, priors } = space;
  const K = engine.topics;
  const kappa = Math.min(rule.concentration, MOST);
  rule.attend();
  const [means, counts, words] = [
    await engine.read(rule.tables.means),
    await engine.read(space.documents),
    await engine.read(space.words),
  ];
  const totals = addColumns(new Float64Array(K).fill(space.etaTotal), words);
  const [m, first, second] = [0, 1, 2].map(() => new Float64Array(K));

  /** The probability of word w in each topic, without this token's own share. */
  function leaveOut(out: Float64Array, w: number, s: number): void {
    for (let k = 0; k < K; k++) out[k] = (means[s * K + k] * (words[w * K + k] + priors.eta[w])) / totals[k];
    const total = sum(out);
    for (let k = 0; k < K; k++)
      out[k] = (Math.max(words[w * K + k] - out[k] / total, 0) + priors.eta[w]) / totals[k];
  }

  /** For each pair, its probability from one topic over that from two. */
  const ratios: number[] = [];
  const step = Math.ceil((tokens.length * K) / SAMPLE);
  for (let s = 0; s + 1 < sentenceOffsets.length; s += step) {
    const [start, length] = [sentenceOffsets[s], sentenceOffsets[s + 1] - sentenceOffsets[s]];
    const half = Math.floor(length / 2);
    for (let k = 0; k < K; k++)
      m[k] = Math.max(means[s * K + k] * (kappa + length) - counts[s * K + k], 1e-12);
    for (let j = start; j < start + half; j++) {
      leaveOut(first, tokens[j], s);
      leaveOut(second, tokens[j + half], s);
      let one = 0;
      let other = 0;
      let both = 0;
      for (let k = 0; k < K; k++) {
        one += m[k] * first[k];
        other += m[k] * second[k];
        both += m[k] * first[k] * second[k];
      }
      ratios.push((both * sum(m)) / (one * other));
    }
    if (pacer.due) await pacer.pause();
  }
  if (ratios.length === 0) return kappa;

  let estimate = kappa;
  for (let i = 0; i < ITERATIONS; i++) {
    let shared = 0;
    for (const ratio of ratios) shared += ratio / (ratio + estimate);
    estimate = Math.min(Math.max(ratios.length / shared - 1, LEAST), MOST);
  }
  return estimate;
}
