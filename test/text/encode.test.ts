import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  buildCorpus,
  checkTextSettings,
  createEncoder,
  encodeTexts,
  locateTokens,
} from '../../src/text/index.ts';
import { countsOf, rowsOf } from './words.ts';

const stored = ({ vocabulary, text }) => ({
  vocabulary,
  text: checkTextSettings(JSON.parse(JSON.stringify(text))),
});

const pieces = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.constantFrom(
      ...'tax taxes cuts Bank of the war die der und ist nicht Straße café 42'
        .split(' ')
        .map((word) => `${word} `),
    ),
  },
  {
    weight: 3,
    arbitrary: fc.constantFrom(
      '酒店的',
      '電腦',
      '电脑',
      'ゲームをする',
      'อาหาร',
      '학교에서',
      '. ',
      '\n\n',
      "'",
      '@',
      'a.com',
      '\u0301',
      '\ud83d',
    ),
  },
  { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 4 }) },
);
const corpora = fc.array(
  fc.array(pieces, { maxLength: 60, size: 'max' }).map((parts) => parts.join('')),
  { maxLength: 14 },
);
const settings = fc.record(
  {
    stem: fc.boolean(),
    phrases: fc.boolean(),
    passages: fc.integer({ min: 1, max: 20 }),
    joinPhrases: fc.constant(['tax cuts', 'bank of']),
    stopWords: fc.constant(['taxes', 'the war']),
    userWords: fc.constant(['酒店的']),
    tokenizer: fc.constant((text) => text.split(' ')),
  },
  { requiredKeys: [] },
);

test('any text is accounted for, and encodes as it was built, in any batch', async () => {
  const property = fc.asyncProperty(corpora, settings, async (random, options) => {
    const texts = [...random, 'anchor'];
    const corpus = await buildCorpus(texts, { ...options, keepWords: ['anchor'] });
    const { tokens, keptTokens, joinedTokens, removed } = corpus.summary;
    expect(removed.reduce((total, step) => total + step.tokens, keptTokens + joinedTokens)).toBe(tokens);
    expect(new Set(corpus.vocabulary).size).toBe(corpus.vocabulary.length);

    const encode = createEncoder(stored(corpus), options);
    const again = (await encode(texts, { passages: true })).corpus;
    expect(countsOf(again)).toEqual(countsOf(corpus));
    expect(again.sequence).toEqual(corpus.sequence);

    const together = rowsOf((await encode(texts)).corpus);
    expect(together).toHaveLength(texts.length);
    for (const [d, text] of texts.entries()) {
      const located = await encode.locate(text);
      const kept = located.filter(({ word }) => word >= 0).map(({ word }) => corpus.vocabulary[word]);
      expect(kept.join('|')).toBe(together[d]);
      const edges = [0, ...located.flatMap(({ start, end }) => [start, end]), text.length];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('new inflections are known, and only new words count as unknown', async () => {
  const model = stored(await buildCorpus(['taxes and farms'], { stem: true, stopWords: ['congress'] }));
  const { corpus, unknownTokens } = await encodeTexts(['The 2 TAXED zebras of Congress graze', ''], model);
  expect(rowsOf(corpus)).toEqual(['taxes', '']);
  expect([...unknownTokens]).toEqual([2, 0]);
});

test('tokens are located in the text as it was given', async () => {
  const model = await buildCorpus(['café in New York', 'このゲーム'], { joinPhrases: ['new york'] });
  const text = '😀 CAFE\u0301 in New\nYork, 12 zebras ｹﾞｰﾑ';
  const located = await locateTokens(text, model);
  expect(
    located.map(({ start, end, word, reason }) => [text.slice(start, end), reason ?? model.vocabulary[word]]),
  ).toEqual([
    ['😀', 'emoji'],
    ['CAFE\u0301', 'café'],
    ['in', 'stop-word'],
    ['New\nYork', 'new york'],
    ['12', 'number'],
    ['zebras', 'unknown'],
    ['ｹﾞｰﾑ', 'ゲーム'],
  ]);
});

test('a model without text settings finds all its words', async () => {
  const vocabulary = ['Paris', 'the', '1984', 'new_york', 'apple', 'Apple', '机器学习', "bush's"];
  const text = "The Apple of PARIS, New York and 1984 or 7 zebras 机器学习 Bush's";
  const { corpus, unknownTokens } = await encodeTexts([text], { vocabulary });
  expect(rowsOf(corpus)).toEqual(["the|apple|Paris|new_york|1984|机器学习|bush's"]);
  expect([...unknownTokens]).toEqual([1]);
});

test("a user's tokeniser must be given again once its settings were stored", async () => {
  const tokenizer = (text) => text.split('/');
  const own = stored(await buildCorpus(['A b/c'], { tokenizer }));
  const fresh = await buildCorpus(['A b/c'], { tokenizer });
  expect(rowsOf((await encodeTexts(['A b'], fresh)).corpus)).toEqual(['A b']);
  await expect(encodeTexts(['c'], own)).rejects.toThrow(/your own tokeniser/);
  expect(rowsOf((await encodeTexts(['c/A b'], own, { tokenizer })).corpus)).toEqual(['c|A b']);
  await expect(encodeTexts(['c'], await buildCorpus(['apple']), { tokenizer })).rejects.toThrow(/built-in/);
});

describe('checkTextSettings', () => {
  test.each([
    { languages: ['not a code'] },
    { stopLists: { en: [1] } },
    { phrases: [{ shown: 'a' }] },
    { stemmers: ['zz'] },
    { minLength: 0 },
    { passageWords: null },
    { ownTokenizer: undefined },
    { lemmas: true },
  ])('refuses %j', async (change) => {
    const { text } = await buildCorpus(['apple']);
    expect(() => checkTextSettings({ ...text, ...change })).toThrow(
      expect.objectContaining({ code: 'invalid-model' }),
    );
  });
});
