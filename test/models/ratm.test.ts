import { describe, expect, test } from 'vitest';
import { corpusFromSentences, createModel, fitLda, fitRatm, modelData, perplexity } from '../../src/index.ts';
import { plantedSentences } from '../support/planted-sentences.ts';
import { rowOf, topicErrors, total, variation } from '../support/planted.ts';

const { lists } = plantedSentences({ documents: 150 });
const [train, held] = [lists.slice(0, 120), lists.slice(120)].map((part) => corpusFromSentences(part));
const OPTIONS = { topics: 10, alpha: 0.5 };

test.each([[[0.5, 0.15, 0.05, 0.3]], [[0.1, 0.1, 0.5, 0.3]]])(
  'recovers the mean attention %j',
  async (attention) => {
    const model = await fitRatm(plantedSentences({ attention, documents: 120 }).corpus, OPTIONS);
    attention.forEach((share, c) => expect(Math.abs(model.meanAttention[c] - share)).toBeLessThan(0.07));
    expect(model.training.settings.concentration).toBeGreaterThan(2);
    expect(model.training.settings.concentration).toBeLessThan(4.5);
  },
);

test('predicts hidden words better than LDA, and with infinite concentration as LDA does', async () => {
  const lda = await fitLda(train, OPTIONS);
  const [ratm, flat] = [
    await fitRatm(train, OPTIONS),
    await fitRatm(train, { ...OPTIONS, concentration: Infinity }),
  ];
  const [ldaScore, ratmScore, flatScore] = await Promise.all(
    [lda, ratm, flat].map((model) => perplexity(model, held)),
  );
  expect(ratmScore / ldaScore).toBeLessThan(0.9);
  expect(flatScore / ldaScore).toBeCloseTo(1, 1.7);
  expect(Math.max(...topicErrors(flat, lda.topicWord))).toBeLessThan(0.03);
  for (const s of [0, 17, 29])
    expect(variation(rowOf(flat.sentenceTopic, 10, s), rowOf(flat.docTopic, 10, 0))).toBeLessThan(0.01);
});

describe('on texts of one or two short sentences', () => {
  const short = plantedSentences({ documents: 2200, concentration: 1000 }).lists.map((sentences, d) =>
    sentences.slice(0, 1 + (d % 2)).map((words) => words.slice(0, 5)),
  );
  const [seen, unseen] = [short.slice(0, 1800), short.slice(1800)].map((part) => corpusFromSentences(part));
  const options = { topics: 10, starts: 1, maxPasses: 60, tolerance: 0, threads: 1 };

  test('is LDA at infinite concentration, and no worse by default or with more passes', async () => {
    const lda = await fitLda(seen, options);
    const ldaScore = await perplexity(lda, unseen);
    const ratio = async (more) =>
      (await perplexity(await fitRatm(seen, { ...options, ...more }), unseen)) / ldaScore;
    expect(Math.abs((await ratio({ concentration: Infinity })) - 1)).toBeLessThan(0.01);
    expect(await ratio({})).toBeLessThan(1.01);
    expect(await ratio({ maxPasses: 200 })).toBeLessThan(1.01);
  });

  test('infers at infinite concentration what LDA does from the same topics', async () => {
    const flat = await fitRatm(seen, { ...options, concentration: Infinity });
    const lda = createModel({
      ...modelData(flat),
      kind: 'lda',
      training: { ...flat.training, method: 'cvb0' },
    });
    const [actual, expected] = [await flat.infer(unseen), await lda.infer(unseen)];
    expect(variation(actual.docTopic, expected.docTopic) / 400).toBeLessThan(0.02);
  });
});

test.each([0, 1, 8])('gives every sentence topics and attention with a window of %i', async (window) => {
  const model = await fitRatm(corpusFromSentences([...lists.slice(0, 5), [[], ['w1'], []], []]), {
    ...OPTIONS,
    window,
  });
  const inferred = await model.infer(held);
  for (const [result, sentences] of [
    [model, 153],
    [inferred, 900],
  ]) {
    expect(total(result.sentenceTopic)).toBeCloseTo(sentences, 2);
    expect(total(result.attention)).toBeCloseTo(sentences, 2);
    expect(result.attention).toHaveLength(sentences * (window + 1));
  }
});

test('wasm follows the reference', async () => {
  const fit = (backend) =>
    fitRatm(held, { ...OPTIONS, backend, warmStart: 0, maxPasses: 10, sortTopics: false });
  const [actual, expected] = [await fit('wasm'), await fit('reference')];
  for (const name of ['topicWord', 'sentenceTopic', 'attention']) {
    expect(variation(actual[name], expected[name]) / total(expected[name])).toBeLessThan(1e-4);
  }
});
