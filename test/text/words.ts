import { buildCorpus } from '../../src/text/index.ts';

/** Each document's sentences, each as its kept words. */
export function sentencesOf({ sequence, vocabulary }) {
  const { tokens, sentenceOffsets, documentOffsets } = sequence;
  const sentence = (s) =>
    Array.from(tokens.subarray(sentenceOffsets[s], sentenceOffsets[s + 1]), (w) => vocabulary[w]);
  return Array.from(documentOffsets.subarray(1), (end, d) =>
    Array.from({ length: end - documentOffsets[d] }, (_, s) => sentence(documentOffsets[d] + s)),
  );
}

/** Each document's kept words in order, parted by |. */
export function rowsOf(corpus) {
  return sentencesOf(corpus).map((sentences) => sentences.flat().join('|'));
}

export async function rows(texts, options) {
  return rowsOf(await buildCorpus(texts, options));
}

export async function words(text, options) {
  return (await rows([text], options))[0];
}

export function countsOf({ offsets, words: ids, counts }) {
  return { offsets, words: ids, counts };
}

/** A distinct word of letters for each number. */
export function wordFor(number) {
  return `q${String(number).replace(/\d/g, (digit) => 'bcdfghjklm'[digit])}`;
}
