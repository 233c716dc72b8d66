import { WebtopicsError } from '../../core/errors.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { documentCount } from '../../corpus/counts.ts';
import type { Results } from './results.ts';

/** The fewest digits that read back as the same f32. */
function countText(count: number): string {
  for (let digits = 6; !Number.isInteger(count); digits++) {
    const short = Number(count.toPrecision(digits));
    if (Math.fround(short) === count) return String(short);
  }
  return String(count);
}

const countsOf = ({ corpus, whole }: Results) => whole?.counts() ?? [corpus];

export async function* ldac(results: Results): AsyncGenerator<string> {
  for await (const { offsets, words, counts } of countsOf(results)) {
    for (let d = 0; d + 1 < offsets.length; d++) {
      let line = String(offsets[d + 1] - offsets[d]);
      for (let i = offsets[d]; i < offsets[d + 1]; i++) line += ` ${words[i]}:${countText(counts[i])}`;
      yield `${line}\n`;
    }
  }
}

/** Documents, words and non-zeros, then `document word count` lines that count from 1. */
async function* coordinates(results: Results, separator: string, banner = ''): AsyncGenerator<string> {
  let [documents, nonZeros, document] = [0, 0, 0];
  for await (const piece of countsOf(results)) {
    documents += documentCount(piece);
    nonZeros += piece.words.length;
  }
  yield `${banner}${[documents, results.corpus.vocabulary.length, nonZeros].join(separator)}\n`;
  for await (const { offsets, words, counts } of countsOf(results)) {
    for (let d = 0; d + 1 < offsets.length; d++) {
      const start = `${++document} `;
      let lines = '';
      for (let i = offsets[d]; i < offsets[d + 1]; i++)
        lines += `${start}${words[i] + 1} ${countText(counts[i])}\n`;
      yield lines;
    }
  }
}

export function uci(results: Results): AsyncGenerator<string> {
  return coordinates(results, '\n');
}

export function matrixMarket(results: Results): AsyncGenerator<string> {
  // gensim accepts no banner but this, even for whole counts.
  return coordinates(results, ' ', '%%MatrixMarket matrix coordinate real general\n');
}

export function* vocabularyLines({ vocabulary }: Corpus): Generator<string> {
  for (const word of vocabulary) {
    if (word.trim() === '' || /[\r\n]/.test(word)) {
      throw new WebtopicsError(
        'invalid-corpus',
        `The word ${JSON.stringify(word)} cannot be written as one line of a vocabulary. Remove or rename it.`,
      );
    }
    yield `${word}\n`;
  }
}
