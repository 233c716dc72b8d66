import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Pacer } from '../../src/core/pacer.ts';
import { createRandom } from '../../src/core/random.ts';
import { documentLengths } from '../../src/corpus/counts.ts';
import { countSentences, splitSentences } from '../../src/corpus/sentences.ts';
import { splitTokens } from '../../src/corpus/split.ts';
import { corpusFromCounts, corpusFromSentences, corpusFromTokens } from '../../src/index.ts';
import { alignToModel } from '../../src/text/index.ts';
import { tokensOf } from '../support/planted.ts';

const GOOD = { offsets: [0, 2, 2, 3], words: [0, 1, 1], counts: [1, 2.5, 3], vocabulary: ['a', 'b'] };

test('corpusFromCounts sorts words, adds repeats and drops zeros', () => {
  const corpus = corpusFromCounts({
    offsets: [0, 4, 4],
    words: [2, 0, 2, 1],
    counts: [1, 2, 3, 0],
    vocabulary: ['a', 'b', 'c'],
  });
  expect([corpus.offsets, corpus.words, corpus.counts, corpus.ids].map((array) => [...array])).toEqual([
    [0, 2, 2],
    [0, 2],
    [2, 4],
    ['1', '2'],
  ]);
});

test.each([
  [{ counts: [1, -1, 3] }, /Document 0 has the count -1/],
  [{ counts: [1, 1, NaN] }, /Document 2 has the count NaN/],
  [{ counts: [1, 1, Infinity] }, /count Infinity/],
  [{ counts: [1, 1] }, /3 word ids but 2 counts/],
  [{ words: [0, 2, 1] }, /word id 2, but the vocabulary's ids are 0 to 1/],
  [{ words: [0, -1, 1] }, /word id -1/],
  [{ words: [0, 0.5, 1] }, /word id 0.5/],
  [{ offsets: [0, 3, 2, 3] }, /never fall/],
  [{ offsets: [0, 2] }, /from 0 to 3/],
  [{ vocabulary: ['a', 'a'] }, /"a" twice/],
  [{ vocabulary: undefined }, /no "vocabulary"/],
  [{ ids: ['x'] }, /1 entries for 3 documents/],
])('corpusFromCounts refuses %o', (change, message) => {
  expect(() => corpusFromCounts({ ...GOOD, ...change })).toThrow(message);
});

test('alignToModel matches words by spelling and counts the rest', async () => {
  const { corpus, unknownTokens } = await alignToModel(
    corpusFromSentences([
      [
        ['a', 'x'],
        ['b', 'a'],
      ],
      [['x']],
    ]),
    { vocabulary: ['b', 'a'] },
  );
  expect(tokensOf(corpus)).toEqual([['b', 'a', 'a'], []]);
  expect([[...unknownTokens], [...corpus.sequence.tokens], [...corpus.sequence.sentenceOffsets]]).toEqual([
    [1, 1],
    [1, 0, 1],
    [0, 1, 3, 3],
  ]);
});

test('splits by document and by sentence hide the same tokens, and lose none', async () => {
  const documents = fc.array(
    fc.array(fc.array(fc.constantFrom(...'abcde'.split('')), { minLength: 1 }), { minLength: 1 }),
    { minLength: 1 },
  );
  const property = fc.asyncProperty(documents, async (lists) => {
    const [corpus, random, pacer] = [corpusFromSentences(lists), createRandom(1, 'test'), new Pacer()];
    const words = (counts) =>
      tokensOf({ ...corpus, ...counts, ids: Array(counts.offsets.length - 1).fill('') });
    const both = ({ kept, hidden }) => words(kept).map((list, r) => list.concat(words(hidden)[r]).toSorted());
    const split = await splitTokens(corpus, 0.5, random, pacer);
    const bySentence = await splitSentences(corpus.sequence, split, 5, random, pacer);

    expect(documentLengths(split.hidden)).toEqual(
      documentLengths(corpus).map((length) => Math.floor(length / 2)),
    );
    expect(both(split)).toEqual(lists.map((sentences) => sentences.flat().toSorted()));
    expect(both(bySentence)).toEqual(lists.flat().map((sentence) => sentence.toSorted()));
    expect(words(bySentence.hidden).flat().toSorted()).toEqual(words(split.hidden).flat().toSorted());
    expect(documentLengths(await countSentences(corpus.sequence, pacer))).toEqual(
      documentLengths(corpusFromTokens(lists.flat())),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
