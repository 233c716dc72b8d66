import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { countInWindows, pairAt } from '../../src/analysis/cooccurrence.ts';
import { coherence, describeTopics } from '../../src/analysis/index.ts';
import { Pacer } from '../../src/core/pacer.ts';
import { corpusFromSentences, corpusFromTokens } from '../../src/text/index.ts';
import gensim from './gensim.json';
import { modelOfCounts, modelOfWords } from './models.ts';

const split = (texts) => texts.map((text) => text.split(' ').filter(Boolean));
const ordered = (texts) => corpusFromSentences(texts.map((text) => [text.slice(0, 3), text.slice(3)]));

describe('coherence', () => {
  // bench/coherence.ts --fixture writes gensim's scores.
  test.each(gensim.scores)(
    'agrees with gensim on $measure, window $window',
    async ({ measure, window, byTopic }) => {
      const [model, corpus] = [modelOfWords(split(gensim.topics)), ordered(split(gensim.texts))];
      const ours = await coherence(model, corpus, { measure, window, epsilon: 1e-12 });
      expect(ours.byTopic).toEqual(byTopic.map((value) => expect.closeTo(value, 8)));
    },
  );

  const counts = corpusFromTokens(split(['a b b e', 'a b e', 'a c e', 'd e']));

  test('is by default NPMI over whole documents, from -1 for strangers to 1 for inseparable words', async () => {
    const result = await coherence(modelOfWords(split(['a b', 'b d', 'a e'])), counts, { words: 2 });
    const first = Math.log(4 / 3) / Math.log(2);
    expect(result).toMatchObject({
      byTopic: [expect.closeTo(first, 12), -1, 0],
      measure: 'npmi',
      window: 'document',
    });
    expect(result.mean).toBeCloseTo((first - 1) / 3, 12);
    expect((await coherence(modelOfWords([['a', 'b']]), corpusFromTokens([['a', 'b']]))).mean).toBe(1);
  });

  test.each([
    ['npmi', -1],
    ['umass', Math.log(1e-12)],
    ['cv', 0],
  ])('gives absent words the lowest %s', async (measure, lowest) => {
    const { byTopic, absentWords } = await coherence(modelOfWords(split(['x y', 'a x', 'a b'])), counts, {
      measure,
      words: 2,
    });
    expect(byTopic[0]).toBe(lowest);
    expect(byTopic[1]).toBeLessThan(byTopic[2]);
    expect(absentWords).toEqual(['x', 'y']);
  });

  test('slides a window for C_v only where tokens have an order', async () => {
    const model = modelOfWords([['a', 'b']]);
    expect((await coherence(model, ordered(split(['a b'])), { measure: 'cv' })).window).toBe(110);
    expect((await coherence(model, counts, { measure: 'cv' })).window).toBe('document');
    await expect(coherence(model, counts, { window: 10 })).rejects.toThrow(/order of tokens/);
  });

  test('counts windows as cutting out each of them would', async () => {
    const texts = fc.array(fc.array(fc.constantFrom('a', 'b', 'c', 'd'), { maxLength: 20 }), {
      maxLength: 5,
    });
    const property = fc.asyncProperty(texts, fc.integer({ min: 2, max: 8 }), async (some, width) => {
      const all = [['a', 'b', 'c', 'd'], ...some];
      const [corpus, words] = [ordered(all), ['a', 'b', 'c', 'c', 'a', 'z']];
      const lists = Int32Array.from(words, (word) => corpus.vocabulary.indexOf(word));
      const { windows, joint } = await countInWindows(
        corpus,
        corpus.sequence,
        { lists, N: 3, width },
        new Pacer(),
      );
      const cut = all.flatMap((text) =>
        Array.from({ length: Math.max(text.length - width, 0) + 1 }, (_, i) => text.slice(i, i + width)),
      );
      expect(windows).toBe(cut.length);
      for (let i = 0; i < 18; i++) {
        const [k, a, b] = [Math.floor(i / 9), Math.floor(i / 3) % 3, i % 3];
        const both = cut.filter(
          (window) => window.includes(words[3 * k + a]) && window.includes(words[3 * k + b]),
        );
        expect(joint[pairAt(k, 3, a, b)]).toBe(both.length);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test.each([{ measure: 'c_v' }, { words: 1 }, { window: 0 }, { measure: 'umass', epsilon: 0 }, { topN: 5 }])(
    'refuses %o',
    async (options) => {
      await expect(coherence(modelOfWords([['a', 'b']]), counts, options)).rejects.toMatchObject({
        code: 'invalid-option',
      });
    },
  );
});

test('describeTopics tells a distinct topic from background', async () => {
  const [left, right, background] = await describeTopics(
    modelOfCounts([
      [30, 0],
      [0, 30],
      [20, 20],
    ]),
  );
  expect([left.size, background.size]).toEqual([0.3, 0.4]);
  expect(right.exclusivity).toBeCloseTo(2 / 3, 6);
  expect(background.exclusivity).toBeCloseTo(1 / 3, 6);
  expect(left.corpusDistance).toBeCloseTo(1.5 - 0.75 * Math.log2(3), 6);
  expect(background.corpusDistance).toBe(0);
});
