import { expect, test } from 'vitest';
import {
  corpusFromTokens,
  documentPosterior,
  fitLda,
  fitPlsa,
  perplexity,
  plsaFactors,
  topicPosterior,
} from '../../src/index.ts';
import { planted, rowOf, tokensOf, total, variation } from '../support/planted.ts';

test("one topic's posterior is the textbook beta", async () => {
  const model = await fitLda(corpusFromTokens([['a', 'a', 'a']].concat([['b']])), { topics: 1, eta: 1 });
  const { parameters, words } = await topicPosterior(model, 0, { level: 0.9 });
  expect([...parameters].toSorted((a, b) => a - b)).toEqual([2, 4]);
  // Beta(4, 2) has the distribution function 5 x^4 - 4 x^5.
  const cdf = (x) => 5 * x ** 4 - 4 * x ** 5;
  expect([words[0].mean, cdf(words[0].lower), cdf(words[0].upper)]).toEqual(
    [4 / 6, 0.05, 0.95].map((value) => expect.closeTo(value, 6)),
  );
});

test("documents' intervals cover the planted shares about as often as they claim", async () => {
  const truth = planted({ alpha: 0.5, eta: 0.01, vocabulary: 500 });
  const model = await fitLda(truth.corpus, { topics: 5, alpha: 0.5 });
  const distance = (k, j) => variation(rowOf(model.topicWord, 500, k), rowOf(truth.topicWord, 500, j));
  const match = [0, 1, 2, 3, 4].map((k) => [0, 1, 2, 3, 4].find((j) => distance(k, j) < 0.2));
  let covered = 0;
  for (let d = 0; d < 100; d++) {
    const { topics } = await documentPosterior(model, d, { level: 0.9 });
    covered += topics.filter(
      ({ lower, upper }, k) =>
        lower <= truth.docTopic[d * 5 + match[k]] && truth.docTopic[d * 5 + match[k]] <= upper,
    ).length;
  }
  expect(covered / 500).toBeGreaterThan(0.8);
  expect(covered / 500).toBeLessThan(0.95);
});

test("PLSA's factors multiply to P(d, w), and it has no posterior", async () => {
  const { corpus } = planted({ documents: 20, vocabulary: 30 });
  const model = await fitPlsa(corpus, { topics: 3 });
  const { U, S, V, documentGivenTopic } = plsaFactors(model);
  for (const k of [0, 1, 2]) expect(total(rowOf(documentGivenTopic, 20, k))).toBeCloseTo(1, 5);
  const [d, w] = [4, corpus.words[corpus.offsets[4]]];
  const mixture = total([0, 1, 2].map((k) => model.docTopic[d * 3 + k] * model.topicWord[k * 30 + w]));
  expect(total([0, 1, 2].map((k) => U[d * 3 + k] * S[k] * V[w * 3 + k]))).toBeCloseTo(
    (mixture * model.documentLengths[d]) / total(corpus.counts),
    7,
  );
  await expect(topicPosterior(model, 0)).rejects.toMatchObject({ code: 'invalid-option' });
});

test('tempering with early stopping predicts better than plain EM where that overfits', async () => {
  const documents = tokensOf(planted({ topics: 20, documents: 400, vocabulary: 1000, eta: 0.1 }).corpus);
  const [train, held] = [documents.slice(0, 300), documents.slice(300)].map((lists) =>
    corpusFromTokens(lists),
  );
  const [plain, tempered] = [
    await fitPlsa(train, { topics: 30, temperature: 1, warmStart: 0 }),
    await fitPlsa(train, { topics: 30, temperature: 'auto' }),
  ];
  expect((await perplexity(tempered, held)) / (await perplexity(plain, held))).toBeLessThan(0.9);
  expect(tempered.training).toMatchObject({
    converged: true,
    settings: { temperature: expect.toSatisfy((value) => value < 0.9) },
  });
});
