import { expect, test } from 'vitest';
import {
  corpusFromCounts,
  fitPlsa,
  loadModel,
  perplexity,
  sampleCorpus,
  saveModel,
  searchTopics,
} from '../../src/index.ts';
import { describeMethods } from '../../src/views/methods.ts';

/** Texts of a few words, split into 2,000 to fit and 500 to hold out. */
function shortTexts(length: number) {
  const shape = { topics: 10, documents: 2500, vocabulary: 300, alpha: 0.1, eta: 0.1, seed: 3 };
  const { offsets, words, counts, vocabulary } = sampleCorpus({ ...shape, length }).corpus;
  const part = (start: number, end: number) =>
    corpusFromCounts({
      vocabulary,
      offsets: offsets.slice(start, end + 1).map((offset) => offset - offsets[start]),
      words: words.slice(offsets[start], offsets[end]),
      counts: counts.slice(offsets[start], offsets[end]),
    });
  return { train: part(0, 2000), held: part(2000, 2500) };
}

const { train, held } = shortTexts(6);

test.each([
  [3, 10],
  [6, 10],
  [6, 50],
  [12, 100],
])(
  'on texts of %i words, %i topics predict better than one, and plain EM does not',
  async (length, topics) => {
    const texts = shortTexts(length);
    const score = async (options) => perplexity(await fitPlsa(texts.train, options), texts.held);
    const oneTopic = await score({ topics: 1 });
    expect(await score({ topics })).toBeLessThan(oneTopic);
    expect(await score({ topics, temperature: 1 })).toBeGreaterThan(10 * oneTopic);
  },
);

test('a temperature of 1 is plain EM, even from a smoothed model', async () => {
  const from = await fitPlsa(train, { topics: 10, maxPasses: 5 });
  const plain = await fitPlsa(train, { from, temperature: 1, maxPasses: 5 });
  for (const { training, alpha, eta } of [plain, await fitPlsa(train, { from: plain, maxPasses: 1 })]) {
    expect(training.settings).toEqual({ continued: true, temperature: 1 });
    expect(new Set([...alpha, ...eta])).toEqual(new Set([0]));
  }
});

test('the smoothing is stored, continued, described and used in inference', async () => {
  const fitted = await fitPlsa(train, { topics: 10 });
  const model = loadModel(saveModel(fitted));
  const { temperature, smoothing } = model.training.settings;
  expect(smoothing).toEqual({ document: 2, word: 0.005 });
  expect(await perplexity(model, held)).toBe(await perplexity(fitted, held));
  const continued = await fitPlsa(held, { from: model, maxPasses: 1 });
  expect(continued.training.settings).toMatchObject({ temperature, smoothing });
  expect(describeMethods(model, train, 0)).toMatch(/adding 0\.005 to each word .* 2 to each document/);
  const { docTopic } = await model.infer(train);
  const distance = docTopic.reduce((total, share, i) => total + Math.abs(share - model.docTopic[i]), 0);
  expect(distance / 2000).toBeLessThan(0.02);
});

test('a search says when a model predicts worse than no topics', async () => {
  const options = { model: 'plsa', topics: [10], seeds: 2 };
  const plain = await searchTopics(train, { ...options, temperature: 1 });
  expect(plain.curve[0].unblendedPerplexity).toBeGreaterThan(10 * plain.baseline);
  expect(plain.reason).toMatch('10 topics predict worse than none');
  const usual = await searchTopics(train, options);
  expect(usual.curve[0].unblendedPerplexity).toBeLessThan(usual.baseline);
  expect(usual.reason).not.toMatch('worse than none');
});
