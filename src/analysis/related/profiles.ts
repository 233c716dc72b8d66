// What an index keeps of a document: its most telling words, and its main topics.
import { largest } from '../../core/arrays.ts';
import { CountsBuilder, type SparseCounts } from '../../corpus/counts.ts';
import { hashText } from '../../corpus/hash-text.ts';
import { alphabetical, toLevels } from '../../models/levels.ts';
import type { Inference, ModelData } from '../../models/model-types.ts';
import { wordShares } from '../document-topics.ts';

/** More of either makes the index larger, and its neighbours no better. */
const WORDS = 48;
const TOPICS = 8;
/** The square root of a topic's share is kept as a whole number up to this. */
const TOPIC_LEVELS = 31;
/** The words whose counts tell one model from another of the same vocabulary. */
const SAMPLED_WORDS = 500;

/** A sparse row of each for every document. A document without evidence has empty rows. */
export interface Profiles {
  /** Whole counts of words, which are numbered in alphabetical order, as in a compact model. */
  readonly words: SparseCounts;
  /** Levels of topics. */
  readonly topics: SparseCounts;
}

/** An index as plain data. */
export interface IndexData extends Profiles {
  /** D. */
  readonly ids: readonly string[];
  /** K. */
  readonly topicCount: number;
  /** V: the documents that hold each word. */
  readonly frequencies: Uint32Array;
  readonly modelHash: number;
}

/** V: each word's place in alphabetical order, and a hash that a model shares with its compact form alone. */
export function identify(model: ModelData): { places: Uint32Array; modelHash: number } {
  const order = alphabetical(model.vocabulary);
  const places = new Uint32Array(order.length);
  order.forEach((w, place) => (places[w] = place));
  const stride = Math.ceil(order.length / SAMPLED_WORDS);
  const { words: topics, counts } = toLevels(
    model,
    order.filter((_, place) => place % stride === 0),
  );
  const words = order.map((w) => model.vocabulary[w]);
  return {
    places,
    modelHash: hashText([model.topics, words.join(), topics.join(), counts.join()].join(';')),
  };
}

/** V: smoothed inverse document frequencies. */
export function rarities(frequencies: Uint32Array, documents: number): Float32Array {
  return Float32Array.from(frequencies, (frequency) => 1 + Math.log((1 + documents) / (1 + frequency)));
}

/** TF-IDF, where repeats count for less. */
export function wordWeight(count: number, rarity: number): number {
  return count > 1 ? (1 + Math.log(count)) * rarity : rarity;
}

/** Collects the profiles of an inference's documents, which must be added in order. */
export function createProfiler(inference: Inference, places: Uint32Array, rarity: Float32Array) {
  const { corpus, status } = inference;
  const words = new CountsBuilder(Math.min(WORDS * status.length, corpus.words.length));
  const topics = new CountsBuilder(TOPICS * status.length);

  function addWords(d: number): void {
    const entries = [];
    for (let i = corpus.offsets[d]; i < corpus.offsets[d + 1]; i++) {
      const [word, count] = [places[corpus.words[i]], Math.ceil(corpus.counts[i])];
      entries.push({ word, count, weight: wordWeight(count, rarity[word]) });
    }
    entries.sort((a, b) => b.weight - a.weight || a.word - b.word);
    for (const { word, count } of entries.slice(0, WORDS)) words.add(word, count);
  }

  return {
    add(d: number): void {
      if (status[d] === 'ok') addWords(d);
      const shares = wordShares(inference, d);
      for (const k of largest(shares, TOPICS)) topics.add(k, Math.round(TOPIC_LEVELS * Math.sqrt(shares[k])));
      words.endDocument();
      topics.endDocument();
    },
    build: (): Profiles => ({ words: words.build(), topics: topics.build() }),
  };
}
