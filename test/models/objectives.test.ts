import digamma from '@stdlib/math-base-special-digamma';
import gammaln from '@stdlib/math-base-special-gammaln';
import { describe, expect, test } from 'vitest';
import { fitLda, fitPlsa } from '../../src/index.ts';
import { eachCount, planted, rowOf, total } from '../support/planted.ts';

const [K, V, D] = [4, 60, 50];
const { corpus } = planted({ documents: D, vocabulary: V, length: 30 });
const tokens = total(corpus.counts);
const range = (length) => [...Array(length).keys()];

function likelihood({ docTopic, topicWord }) {
  let sum = 0;
  eachCount(
    corpus,
    (d, w, count) =>
      (sum += count * Math.log(total(range(K).map((k) => docTopic[d * K + k] * topicWord[k * V + w])))),
  );
  return sum / tokens;
}

/** The evidence lower bound of Blei, Ng and Jordan (2003), term by term, with the responsibilities written out. */
function bound({ docTopic, documentLengths, wordCounts, alpha, eta }) {
  const gamma = range(D).map((d) =>
    Array.from(rowOf(docTopic, K, d), (share) => share * (documentLengths[d] + total(alpha))),
  );
  const lambda = range(K).map((k) => range(V).map((w) => wordCounts[w * K + k] + eta[w]));
  const expectedLog = (row) => row.map((value) => digamma(value) - digamma(total(row)));
  const logDensity = (shape, logs) =>
    gammaln(total(shape)) + total(logs.map((log, i) => (shape[i] - 1) * log - gammaln(shape[i])));
  const dirichlets = (rows, prior) =>
    total(rows.map((row) => logDensity(prior, expectedLog(row)) - logDensity(row, expectedLog(row))));
  const [logTheta, logBeta] = [gamma.map(expectedLog), lambda.map(expectedLog)];
  let sum = dirichlets(gamma, alpha) + dirichlets(lambda, eta);
  eachCount(corpus, (d, w, count) => {
    const logs = range(K).map((k) => logTheta[d][k] + logBeta[k][w]);
    const phi = logs.map((log) => Math.exp(log) / total(logs.map(Math.exp)));
    sum += count * total(phi.map((p, k) => p && p * (logs[k] - Math.log(p))));
  });
  return sum / tokens;
}

const priors = { alpha: [0.1, 0.3, 0.05, 1], eta: range(V).map((w) => 0.02 + (w % 3) / 10) };

describe.each(['reference', 'wasm'])('on %s', (backend) => {
  const common = { topics: K, backend, warmStart: 0, tolerance: 0 };
  const plsa = (maxPasses) => fitPlsa(corpus, { ...common, maxPasses, temperature: 1 });
  const vb = (maxPasses, innerIterations = 1) =>
    fitLda(corpus, { ...common, ...priors, method: 'vb', maxPasses, innerIterations });

  test.each([
    ["PLSA's likelihood", plsa, likelihood],
    ["VB's bound", vb, bound],
  ])('%s is what the model it starts from gives', async (_, fit, workedOut) => {
    for (const passes of [1, 8])
      expect((await fit(passes + 1)).training.history[passes]).toBeCloseTo(workedOut(await fit(passes)), 4);
  });

  test.each([
    ["PLSA's likelihood", () => plsa(150)],
    // EM raises the sum of this and the smoothing's term, so this alone may slip a little.
    [
      "tempered PLSA's free energy",
      () => fitPlsa(corpus, { ...common, maxPasses: 60, temperature: 0.8 }),
      1e-8,
    ],
    ["VB's bound", () => vb(150)],
    ["VB's bound with inner iterations", () => vb(40, 5)],
  ])('%s never falls', async (_, fit, slack = 1e-11) => {
    const { history } = (await fit()).training;
    expect(Math.min(...history.slice(1).map((value, i) => value - history[i]))).toBeGreaterThan(
      backend === 'wasm' ? -2e-6 : -slack,
    );
    expect(history.at(-1)).toBeGreaterThan(history[0] + 0.3);
  });
});
