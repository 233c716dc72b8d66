// Divides a corpus's tokens among a model's topics, one topic at a time, so that no D x V x K table is ever held.
import { sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import { indexWords } from '../../corpus/align.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { documentCount, eachDocument } from '../../corpus/counts.ts';
import type { ModelData } from '../../models/model-types.ts';

/** One topic's expected tokens, by word. */
export interface TopicTokens {
  /** V + 1: word w owns the entries from offsets[w] up to offsets[w + 1]. */
  readonly offsets: Uint32Array;
  readonly documents: Uint32Array;
  readonly counts: Float32Array;
  /** D: each document's tokens of the topic. */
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
const LEAST_PART = 0.001;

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

  /** Calls `take` with each document's expected tokens of each word, in topic k. */
  function eachCount(
    k: number,
    paced: Pacer,
    take: (d: number, w: number, count: number) => void,
  ): Promise<void> {
    const weights = topicWord.subarray(k * V, (k + 1) * V);
    return paced.each(documentCount(corpus), 64, (start, end) => {
      for (let d = start; d < end; d++) {
        if (!occurs(d, k)) continue;
        const share = docTopic[d * K + k];
        for (let i = offsets[d]; i < offsets[d + 1]; i++) {
          const w = ids[corpus.words[i]];
          if (w < 0) continue;
          const chance = backgroundWords ? weights[w] + backgroundWords[w] / ofTopics : chances[i];
          const part = (share * weights[w]) / chance;
          if (part >= LEAST_PART) take(d, w, part * counts[i]);
        }
      }
    });
  }

  async function tokensOf(k: number, paced: Pacer): Promise<TopicTokens> {
    const starts = new Uint32Array(V + 1);
    await eachCount(k, paced, (_, w) => starts[w + 1]++);
    for (let w = 0; w < V; w++) starts[w + 1] += starts[w];
    const tokens = {
      offsets: starts,
      documents: new Uint32Array(starts[V]),
      counts: new Float32Array(starts[V]),
      lengths: new Float32Array(documentCount(corpus)),
    };
    const next = starts.slice();
    await eachCount(k, paced, (d, w, count) => {
      tokens.documents[next[w]] = d;
      tokens.counts[next[w]++] = count;
      tokens.lengths[d] += count;
    });
    return tokens;
  }
  return { tokensOf, ids };
}
