import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { topicDivergences } from '../../src/analysis/topic-map.ts';
import { topicMap } from '../../src/analysis/index.ts';
import { Pacer } from '../../src/core/pacer.ts';
import { sampleCorpus } from '../../src/models/sample.ts';
import { modelOfCounts } from './models.ts';

/** Sparse topics over common and rare words, each on a floor of its own, as a prior leaves them. */
function plantedTopics(topics, V) {
  const eta = Array.from({ length: V }, (_, w) => 0.02 + 3 / (w + 1));
  const { topicWord } = sampleCorpus({ topics, vocabulary: V, eta, documents: 1, length: 1 });
  const row = (k) => Array.from(topicWord.subarray(k * V, (k + 1) * V), (p) => p + (0.3 * k) / topics / V);
  return modelOfCounts(Array.from({ length: topics }, (_, k) => row(k)));
}

function exactDivergences({ topics, vocabulary: { length: V }, topicWord }) {
  const rows = Array.from({ length: topics }, (_, k) => Array.from(topicWord.subarray(k * V, (k + 1) * V)));
  const entropy = (row) => row.reduce((total, p) => total - (p && p * Math.log(p)), 0);
  return rows.map((a) =>
    rows.map((b) => entropy(a.map((p, w) => (p + b[w]) / 2)) - (entropy(a) + entropy(b)) / 2),
  );
}

test.each([3, 12, 130])('is classical scaling of Jensen-Shannon divergences, with %i topics', async (K) => {
  const model = plantedTopics(K, 100);
  const centring = Matrix.eye(K).sub(1 / K);
  const gram = centring
    .mmul(new Matrix(exactDivergences(model)).pow(2))
    .mmul(centring)
    .mul(-0.5);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(gram, { assumeSymmetric: true });
  const map = await topicMap(model);
  [map.x, map.y].forEach((axis, i) => {
    const exact = eigenvectorMatrix
      .getColumn(K - 1 - i)
      .map((value) => value * Math.sqrt(realEigenvalues[K - 1 - i]));
    const sign = Math.sign(exact[0] * axis[0]);
    expect(axis).toEqual(exact.map((value) => expect.closeTo(sign * value, 5)));
  });
  expect(await topicMap(model)).toEqual(map);
});

test('stays near the exact divergences on a quarter of the terms', async () => {
  const model = plantedTopics(40, 1000);
  const [exact, rough] = [exactDivergences(model), await topicDivergences(model, new Pacer(), 200_000)];
  const gaps = exact.flatMap((row, a) => row.map((value, b) => Math.abs(value - rough[a][b])));
  expect(Math.max(...gaps)).toBeGreaterThan(1e-5);
  expect(Math.max(...gaps)).toBeLessThan(0.1 * Math.LN2);
  expect(gaps.reduce((a, b) => a + b) / gaps.length).toBeLessThan(0.02);
});

test('places one topic, equal topics and topics with nothing in common', async () => {
  const nowhere = expect.closeTo(0, 6);
  expect(await topicMap(modelOfCounts([[1, 2]]))).toEqual({ x: [nowhere], y: [nowhere] });
  expect(
    (
      await topicMap(
        modelOfCounts([
          [1, 2],
          [1, 2],
        ]),
      )
    ).x,
  ).toEqual([nowhere, nowhere]);
  const { x, y } = await topicMap(
    modelOfCounts([
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ]),
  );
  for (const k of [0, 1, 2])
    expect(Math.hypot(x[k] - x.at(k - 1), y[k] - y.at(k - 1))).toBeCloseTo(Math.LN2, 6);
});
