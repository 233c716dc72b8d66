// A model in which one topic of another has become two.
import { indices, sum } from '../core/arrays.ts';
import { checkInteger } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import { createRandom, type Random } from '../core/random.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { CountsBuilder, eachDocument, type SparseCounts } from '../corpus/counts.ts';
import { assemble } from './assemble.ts';
import type { FitOptions } from './fit-options.ts';
import { inheritedOptions } from './fit-plan.ts';
import { fit } from './fit.ts';
import { findSeeds } from './initialise/from-seed-words.ts';
import type { Model, ModelData } from './model-types.ts';
import { createModel, modelData } from './model.ts';
import { MAX_TOPICS } from './options.ts';
import { methodOf } from './registry.ts';
import { ownTensors, recordEdit, withoutTokenTensors } from './topic-edits.ts';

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

/** A table with a last column more, which takes `shares[r]` of the topic's entry in row r. */
async function splitColumn(
  table: Float32Array,
  K: number,
  topic: number,
  shares: ArrayLike<number>,
  pacer: Pacer,
): Promise<Float32Array> {
  const wider = new Float32Array(shares.length * (K + 1));
  await pacer.each(shares.length, 256, (start, end) => {
    for (let r = start; r < end; r++) {
      const at = r * (K + 1);
      wider.set(table.subarray(r * K, (r + 1) * K), at);
      wider[at + K] = shares[r] * wider[at + topic];
      wider[at + topic] *= 1 - shares[r];
    }
  });
  return wider;
}

export type SplitOptions = Pick<FitOptions, 'backend' | 'device' | 'threads' | 'onProgress' | 'signal'>;

/** Fits two topics to the tokens of one. For each axis of a model's tables, it gives the new half's share of each row. */
async function divide(
  model: ModelData,
  corpus: Corpus,
  topic: number,
  options: SplitOptions,
): Promise<Record<string, ArrayLike<number>>> {
  const { vocabulary, text, training } = model;
  const { method, seed, settings } = training;
  const { signal } = options;
  const tokens = await tokensOf(model, corpus, topic, createRandom(seed, 'split'), new Pacer(signal));
  if (tokens.words.every((w) => w === tokens.words[0]))
    throw new WebtopicsError(
      'invalid-corpus',
      `Topic ${topic} has too few words in these texts to be split.`,
    );
  const isWhole = methodOf(model).oneTopic !== undefined;
  const halves = await fit(
    { ...tokens, vocabulary, text, ids: corpus.ids },
    { ...options, ...(isWhole && { method, ...inheritedOptions(method, model) }), topics: 2, seed },
  );
  const moved = 1 - (await mainHalf(halves, settings.seedWords?.[topic]));
  const { wordCounts, topicSizes } = halves;
  const words = vocabulary.map((_, w) => {
    const both = wordCounts[2 * w] + wordCounts[2 * w + 1];
    return both > 0 ? wordCounts[2 * w + moved] / both : topicSizes[moved];
  });
  // Whole texts that were not drawn may still have a chance of the topic.
  const { docTopic } = isWhole ? await halves.infer(corpus, { signal }) : halves;
  const documents = docTopic.filter((_, i) => i % 2 === moved);
  const starts = corpus.sequence?.documentOffsets;
  const sentences = new Float32Array(starts?.at(-1) ?? 0);
  if (starts) documents.forEach((share, d) => sentences.fill(share, starts[d], starts[d + 1]));
  return { words, documents, sentences, topics: [(halves.topicWeights ?? topicSizes)[moved]] };
}

/**
 * Divides a topic in two. One half takes its place, the other comes last, and every other topic keeps its words and its
 * shares exactly: a fit that went on from here would move them all. The corpus is the one that the model has rows for.
 */
export async function splitTopic(
  model: Model,
  corpus: Corpus,
  topic: number,
  options: SplitOptions,
): Promise<Model> {
  const { topics: K, eta, names } = model;
  checkInteger('topic', topic, 0, K - 1);
  if (K >= MAX_TOPICS)
    throw new WebtopicsError(
      'invalid-option',
      `A model has at most ${MAX_TOPICS} topics. Merge two before you split one.`,
    );
  const shares = await divide(model, corpus, topic, options);
  const pacer = new Pacer(options.signal);
  const split = (table: Float32Array, axis: string) => splitColumn(table, K, topic, shares[axis], pacer);
  const data = withoutTokenTensors(modelData(model));
  const tensors: Record<string, Float32Array> = {};
  for (const { name, axes, tensor } of ownTensors(data))
    if (tensor instanceof Float32Array && axes.at(-1) === 'topics')
      tensors[name] = await split(tensor, axes[0]);
  const counts = {
    wordCounts: await split(model.wordCounts, 'words'),
    documentCounts: new Float32Array(0),
    priors: { alpha: Float32Array.from(splitAlpha(model.alpha, topic)), eta },
  };
  return createModel({
    ...data,
    ...(await assemble(counts, K + 1, pacer)).estimates,
    docTopic: await split(model.docTopic, 'documents'),
    ...tensors,
    ...(names && { names: [...names, ''] }),
    ...recordEdit(model, 'split', K + 1),
  });
}
