import { indices } from '../../src/core/arrays.ts';
import { createRandom, drawDirichlet, drawIndex, type Random, shuffle } from '../../src/core/random.ts';
import { type Corpus, corpusFromCounts, type Metadata } from '../../src/index.ts';

export const TOPICS = 6;
const WORDS = 240;

export interface Planting {
  readonly texts: number;
  readonly length: number;
  readonly seed?: number;
  /** The topics' Dirichlet prior. The larger it is, the more words they share. */
  readonly eta?: number;
  readonly metadata: (text: number) => Metadata;
  /** The Dirichlet prior of a text's shares. */
  readonly alpha?: (row: Metadata, random: Random) => number[];
  /** A word to put in place of a token of this topic, if any. */
  readonly reword?: (topic: number, row: Metadata, random: Random) => string | undefined | false;
}

/** Texts drawn as LDA has them, but for `reword`. Topic k has the word `mark${k}` to itself. */
export function plantWording({
  texts,
  length,
  seed = 1,
  eta = 0.05,
  metadata,
  alpha,
  reword,
}: Planting): Corpus {
  const random = createRandom(seed, 'wording');
  const topics = indices(TOPICS).map(() => drawDirichlet(random, Array<number>(WORDS).fill(eta)));
  const rows = indices(texts).map(metadata);
  const tokens = rows.flatMap((row) => {
    const shares = drawDirichlet(random, alpha?.(row, random) ?? Array<number>(TOPICS).fill(0.15));
    return indices(length).map(() => {
      const k = drawIndex(random, shares);
      return reword?.(k, row, random) || (random() < 0.05 ? `mark${k}` : `w${drawIndex(random, topics[k])}`);
    });
  });
  const vocabulary = [...new Set(tokens)];
  const ids = new Map(vocabulary.map((word, w) => [word, w]));
  return corpusFromCounts({
    offsets: indices(texts + 1).map((d) => d * length),
    words: tokens.map((word) => ids.get(word)!),
    counts: tokens.map(() => 1),
    vocabulary,
    metadata: rows,
  });
}

export const PERIOD_WORDS: Readonly<Record<number, readonly string[]>> = {
  1990: ['telex', 'fax'],
  2000: ['email', 'modem'],
  2010: ['app', 'cloud'],
};

/** Three years, in each of which topic 0 gives a tenth of its tokens to that year's two words. */
export const CHANGING: Pick<Planting, 'metadata' | 'reword'> = {
  metadata: (t) => ({ year: 1990 + 10 * (t % 3) }),
  reword: (k, { year }, random) =>
    k === 0 && random() < 0.1 && PERIOD_WORDS[Number(year)][Number(random() < 0.5)],
};

export function shuffleMetadata(corpus: Corpus, seed: number): Corpus {
  return { ...corpus, metadata: shuffle(createRandom(seed, 'metadata'), [...corpus.metadata!]) };
}
