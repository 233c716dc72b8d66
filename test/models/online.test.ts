import { expect, test } from 'vitest';
import { largest } from '../../src/core/arrays.ts';
import { corpusFromTokens, fitLda, loadModel, perplexity, saveModel } from '../../src/index.ts';
import { planted, tokensOf, total } from '../support/planted.ts';

const documents = tokensOf(planted({ documents: 1000 }).corpus);
const [train, held] = [documents.slice(0, 900), corpusFromTokens(documents.slice(900))];
const OPTIONS = { topics: 5, method: 'online', batchSize: 64 };

async function* pieces(lists) {
  for (let start = 0; start < lists.length; start += 70)
    yield corpusFromTokens(lists.slice(start, start + 70));
}

test.each([0, undefined])(
  'a stream is fitted as well as the whole corpus, with warmStart %s',
  async (warmStart) => {
    const model = await fitLda(() => pieces(train), { ...OPTIONS, warmStart, seed: 2 });
    const batch = await fitLda(corpusFromTokens(train), { topics: 5 });
    expect((await perplexity(model, held)) / (await perplexity(batch, held))).toBeLessThan(1.03);
    expect(model.docTopic).toHaveLength(0);
    expect(model.training).toMatchObject({ documents: 900, tokens: train.flat().length });
  },
);

test('a stream that is sorted by subject forgets no topic', async () => {
  const { corpus, docTopic } = planted({ documents: 2000, alpha: 0.02 });
  const subject = (d) => largest(docTopic.subarray(5 * d, 5 * d + 5), 1)[0];
  const lists = tokensOf(corpus);
  const sorted = [...lists.keys()].toSorted((a, b) => subject(a) - subject(b)).map((d) => lists[d]);
  const model = await fitLda(() => pieces(sorted), { ...OPTIONS, batchSize: 20 });
  expect(Math.min(...model.topicSizes)).toBeGreaterThan(0.1);
  const batch = await fitLda(corpus, { topics: 5 });
  expect((await perplexity(model, corpus)) / (await perplexity(batch, corpus))).toBeLessThan(1.02);
});

test('an update adds new documents and words, and forgets none', async () => {
  const from = await fitLda(corpusFromTokens(train), { topics: 5 });
  const top = from.topWords(3, { count: 4 }).map(({ word }) => word);
  const model = await fitLda(corpusFromTokens(Array(40).fill([...top, 'novel'])), { method: 'online', from });
  expect(model.vocabulary).toEqual([...from.vocabulary, 'novel']);
  expect(model.wordCounts.at(-2)).toBeGreaterThan(35);
  expect(total(model.wordCounts)).toBeCloseTo(total(from.wordCounts) + 200, 0);
  expect(model.training.documents).toBe(940);
  expect((await perplexity(model, held)) / (await perplexity(from, held))).toBeLessThan(1.01);
});

test('continuing on the same documents does not count them twice', async () => {
  const from = await fitLda(() => pieces(train), { ...OPTIONS, maxPasses: 1 });
  const model = await fitLda(() => pieces(train), { ...OPTIONS, from, maxPasses: 1 });
  expect(total(model.wordCounts) / total(from.wordCounts)).toBeCloseTo(1, 3);
  expect(model.training.documents).toBe(900);
});

test('other documents of the same size are added, and going on with them forgets nothing', async () => {
  const [a, b] = ['a', 'b'].map((mark) =>
    corpusFromTokens(train.slice(0, 200).map((list) => list.map((word) => mark + word))),
  );
  const massOf = (model, mark) =>
    total(model.wordCounts.filter((_, i) => model.vocabulary[Math.floor(i / 5)].startsWith(mark)));
  const both = corpusFromTokens(
    [...tokensOf(b), ['aw1']].slice(1).map((list, d) => (d ? list : [...list, ...tokensOf(b)[0].slice(1)])),
  );
  let model = await fitLda(a, { topics: 5 });
  for (let round = 0; round < 3; round++) {
    model = loadModel(saveModel(await fitLda(both, { ...OPTIONS, from: model, maxPasses: 2 })));
    expect([massOf(model, 'a') / 12_000, massOf(model, 'b') / 12_000]).toEqual([
      expect.closeTo(1, 2),
      expect.closeTo(1, 2),
    ]);
    expect(model.training.documents).toBe(400);
  }
});

test('replace leaves only the new documents and words', async () => {
  const from = await fitLda(corpusFromTokens(train), OPTIONS);
  const stopped = from.topWords(0)[0].word;
  const corpus = corpusFromTokens(train.map((list) => list.filter((word) => word !== stopped)));
  const model = await fitLda(corpus, { ...OPTIONS, from, replace: true });
  expect(model.vocabulary).toEqual(corpus.vocabulary);
  expect(total(model.wordCounts) / total(corpus.counts)).toBeCloseTo(1, 3);
});

test('a stream that cannot be read again is refused', async () => {
  const once = pieces(train);
  await expect(fitLda(() => once, OPTIONS)).rejects.toThrow(/changed between passes/);
  await expect(fitLda(() => pieces(train), { topics: 5 })).rejects.toThrow(/method must be 'online'/);
});

test.each(['cvb0', 'online'])(
  'an update of a %s model by its own documents and one more counts each once',
  async (method) => {
    const from = loadModel(saveModel(await fitLda(corpusFromTokens(train), { topics: 5, method })));
    const grown = [['novel', ...train[0]], ...train.toReversed()];
    const model = await fitLda(() => pieces(grown), { ...OPTIONS, from });
    expect(model.training).toMatchObject({ documents: 901, tokens: grown.flat().length });
    expect(total(model.wordCounts) / grown.flat().length).toBeCloseTo(1, 3);
    expect(model.training.notes).toEqual([
      expect.stringMatching(/^Added 1 document and 1 new word.* 901 documents/),
    ]);
  },
);

test('after several updates, a repeated last input or all of them together count once', async () => {
  const update = async (from, start, end) =>
    loadModel(saveModel(await fitLda(corpusFromTokens(train.slice(start, end)), { ...OPTIONS, from })));
  const model = await update(await update(await update(undefined, 0, 300), 300, 500), 500, 600);
  expect(model.training.documents).toBe(600);
  expect((await update(model, 500, 650)).training.documents).toBe(650);
  expect((await update(model, 0, 700)).training.documents).toBe(700);
  const overlapping = await update(model, 150, 900);
  expect(overlapping.training).toMatchObject({
    documents: 900,
    tokens: expect.closeTo(train.flat().length, -2),
  });
  expect(total(overlapping.wordCounts) / overlapping.training.tokens).toBeCloseTo(1, 3);
});
