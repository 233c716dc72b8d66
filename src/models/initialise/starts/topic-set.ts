import { sum } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';

/** Topics on the host, without the small entries of their table: a few topics for each word. */
export interface TopicSet {
  /** Each topic's tokens, in the entries that are kept. */
  readonly sizes: Float64Array;
  /** V + 1: word w owns the entries from offsets[w] up to offsets[w + 1]. */
  readonly offsets: Uint32Array;
  /** Each entry's topic and count. */
  readonly topics: Uint16Array;
  readonly counts: Float32Array;
}

/** A topic with less than this share of a word's tokens loses the word. */
const LEAST_SHARE = 0.02;

type AddEntry = (topic: number, count: number) => void;

/** `listEntries` is called for each word in turn, and adds its entries: at most `capacity` in all. */
export async function buildTopicSet(
  { topicCount, wordCount, capacity }: { topicCount: number; wordCount: number; capacity: number },
  pacer: Pacer,
  listEntries: (word: number, add: AddEntry) => void,
): Promise<TopicSet> {
  const sizes = new Float64Array(topicCount);
  const offsets = new Uint32Array(wordCount + 1);
  const topics = new Uint16Array(capacity);
  const counts = new Float32Array(capacity);
  let length = 0;
  const add: AddEntry = (topic, count) => {
    topics[length] = topic;
    counts[length++] = count;
    sizes[topic] += count;
  };
  await pacer.each(wordCount, 256, (start, end) => {
    for (let w = start; w < end; w++) {
      listEntries(w, add);
      offsets[w + 1] = length;
    }
  });
  return { sizes, offsets, topics: topics.slice(0, length), counts: counts.slice(0, length) };
}

export function wordCountOf({ offsets }: TopicSet): number {
  return offsets.length - 1;
}

export function eachEntry({ offsets, topics, counts }: TopicSet, word: number, visit: AddEntry): void {
  for (let i = offsets[word]; i < offsets[word + 1]; i++) visit(topics[i], counts[i]);
}

/** From a V x K table of counts. */
export function toTopicSet(table: Float32Array, K: number, pacer: Pacer): Promise<TopicSet> {
  const wordCount = table.length / K;
  const capacity = wordCount * Math.min(K, Math.ceil(1 / LEAST_SHARE));
  return buildTopicSet({ topicCount: K, wordCount, capacity }, pacer, (w, add) => {
    let tokens = 0;
    for (let k = 0; k < K; k++) tokens += table[w * K + k];
    const least = LEAST_SHARE * tokens;
    for (let k = 0; k < K; k++) if (table[w * K + k] > least) add(k, table[w * K + k]);
  });
}

/** All the topics of several sets of one size, one set after another. */
export function sideBySide(sets: readonly TopicSet[], pacer: Pacer): Promise<TopicSet> {
  const K = sets[0].sizes.length;
  const capacity = sum(sets.map(({ counts }) => counts.length));
  const size = { topicCount: K * sets.length, wordCount: wordCountOf(sets[0]), capacity };
  return buildTopicSet(size, pacer, (w, add) => {
    for (let s = 0; s < sets.length; s++) {
      const { offsets, topics, counts } = sets[s];
      for (let i = offsets[w]; i < offsets[w + 1]; i++) add(s * K + topics[i], counts[i]);
    }
  });
}

/** Topic k becomes topic places[k], of `topicCount`. Topics with one place are added together. */
export function regroup(
  set: TopicSet,
  places: readonly number[],
  topicCount: number,
  pacer: Pacer,
): Promise<TopicSet> {
  const row = new Float64Array(topicCount);
  const { offsets, topics, counts } = set;
  return buildTopicSet(
    { topicCount, wordCount: wordCountOf(set), capacity: counts.length },
    pacer,
    (w, add) => {
      for (let i = offsets[w]; i < offsets[w + 1]; i++) row[places[topics[i]]] += counts[i];
      for (let i = offsets[w]; i < offsets[w + 1]; i++) {
        const place = places[topics[i]];
        if (row[place] > 0) add(place, row[place]);
        row[place] = 0;
      }
    },
  );
}
