import { indices } from '../../core/arrays.ts';
import { createRandom } from '../../core/random.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { CountsBuilder } from '../../corpus/counts.ts';
import { corpusFromCounts } from '../../corpus/from-counts.ts';

export interface CorpusShape {
  /** D: the distinct words of each document, at most `words`. */
  readonly lengths: readonly number[];
  /** V. */
  readonly words: number;
  /** Whether counts are weights on both sides of 1, instead of whole numbers. */
  readonly fractional?: boolean;
}

/** Random counts of exactly this shape. Word 0 is in every document that has a word; high words are rare. */
export function awkwardCorpus({ lengths, words, fractional }: CorpusShape): Corpus {
  const random = createRandom(1, 'awkward corpus');
  const builder = new CountsBuilder(lengths.reduce((a, b) => a + b, 0));
  for (const length of lengths) {
    const chosen = new Set(length > 0 ? [0] : []);
    while (chosen.size < length) chosen.add(Math.floor(words * random() ** 3));
    for (const word of chosen) {
      const whole = length === 1 ? 1 : Math.ceil(1 / (0.05 + random()) - 0.9);
      builder.add(word, fractional ? whole * (0.02 + 2 * random()) : whole);
    }
    builder.endDocument();
  }
  return corpusFromCounts({ ...builder.build(), vocabulary: indices(words).map((w) => `w${w}`) });
}
