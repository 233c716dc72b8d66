import { expect, test } from 'vitest';
import { indices, largest } from '../../src/core/arrays.ts';
import {
  corpusFromTokens,
  fit,
  loadModel,
  perplexity,
  sampleDocuments,
  saveModel,
  searchTopics,
  topicStability,
  wordTopics,
} from '../../src/index.ts';
import { describeMethods } from '../../src/views/methods.ts';
import { plantedShort, rowOf, tokensOf, topicErrors, total, variation } from '../support/planted.ts';

const truth = plantedShort();
const { corpus } = truth;
const OPTIONS = { model: 'mixture', topics: 5, threads: 1 };
const model = await fit(corpus, OPTIONS);
const topOf = (table, d) => largest(rowOf(table, 5, d), 1)[0];

/** P(these words), straight from the model's definition, by topic. */
function joint({ topicWeights, topicWord, backgroundWords, vocabulary }, words) {
  const ofTopics = 1 - total(Float64Array.from(backgroundWords));
  const chance = (k, w) => ofTopics * topicWord[k * vocabulary.length + w] + backgroundWords[w];
  return Array.from(topicWeights, (weight, k) => words.reduce((p, w) => p * chance(k, w), weight));
}

test('it recovers a planted mixture, and predicts it better than LDA', async () => {
  expect(Math.max(...topicErrors(model, truth.topicWord))).toBeLessThan(0.08);
  const pairs = indices(1500).map((d) => `${topOf(truth.docTopic, d)} ${topOf(model.docTopic, d)}`);
  const agreed = [...new Set(pairs)]
    .map((pair) => pairs.filter((other) => other === pair).length)
    .toSorted((a, b) => b - a);
  expect(total(agreed.slice(0, 5)) / 1500).toBeGreaterThan(0.98);
  expect(model.training).toMatchObject({ converged: true, settings: { backgroundShare: 0.3 } });
  const pure = await fit(corpus, { ...OPTIONS, background: 0 });
  expect(await perplexity(pure, corpus)).toBeLessThan(
    await perplexity(await fit(corpus, { topics: 5 }), corpus),
  );
});

test('inference is the exact posterior, whatever the batch, also after saving', async () => {
  const texts = [['w3'], ['w3', 'w3', 'w150'], [], ['unseen']];
  const { docTopic } = await loadModel(saveModel(model)).infer(corpusFromTokens(texts));
  for (const [d, words] of [[3], [3, 3, 150]].entries()) {
    const chances = joint(model, words);
    expect([...rowOf(docTopic, 5, d)]).toEqual(chances.map((p) => expect.closeTo(p / total(chances), 5)));
  }
  for (const d of indices(4))
    expect((await model.infer(corpusFromTokens([texts[d], ['unseen']]))).docTopic.subarray(0, 5)).toEqual(
      rowOf(docTopic, 5, d),
    );
  expect(variation((await model.infer(corpus)).docTopic, model.docTopic) / 1500).toBeLessThan(0.01);
});

test('perplexity is of the hidden tokens together, which share one topic', async () => {
  const expected = (total(joint(model, [3, 3, 3, 3])) / total(joint(model, [3, 3]))) ** -0.5;
  expect((await perplexity(model, corpusFromTokens([Array(4).fill('w3')]))) / expected).toBeCloseTo(1, 4);
});

test('on noise the background takes over, so that it is no worse than one topic', async () => {
  const noise = tokensOf(plantedShort({ topics: 1, eta: 1, documents: 2500, length: 8 }).corpus);
  const [training, unseen] = [noise.slice(0, 500), noise.slice(500)].map((texts) => corpusFromTokens(texts));
  const [fitted, one] = [await fit(training, OPTIONS), await fit(training, { topics: 1 })];
  expect(fitted.training.settings.backgroundShare).toBeGreaterThan(0.6);
  expect(fitted.training.notes).toContainEqual(expect.stringContaining('most words count as background'));
  expect((await perplexity(fitted, unseen)) / (await perplexity(one, unseen))).toBeLessThan(1.01);
});

test('a word that the background explains has no topic', () => {
  const own = model.vocabulary.indexOf(model.topWords(0)[0].word);
  const [stray] = largest(
    model.backgroundWords.map((p, w) => p / model.topicWord[w]),
    1,
  );
  const marked = wordTopics(model, [1, 0, 0, 0, 0], [{ word: own }, { word: stray }, { word: -1 }]);
  expect(marked.map(({ topic }) => topic)).toEqual([0, -1, -1]);
});

test('continuing keeps the topics in place, also between it and LDA, and seeds take their topic', async () => {
  const tops = (fitted) => indices(5).map((k) => fitted.topWords(k)[0].word);
  const own = await fit(corpus, { ...OPTIONS, eta: 0.2, background: 0.1 });
  const again = await fit(corpus, { from: own });
  expect(again).toMatchObject({
    kind: 'mixture',
    eta: own.eta,
    training: { settings: { backgroundShare: 0.1 } },
  });
  const lda = await fit(corpus, { from: own, model: 'lda' });
  for (const other of [again, lda, await fit(corpus, { from: lda, model: 'mixture' })])
    expect(tops(other)).toEqual(tops(own));
  const seeded = await fit(corpus, { ...OPTIONS, seedWords: [[tops(model)[4]]] });
  expect(variation(rowOf(seeded.topicWord, 200, 0), rowOf(model.topicWord, 200, 4))).toBeLessThan(0.1);
});

test('it gives the same bytes on any number of threads', async () => {
  expect(saveModel(await fit(corpus, { ...OPTIONS, threads: 3 }))).toEqual(saveModel(model));
});

test.each([[[['a']]], [[['a', 'b'], [], ['a']]]])('it fits the tiny corpus %j', async (texts) => {
  const { docTopic, topicWeights } = await fit(corpusFromTokens(texts), OPTIONS);
  expect([total(docTopic), total(topicWeights)]).toEqual([expect.closeTo(texts.length), expect.closeTo(1)]);
});

test('it is searched, checked, sampled and described', async () => {
  expect((await searchTopics(corpus, { model: 'mixture', topics: [2, 5], seeds: 2 })).recommended).toBe(5);
  expect((await topicStability(model, corpus, { seeds: 1 })).verdict).toBe('reliable');
  const { docTopic } = sampleDocuments(model, { documents: 20, length: 5 });
  expect(new Set(docTopic)).toEqual(new Set([0, 1]));
  expect(describeMethods(model, corpus, 0)).toMatch(/mixture of unigrams.*Each text had one topic/);
});
