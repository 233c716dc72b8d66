import { sum } from '../core/arrays.ts';
import { WebtopicsError } from '../core/errors.ts';
import type { Pacer } from '../core/pacer.ts';
import { createRandom } from '../core/random.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { eachDocument, type SparseCounts } from '../corpus/counts.ts';
import { splitTokens } from '../corpus/split.ts';
import type { ModelData } from '../models/model-types.ts';
import { mapTopics } from './topic-words.ts';

/** A corpus with some of each document's tokens hidden. */
export interface HeldOut {
  readonly training: Corpus;
  readonly hidden: SparseCounts;
  /** V: each word's share of the training tokens. A word with none is not scored, since only a prior knows it. */
  readonly frequencies: Float64Array;
  /** The hidden tokens that are scored. */
  readonly tokens: number;
  /** Their perplexity under word frequencies alone, with no topics. */
  readonly baseline: number;
}

/** PLSA can give a word no probability at all in a document's topics. */
const FLOOR = 1e-3;

export async function holdOut(corpus: Corpus, seed: number, pacer: Pacer): Promise<HeldOut> {
  const { vocabulary, ids, text } = corpus;
  // Shares are rounded down, so where most documents are very short, more must be asked for.
  for (const share of [0.2, 0.5]) {
    const { kept, hidden } = await splitTokens(corpus, share, createRandom(seed, 'held out'), pacer);
    const total = sum(kept.counts);
    const frequencies = new Float64Array(vocabulary.length);
    let [tokens, logLikelihood] = [0, 0];
    await pacer.each(kept.words.length, 1 << 16, (start, end) => {
      for (let i = start; i < end; i++) frequencies[kept.words[i]] += kept.counts[i] / total;
    });
    await pacer.each(hidden.words.length, 1 << 16, (start, end) => {
      for (let i = start; i < end; i++) {
        if (frequencies[hidden.words[i]] === 0) continue;
        tokens += hidden.counts[i];
        logLikelihood += hidden.counts[i] * Math.log(frequencies[hidden.words[i]]);
      }
    });
    if (tokens <= (share < 0.5 ? total / 20 : 0)) continue;
    const training = { ...kept, vocabulary, ids, ...(text && { text }) };
    return { training, hidden, frequencies, tokens, baseline: Math.exp(-logLikelihood / tokens) };
  }
  throw new WebtopicsError(
    'empty-corpus',
    'The documents have too few words to hold any out. Give more text.',
  );
}

/** The perplexity of the hidden tokens under a model of the rest. */
export async function scoreHeldOut(model: ModelData, split: HeldOut, pacer: Pacer): Promise<number> {
  const { topics: K, docTopic } = model;
  const { offsets, words, counts } = split.hidden;
  const { frequencies } = split;
  const wordTopic = new Float32Array(model.topicWord.length);
  await mapTopics(model, pacer, (row, k) => {
    for (let w = 0; w < row.length; w++) wordTopic[w * K + k] = row[w];
  });
  let logLikelihood = 0;
  await eachDocument(split.hidden, pacer, (d) => {
    for (let i = offsets[d]; i < offsets[d + 1]; i++) {
      const w = words[i];
      if (frequencies[w] === 0) continue;
      let p = 0;
      for (let k = 0; k < K; k++) p += docTopic[d * K + k] * wordTopic[w * K + k];
      logLikelihood += counts[i] * Math.log((1 - FLOOR) * p + FLOOR * frequencies[w]);
    }
  });
  return Math.exp(-logLikelihood / split.tokens);
}
