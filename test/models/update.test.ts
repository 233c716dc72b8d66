import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.ts';
import { buildCorpus, corpusFromTokens, fitLda, loadModel, saveModel } from '../../src/index.ts';
import { describeMethods } from '../../src/views/methods.ts';
import { addresses, paragraphs } from '../support/addresses.ts';
import { total } from '../support/planted.ts';

const QUICK = { topics: 3, method: 'online', maxPasses: 1, warmStart: 0, threads: 1 };
/** Distinct texts of a few words, many of which are equal once stop words and rare words are gone. */
const SHORT = [...new Set(paragraphs(2).map((text) => text.split(/\s+/).slice(0, 6).join(' ')))].slice(
  0,
  2000,
);

const update = async (from, corpus, options = {}) =>
  loadModel(saveModel(await fitLda(await corpus, { ...QUICK, from, ...options })));
const wordTotal = (model, word) => {
  const w = model.vocabulary.indexOf(word);
  return total(model.wordCounts.subarray(3 * w, 3 * w + 3));
};

test.each([50, 500])('a model of %i short texts loses nothing to other short texts', async (size) => {
  const from = await update(undefined, buildCorpus(SHORT.slice(0, size)));
  const corpus = await buildCorpus(SHORT.slice(size));
  const model = await update(from, corpus);
  expect(model.training).toMatchObject({
    documents: 2000,
    tokens: from.training.tokens + total(corpus.counts),
  });
  expect(model.earlierCounts.subarray(0, from.wordCounts.length)).toEqual(from.wordCounts);
  expect(model.training.notes[0]).not.toContain('had seen');
});

test('short documents whose counts are equal by chance are added', async () => {
  const random = createRandom(1, 'short');
  const draw = () =>
    Array.from({ length: 1 + Math.floor(8 * random()) }, () => `w${Math.floor(60 * random() ** 2)}`);
  const [first, second] = [1000, 3000].map((length) => Array.from({ length }, draw));
  const from = await update(undefined, corpusFromTokens(first));
  expect((await update(from, corpusFromTokens(second))).training.documents).toBe(4000);
  expect((await update(from, corpusFromTokens(first.slice(0, 300)))).training.documents).toBe(1000);
});

test.each([{ stem: true }, { stopWords: ['government'] }, { minDocuments: 1 }])(
  'texts are recognised when they are prepared with %o',
  async (options) => {
    const from = await update(undefined, buildCorpus(SHORT.slice(0, 1000)));
    const corpus = await buildCorpus(SHORT, options);
    const model = await update(from, corpus);
    expect(model.training).toMatchObject({ documents: 2000, tokens: total(corpus.counts) });
    expect(model.training.notes[0]).toContain('It had seen 1,000 of those given');
  },
);

test('texts are recognised when they are cut into other passages', async () => {
  const texts = addresses(40);
  const from = await update(undefined, buildCorpus(texts, { passages: 100 }));
  const corpus = await buildCorpus(texts, { passages: 300 });
  expect((await update(from, corpus)).training.documents).toBe(corpus.ids.length);
});

test('any part of several inputs counts once, word by word', async () => {
  const prepare = (start, end) =>
    buildCorpus(SHORT.slice(start, end), { minDocuments: 1, maxDocumentShare: 1 });
  const whole = { batchSize: 2000 };
  let from;
  for (let start = 0; start < 2000; start += 100)
    from = await update(from, prepare(start, start + 100), whole);
  for (const [start, end] of [
    [0, 100],
    [7, 8],
    [450, 1230],
  ]) {
    const model = await update(from, prepare(start, end), whole);
    expect(model.training).toMatchObject({
      documents: 2000,
      tokens: expect.closeTo(from.training.tokens, 1),
    });
    for (const word of from.vocabulary) expect(wordTotal(model, word)).toBeCloseTo(wordTotal(from, word), 2);
  }
});

test('a large model keeps a sample of hashes, which gives an estimate for a part and the truth for all', async () => {
  const texts = Array.from({ length: 70_000 }, (_, d) => `apple pear ${d % 2 ? 'plum' : 'fig'} ${d}`);
  const prepare = (start, end) => buildCorpus(texts.slice(start, end), { maxDocumentShare: 1 });
  const from = await update(undefined, prepare(0, 60_000));
  expect(from.state.seen.hashes.length).toBeLessThan(270_000);
  expect((await update(from, prepare(0, 61_000))).training.documents).toBe(61_000);
  expect((await update(from, prepare(60_000, 70_000))).training.documents).toBe(70_000);
  const part = await update(from, prepare(50_000, 70_000));
  expect(part.training.documents / 70_000).toBeCloseTo(1, 2);
  expect(part.training.notes[0]).toContain('It had seen about');
});

test('a model that cannot recognise its documents says so, and names the remedy', async () => {
  const from = await update(undefined, buildCorpus(SHORT.slice(1)));
  const corpus = await buildCorpus(SHORT);
  const old = { ...from, state: { ...from.state, seen: undefined } };
  expect((await update(old, corpus)).training.notes[1]).toMatch(
    /cannot recognise 1,999 .*earlier release.*"replace"/,
  );
  expect((await update(old, corpus, { replace: true })).training.documents).toBe(2000);
  const counts = { ...corpus, textHashes: undefined };
  expect((await update(from, counts)).training.notes[1]).toContain('saw them as texts and these are counts');
});

test('the Methods paragraph gives the size of an updated model', async () => {
  const [first, second] = [await buildCorpus(SHORT.slice(0, 1500)), await buildCorpus(SHORT.slice(1500))];
  const from = await update(undefined, first);
  const tokens = (total(first.counts) + total(second.counts)).toLocaleString('en');
  expect(describeMethods(from, first, 0)).not.toContain('earlier model');
  expect(describeMethods(await update(from, second), second, 0)).toMatch(
    new RegExp(`We analysed 500 documents.* rest on 2,000 documents with ${tokens} tokens in all`),
  );
});
