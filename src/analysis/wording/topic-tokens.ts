// Divides a corpus's tokens among a model's topics, one topic at a time, so that memory stays near the corpus's own.
import { sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import { indexWords } from '../../corpus/align.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { documentCount, eachDocument } from '../../corpus/counts.ts';
import type { ModelData } from '../../models/model-types.ts';

/** One topic's expected tokens, by word. Its documents are numbered among themselves, so that their tables stay in the cache. */
export interface TopicTokens {
  /** M: the corpus's documents that have the topic. */
  readonly present: Uint32Array;
  /** V + 1: word w owns the entries from offsets[w] up to offsets[w + 1]. */
  readonly offsets: Uint32Array;
  readonly documents: Uint32Array;
  readonly counts: Float32Array;
  /** M: each document's tokens of the topic. */
  readonly lengths: Float32Array;
}

export interface DividedTokens {
  readonly tokensOf: (topic: number, pacer: Pacer) => Promise<TopicTokens>;
  /** The model's id for each of the corpus's words, or -1. */
  readonly ids: Int32Array;
}

/** A topic with fewer of a document's tokens than this is absent from it. */
const LEAST_TOKENS = 0.05;
/** A topic's part of a token under this is rounded to none. */
const LEAST_PART = 0.01;
/** Topics are kept for the next column until they hold this many numbers. */
const KEPT_NUMBERS = 12e6;

/** One topic's entries in the order of the documents. */
interface Scratch {
  /** Their words and their expected counts. */
  readonly entries: Uint32Array;
  readonly expected: Float32Array;
  /** V + 1: word w's number of entries, at w + 1. */
  readonly starts: Uint32Array;
}

/** Document d has the entries from ends[d] up to ends[d + 1]. */
async function sortByWord(
  { entries, expected, starts }: Scratch,
  ends: Uint32Array,
  pacer: Pacer,
): Promise<Omit<TopicTokens, 'present'>> {
  const D = ends.length - 1;
  for (let w = 1; w < starts.length; w++) starts[w] += starts[w - 1];
  const next = starts.slice();
  const documents = new Uint32Array(ends[D]);
  const counts = new Float32Array(ends[D]);
  const lengths = new Float32Array(D);
  await pacer.each(D, 64, (start, end) => {
    for (let d = start; d < end; d++) {
      let length = 0;
      for (let i = ends[d]; i < ends[d + 1]; i++) {
        const place = next[entries[i]]++;
        documents[place] = d;
        length += counts[place] = expected[i];
      }
      lengths[d] = length;
    }
  });
  return { offsets: starts, documents, counts, lengths };
}

/** `model.docTopic` must have the corpus's rows. Words are matched by spelling. */
export async function divideTokens(model: ModelData, corpus: Corpus, pacer: Pacer): Promise<DividedTokens> {
  const { topics: K, topicWord, docTopic, documentLengths, alpha, backgroundWords } = model;
  const { offsets, counts } = corpus;
  const V = model.vocabulary.length;
  const index = indexWords(model.vocabulary);
  const ids = Int32Array.from(corpus.vocabulary, (word) => index.get(word) ?? -1);
  const alphaTotal = sum(alpha);
  const ofTopics = 1 - (backgroundWords ? sum(backgroundWords) : 0);
  const occurs = (d: number, k: number) =>
    docTopic[d * K + k] * (documentLengths[d] + alphaTotal) - alpha[k] >= LEAST_TOKENS;

  // P(word | document), for each non-zero. Where a text has one topic, that topic competes only with the background.
  const chances = new Float32Array(backgroundWords ? 0 : counts.length);
  if (!backgroundWords) {
    await eachDocument(corpus, pacer, (d) => {
      for (let k = 0; k < K; k++) {
        if (!occurs(d, k)) continue;
        const share = docTopic[d * K + k];
        for (let i = offsets[d]; i < offsets[d + 1]; i++) {
          const w = ids[corpus.words[i]];
          if (w >= 0) chances[i] += share * topicWord[k * V + w];
        }
      }
    });
  }

  /** Writes topic k's expected count of each of document d's non-zeros that has any, and returns the new end. */
  function takeDocument(k: number, d: number, { entries, expected, starts }: Scratch, from: number): number {
    const { words, counts: given } = corpus;
    const share = docTopic[d * K + k];
    const first = k * V;
    let end = from;
    for (let i = offsets[d], last = offsets[d + 1]; i < last; i++) {
      const w = ids[words[i]];
      if (w < 0) continue;
      const weight = topicWord[first + w];
      const chance = backgroundWords ? weight + backgroundWords[w] / ofTopics : chances[i];
      if (!(share * weight > LEAST_PART * chance)) continue;
      entries[end] = w;
      expected[end++] = (share * weight * given[i]) / chance;
      starts[w + 1]++;
    }
    return end;
  }

  async function gather(k: number, paced: Pacer): Promise<TopicTokens> {
    const D = documentCount(corpus);
    let most = 0;
    const found: number[] = [];
    await paced.each(D, 4096, (start, end) => {
      for (let d = start; d < end; d++) if (occurs(d, k)) found.push(d);
    });
    const present = Uint32Array.from(found);
    for (const d of present) most += offsets[d + 1] - offsets[d];
    const scratch = {
      entries: new Uint32Array(most),
      expected: new Float32Array(most),
      starts: new Uint32Array(V + 1),
    };
    const ends = new Uint32Array(present.length + 1);
    await paced.each(present.length, 64, (start, end) => {
      for (let m = start; m < end; m++) ends[m + 1] = takeDocument(k, present[m], scratch, ends[m]);
    });
    return { present, ...(await sortByWord(scratch, ends, paced)) };
  }

  const kept = new Map<number, TopicTokens>();
  let room = KEPT_NUMBERS;
  async function tokensOf(k: number, paced: Pacer): Promise<TopicTokens> {
    if (kept.has(k)) return kept.get(k)!;
    const tokens = await gather(k, paced);
    room -= 2 * (tokens.counts.length + tokens.present.length) + V;
    if (room >= 0) kept.set(k, tokens);
    return tokens;
  }
  return { tokensOf, ids };
}
