// The start of a fit that has one topic more than a model.
import { indices, sum } from '../core/arrays.ts';
import { checkInteger } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import { createRandom, type Random } from '../core/random.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { CountsBuilder, eachDocument, type SparseCounts } from '../corpus/counts.ts';
import { assemble } from './assemble.ts';
import type { FitOptions } from './fit-options.ts';
import { fit } from './fit.ts';
import { findSeeds } from './initialise/from-seed-words.ts';
import type { Model, ModelData } from './model-types.ts';
import { MAX_TOPICS } from './options.ts';
import { methodOf } from './registry.ts';

/** The tokens that a topic accounts for. They are drawn, so that whole counts stay whole and small shares cost nothing. */
async function tokensOf(
  model: ModelData,
  corpus: Corpus,
  topic: number,
  random: Random,
  pacer: Pacer,
): Promise<SparseCounts> {
  const { topics: K, docTopic, topicWord } = model;
  const { offsets, words, counts, vocabulary } = corpus;
  const topics = indices(K);
  const isWhole = methodOf(model).oneTopic !== undefined;
  const builder = new CountsBuilder(words.length);
  const chance = (d: number, w: number, k: number) =>
    docTopic[d * K + k] * topicWord[k * vocabulary.length + w];
  await eachDocument(corpus, pacer, (d) => {
    // A document's least topics are left out of the sums, which would otherwise take K steps for each word.
    const main = topics.filter((k) => k === topic || docTopic[d * K + k] >= 0.5 / K);
    const drawnForAll = random();
    for (let i = offsets[d]; i < offsets[d + 1]; i++) {
      const w = words[i];
      let all = 0;
      if (!isWhole) for (const k of main) all += chance(d, w, k);
      const share = isWhole ? Number(drawnForAll < docTopic[d * K + topic]) : chance(d, w, topic) / all || 0;
      const unit = Math.min(counts[i], 1);
      builder.add(w, unit * Math.floor((share * counts[i]) / unit + random()));
    }
    builder.endDocument();
  });
  return builder.build();
}

/** Which of two halves keeps the topic's number: the one with more of its seed words, or else the larger. */
async function mainHalf(halves: Model, seedWords: readonly string[] = []): Promise<number> {
  if (seedWords.length === 0) return 0;
  const [ids] = (await findSeeds([{ name: '', words: seedWords }], halves)).ids;
  return Number(sum(ids.map((w) => halves.wordCounts[2 * w + 1] - halves.wordCounts[2 * w])) > 0);
}

/** A prior on a document's topics, with that of `topic` divided between it and a new last one. */
export function splitAlpha(alpha: ArrayLike<number>, topic: number): number[] {
  const half = alpha[topic] / 2;
  return [...Array.from(alpha).with(topic, half), half];
}

/**
 * Fits two topics to the tokens of one, and divides its words as they do. One half takes its place and the other comes
 * last. The result has no documents, and serves only as `from`. The corpus is the one that the model has rows for.
 */
export async function startOfSplit(
  model: ModelData,
  corpus: Corpus,
  topic: number,
  options: Pick<FitOptions, 'backend' | 'device' | 'threads' | 'signal'>,
): Promise<ModelData> {
  const { kind, topics: K, vocabulary, text, eta, training, state } = model;
  checkInteger('topic', topic, 0, K - 1);
  if (K >= MAX_TOPICS)
    throw new WebtopicsError(
      'invalid-option',
      `A model has at most ${MAX_TOPICS} topics. Merge two before you split one.`,
    );
  const pacer = new Pacer(options.signal);
  const { seed, settings, edits = [] } = training;
  const tokens = await tokensOf(model, corpus, topic, createRandom(seed, 'split'), pacer);
  if (new Set(tokens.words).size < 2)
    throw new WebtopicsError(
      'invalid-corpus',
      `Topic ${topic} has too few words in these texts to be split.`,
    );
  const halves = await fit({ ...tokens, vocabulary, text, ids: corpus.ids }, { ...options, topics: 2, seed });
  const main = await mainHalf(halves, settings.seedWords?.[topic]);

  const wordCounts = new Float32Array(vocabulary.length * (K + 1));
  await pacer.each(vocabulary.length, 256, (start, end) => {
    for (let w = start; w < end; w++) {
      const row = wordCounts.subarray(w * (K + 1), (w + 1) * (K + 1));
      row.set(model.wordCounts.subarray(w * K, (w + 1) * K));
      const [kept, moved] = [halves.wordCounts[2 * w + main], halves.wordCounts[2 * w + 1 - main]];
      const share = kept + moved > 0 ? moved / (kept + moved) : halves.topicSizes[1 - main];
      row[K] = share * row[topic];
      row[topic] *= 1 - share;
    }
  });
  const none = new Float32Array(0);
  const priors = { alpha: Float32Array.from(splitAlpha(model.alpha, topic)), eta };
  const { estimates } = await assemble({ wordCounts, documentCounts: none, priors }, K + 1, pacer);
  return {
    kind,
    vocabulary,
    text,
    ...estimates,
    documentLengths: none,
    names: model.names && [...model.names, ''],
    training: { ...training, edits: [...edits, { kind: 'split', before: K, after: K + 1 }] },
    state,
  };
}
