import { describe, expect, test } from 'vitest';
import { buildCorpus, documentTopics, fit, tagText, tagTexts } from '../../src/index.ts';
import { textsIn, THEMES } from '../package/app/texts.js';

const corpus = await buildCorpus([...textsIn('en'), '']);
const model = await fit(corpus, { topics: 2 });
const named = { ...model, names: ['Baking', 'Space'] };
const MIXED = 'Bread, flour and butter under the moon and a comet.';
const namesOf = async (...given) => (await tagText(...given)).map(({ name }) => name);

describe('tags', () => {
  test('are the named topics, largest first, with their shares of the words', async () => {
    expect(await tagText(named, MIXED)).toEqual([
      { name: 'Baking', share: expect.closeTo(0.6, 2), topics: [0] },
      { name: 'Space', share: expect.closeTo(0.4, 2), topics: [1] },
    ]);
    expect(await namesOf(named, MIXED, { count: 1 })).toEqual(['Baking']);
    expect(await namesOf(named, MIXED, { minShare: 0.5 })).toEqual(['Baking']);
  });

  test('are none on thin evidence, for every kind of model', async () => {
    const thin = ['', 'and the', 'Bread', 'Guten Morgen', 'Bread butter zebra quartz violin harbour tulip'];
    for (const kind of ['lda', 'mixture', 'plsa', 'ratm']) {
      const each = { ...(await fit(corpus, { topics: 2, model: kind })), names: named.names };
      const tags = await tagTexts(each, [...thin, 'A comet, a planet and a moon']);
      expect(tags.map((list) => list.map(({ name }) => name))).toEqual([...thin.map(() => []), ['Space']]);
    }
  });

  test('join topics of one name, and leave out the unnamed once any has a name', async () => {
    expect(await tagText({ ...model, names: ['All', 'All'] }, MIXED)).toEqual([
      { name: 'All', share: expect.closeTo(1, 5), topics: [0, 1] },
    ]);
    const partly = { ...model, names: ['', 'Space'] };
    expect(await namesOf(partly, MIXED)).toEqual(['Space']);
    const [label] = await namesOf(model, MIXED);
    expect(label.split(', ').filter((word) => THEMES.en[0].includes(word))).toHaveLength(3);
    expect(await namesOf(partly, MIXED, { unnamed: true })).toEqual([label, 'Space']);
  });

  test('refuse a list for a text, and too few names', async () => {
    await expect(tagText(named, [MIXED])).rejects.toThrow(/must be a string/);
    await expect(tagText({ ...model, names: ['One'] }, MIXED)).rejects.toThrow(/one string for each topic/);
  });
});

test("one document's topics come with their evidence", async () => {
  const shares = [...model.docTopic.subarray(6, 8)];
  expect(documentTopics(model, 3)).toEqual({ shares, topTopic: 1, status: 'ok', tokens: 7 });
  expect(documentTopics(model, 60)).toMatchObject({ topTopic: null, status: 'empty' });
  expect(documentTopics(await model.infer(['zebra']))).toMatchObject({
    topTopic: null,
    status: 'unknown_words',
  });
  expect(() => documentTopics(model)).toThrow(/document must be a whole number from 0 to 60/);
  expect(() => documentTopics(model, 61)).toThrow(/from 0 to 60/);
});
