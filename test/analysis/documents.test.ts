import { describe, expect, test } from 'vitest';
import { similarDocuments, typicalDocuments, wordTopics } from '../../src/analysis/index.ts';
import { locateTokens, buildCorpus } from '../../src/text/index.ts';
import { modelOfCounts, sharesOf } from './models.ts';

const model = sharesOf(
  [0.99, 0.9, 0.4, 0.5, 0.85, 0.05].map((share) => [share, 1 - share]),
  [3, 200, 5000, 0, 200, 200],
);
const passages = { sources: Uint32Array.of(0, 1, 1, 1, 1, 2) };
const positions = async (list) => (await list).map(({ document }) => document);

describe('typicalDocuments', () => {
  test('puts a full text on the topic before a few words and before a long mixed one, and lists no empty one', async () => {
    expect(await positions(typicalDocuments(model, 0))).toEqual([1, 4, 2, 0, 5]);
    expect(await typicalDocuments(model, 1, { count: 1 })).toEqual([
      { document: 5, share: Math.fround(0.95), tokens: 200 },
    ]);
  });

  test('lists the best passage of each text', async () => {
    expect(await positions(typicalDocuments(model, 0, { passages }))).toEqual([1, 0, 5]);
    expect(await positions(typicalDocuments(model, 1, { passages }))).toEqual([5, 2, 0]);
  });

  test('refuses a topic that the model lacks', async () => {
    await expect(typicalDocuments(model, 2)).rejects.toThrow(/topic must be a whole number from 0 to 1/);
  });
});

describe('similarDocuments', () => {
  test('leaves out the document itself, its text and empty documents', async () => {
    expect(await positions(similarDocuments(model, 1))).toEqual([4, 0, 2, 5]);
    expect(await positions(similarDocuments(model, 1, { passages }))).toEqual([0, 5]);
    expect(await similarDocuments(model, 3)).toEqual([]);
  });

  test('takes the shares of a new text', async () => {
    const nearest = await similarDocuments(model, [0, 1], { count: 1 });
    expect(nearest).toEqual([{ document: 5, similarity: expect.closeTo(Math.sqrt(0.95), 6), tokens: 200 }]);
    await expect(similarDocuments(model, [1])).rejects.toThrow(/2 topic shares/);
  });
});

test("wordTopics lets the document decide an ambiguous word's topic", async () => {
  const text = 'The river bank lent money';
  const { text: settings } = await buildCorpus([text]);
  const topics = {
    ...model,
    ...modelOfCounts([
      [9, 9, 0],
      [0, 9, 9],
    ]),
    vocabulary: ['river', 'bank', 'money'],
    text: settings,
  };
  const tokens = await locateTokens(text, topics);
  const shown = (document) =>
    wordTopics(topics, document, tokens).map(({ start, end, topic }) => `${text.slice(start, end)} ${topic}`);
  expect(shown(1)).toEqual(['The -1', 'river 0', 'bank 0', 'lent -1', 'money 1']);
  expect(shown([0.2, 0.8])[2]).toBe('bank 1');
  expect(wordTopics(topics, 1, tokens)[2].probability).toBeCloseTo(0.9, 6);
});
