import { createRandom, shuffle } from '../../src/core/random.ts';
import { corpusFromCounts } from '../../src/corpus/from-counts.ts';

/** A model whose topics rank the given words in order, over a vocabulary in an order of its own. */
export function modelOfWords(lists: string[][]) {
  const vocabulary = [...new Set(lists.flat())].toSorted().toReversed();
  const rows = lists.map((list) =>
    vocabulary.map((word) => (list.includes(word) ? 1 / (list.indexOf(word) + 1) : 0)),
  );
  return { topics: lists.length, vocabulary, topicWord: Float32Array.from(rows.flat()) };
}

/** A model with these K x V counts and no prior. */
export function modelOfCounts(rows: number[][]) {
  const totals = rows.map((row) => row.reduce((a, b) => a + b));
  return {
    topics: rows.length,
    vocabulary: rows[0].map((_, w) => `w${w}`),
    topicWord: Float32Array.from(rows.flatMap((row, k) => row.map((count) => count / totals[k]))),
    wordCounts: Float32Array.from(rows[0].flatMap((_, w) => rows.map((row) => row[w]))),
  };
}

/** Documents with these D x K shares. */
export function sharesOf(rows: number[][], lengths = rows.map(() => 100)) {
  return {
    topics: rows[0].length,
    docTopic: Float32Array.from(rows.flat()),
    documentLengths: Float32Array.from(lengths),
  };
}

/** The same tokens and document lengths, with the tokens dealt out at random. */
export function shuffleAcrossDocuments(corpus) {
  const [offsets, words] = [[0], []];
  corpus.ids.forEach((_, d) => {
    for (let i = corpus.offsets[d]; i < corpus.offsets[d + 1]; i++) {
      words.push(...Array(corpus.counts[i]).fill(corpus.words[i]));
    }
    offsets.push(words.length);
  });
  shuffle(createRandom(1, 'shuffle'), words);
  return corpusFromCounts({ offsets, words, counts: words.map(() => 1), vocabulary: corpus.vocabulary });
}
