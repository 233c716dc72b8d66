import { WebtopicsError } from '../../core/errors.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { documentCount } from '../../corpus/counts.ts';

/** The fewest digits that read back as the same f32. */
function countText(count: number): string {
  for (let digits = 6; !Number.isInteger(count); digits++) {
    const short = Number(count.toPrecision(digits));
    if (Math.fround(short) === count) return String(short);
  }
  return String(count);
}

export function* ldac({ offsets, words, counts }: Corpus): Generator<string> {
  for (let d = 0; d + 1 < offsets.length; d++) {
    let line = String(offsets[d + 1] - offsets[d]);
    for (let i = offsets[d]; i < offsets[d + 1]; i++) line += ` ${words[i]}:${countText(counts[i])}`;
    yield `${line}\n`;
  }
}

/** Documents, words and non-zeros, then `document word count` lines that count from 1. */
function* coordinates(corpus: Corpus, separator: string): Generator<string> {
  const { offsets, words, counts, vocabulary } = corpus;
  yield `${[documentCount(corpus), vocabulary.length, words.length].join(separator)}\n`;
  for (let d = 0; d + 1 < offsets.length; d++) {
    let lines = '';
    for (let i = offsets[d]; i < offsets[d + 1]; i++)
      lines += `${d + 1} ${words[i] + 1} ${countText(counts[i])}\n`;
    yield lines;
  }
}

export function uci(corpus: Corpus): Generator<string> {
  return coordinates(corpus, '\n');
}

export function* matrixMarket(corpus: Corpus): Generator<string> {
  // gensim accepts no banner but this, even for whole counts.
  yield '%%MatrixMarket matrix coordinate real general\n';
  yield* coordinates(corpus, ' ');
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
