import { sampleCorpus } from '../../src/index.ts';

export function planted(options = {}) {
  return sampleCorpus({
    topics: 5,
    documents: 300,
    vocabulary: 200,
    length: 60,
    alpha: 0.1,
    eta: 0.05,
    seed: 3,
    ...options,
  });
}

export const rowOf = (table, width, r) => table.subarray(r * width, (r + 1) * width);
export const total = (values) => values.reduce((a, b) => a + b, 0);
export const variation = (a, b) => total(a.map((value, i) => Math.abs(value - b[i]))) / 2;

/** For each row of `wanted`, the total variation to the nearest of the model's topics. */
export function topicErrors(model, wanted) {
  const V = model.vocabulary.length;
  const rows = (table) => Array.from({ length: table.length / V }, (_, k) => rowOf(table, V, k));
  return rows(wanted).map((topic) =>
    Math.min(...rows(model.topicWord).map((found) => variation(topic, found))),
  );
}

/** Calls `visit(d, w, count)` for every non-zero. */
export function eachCount({ offsets, words, counts }, visit) {
  for (let d = 0; d + 1 < offsets.length; d++)
    for (let i = offsets[d]; i < offsets[d + 1]; i++) visit(d, words[i], counts[i]);
}

/** Documents start..end of a corpus, as lists of words. */
export function tokensOf(corpus, start = 0, end = corpus.ids.length) {
  const documents = corpus.ids.map(() => []);
  eachCount(corpus, (d, w, count) => documents[d].push(...Array(count).fill(corpus.vocabulary[w])));
  return documents.slice(start, end);
}

/** Short texts, nearly all of one topic. */
export const plantedShort = (options = {}) =>
  planted({ documents: 1500, length: 6, alpha: 1e-4, ...options });
