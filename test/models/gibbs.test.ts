import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.ts';
import { corpusFromSentences, fitLda } from '../../src/index.ts';
import { distanceFromPosterior, logJoint, samplerDistance, TINY } from '../support/exact-posterior.ts';
import { planted, tokensOf, total } from '../support/planted.ts';

/** The textbook collapsed sampler. With `frozen`, each token sees the others as they were before the sweep. */
function collapsedSamples(frozen) {
  const random = createRandom(1, 'oracle');
  const z = [0, 1, 0, 1, 0, 1];
  return Array.from({ length: 20_000 }, () => {
    const seen = frozen ? [...z] : z;
    for (let t = 0; t < 6; t++)
      z[t] = random() < 1 / (1 + Math.exp(logJoint(seen.with(t, 1)) - logJoint(seen.with(t, 0)))) ? 0 : 1;
    return logJoint(z);
  });
}

test('the check accepts the textbook sampler and rejects a biased one', () => {
  expect(distanceFromPosterior(collapsedSamples(false))).toBeLessThan(0.02);
  expect(distanceFromPosterior(collapsedSamples(true))).toBeGreaterThan(0.1);
});

test.each(['reference', 'wasm'])('the sampler on %s draws from the exact posterior', async (backend) => {
  expect(await samplerDistance({ backend })).toBeLessThan(0.02);
});

test('it is exact too where gamma draws underflow f32', async () => {
  expect(await samplerDistance({ backend: 'wasm' }, 60_000, { ...TINY, eta: 0.01 })).toBeLessThan(0.02);
});

test("tokenTopics follows the text's order and the model's numbers", async () => {
  const corpus = corpusFromSentences(tokensOf(planted().corpus).map((tokens) => [tokens.toReversed()]));
  const model = await fitLda(corpus, { topics: 5, method: 'gibbs', maxPasses: 10, burnIn: 9 });
  const counts = new Float32Array(model.wordCounts.length);
  corpus.sequence.tokens.forEach((w, t) => counts[w * 5 + model.tokenTopics[t]]++);
  expect(counts).toEqual(model.wordCounts);
});

test('sweeps after the burn-in are averaged', async () => {
  const { wordCounts } = await fitLda(planted().corpus, {
    topics: 5,
    method: 'gibbs',
    maxPasses: 10,
    burnIn: 8,
  });
  expect(wordCounts.every((count) => Number.isInteger(2 * count))).toBe(true);
  expect(wordCounts.every(Number.isInteger)).toBe(false);
});

test.each(['cvb0', 'vb', 'online', 'gibbs'])('%s learns planted priors within 20%%', async (method) => {
  const { corpus } = planted({ topics: 8, documents: 600, vocabulary: 600, alpha: 0.3, eta: 0.02 });
  const model = await fitLda(corpus, { topics: 8, method, alpha: 'auto', eta: 'auto', maxPasses: 12 });
  expect(Math.abs(total(model.alpha) / 2.4 - 1)).toBeLessThan(0.2);
  expect(Math.abs(model.eta[0] / 0.02 - 1)).toBeLessThan(0.2);
});

test('a learned alpha is asymmetric, in the order of the topics', async () => {
  const { corpus } = planted({ topics: 3, documents: 600, alpha: [0.1, 0.9, 0.3] });
  const { alpha } = await fitLda(corpus, { topics: 3, alpha: 'auto' });
  [0.9, 0.3, 0.1].forEach((wanted, k) => expect(Math.abs(alpha[k] / wanted - 1)).toBeLessThan(0.25));
});
