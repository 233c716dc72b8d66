import type { Pacer } from '../../../core/pacer.ts';

/** Topics on the host, without the small entries of their table: a few topics for each word. */
export interface TopicSet {
  /** Each topic's tokens, in the entries that are kept. */
  readonly sizes: Float64Array;
  /** V + 1: word w owns the entries from offsets[w] up to offsets[w + 1]. */
  readonly offsets: Uint32Array;
  /** Each entry's topic and count. */
  readonly topics: readonly number[];
  readonly counts: readonly number[];
}

/** A topic with less than this share of a word's tokens loses the word. */
const LEAST_SHARE = 0.01;

export type AddEntry = (topic: number, count: number) => void;

/** `listEntries` is called for each word in turn, and adds its entries. */
export async function buildTopicSet(
  topicCount: number,
  wordCount: number,
  pacer: Pacer,
  listEntries: (word: number, add: AddEntry) => void,
): Promise<TopicSet> {
  const sizes = new Float64Array(topicCount);
  const offsets = new Uint32Array(wordCount + 1);
  const [topics, counts]: number[][] = [[], []];
  const add: AddEntry = (topic, count) => {
    topics.push(topic);
    counts.push(count);
    sizes[topic] += count;
  };
  await pacer.each(wordCount, 256, (start, end) => {
    for (let w = start; w < end; w++) {
      listEntries(w, add);
      offsets[w + 1] = topics.length;
    }
  });
  return { sizes, offsets, topics, counts };
}

export function wordCountOf({ offsets }: TopicSet): number {
  return offsets.length - 1;
}

export function eachEntry({ offsets, topics, counts }: TopicSet, word: number, visit: AddEntry): void {
  for (let i = offsets[word]; i < offsets[word + 1]; i++) visit(topics[i], counts[i]);
}

/** From a V x K table of counts. */
export function toTopicSet(table: Float32Array, K: number, pacer: Pacer): Promise<TopicSet> {
  return buildTopicSet(K, table.length / K, pacer, (w, add) => {
    let tokens = 0;
    for (let k = 0; k < K; k++) tokens += table[w * K + k];
    const least = LEAST_SHARE * tokens;
    for (let k = 0; k < K; k++) if (table[w * K + k] > least) add(k, table[w * K + k]);
  });
}

/** All the topics of several sets of one size, one set after another. */
export function sideBySide(sets: readonly TopicSet[], pacer: Pacer): Promise<TopicSet> {
  const K = sets[0].sizes.length;
  return buildTopicSet(K * sets.length, wordCountOf(sets[0]), pacer, (w, add) => {
    for (const [s, set] of sets.entries()) eachEntry(set, w, (k, count) => add(s * K + k, count));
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
  return buildTopicSet(topicCount, wordCountOf(set), pacer, (w, add) => {
    eachEntry(set, w, (k, count) => (row[places[k]] += count));
    eachEntry(set, w, (k) => {
      if (row[places[k]] > 0) add(places[k], row[places[k]]);
      row[places[k]] = 0;
    });
  });
}
