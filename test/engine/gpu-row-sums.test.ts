import { expect, test } from 'vitest';
import { evaluate, mixSums, sumsFrom } from '../../src/engine/webgpu/checks/row-sums.ts';

/** The running mean of these sums, as a sampler keeps it. */
const meanOf = (all) =>
  all.reduce((mean, sums, i) =>
    mixSums(
      [
        { weight: i / (i + 1), sums: mean },
        { weight: 1 / (i + 1), sums },
      ],
      2,
    ),
  );

test('a mean of many sweeps of one corpus holds its list of tokens and no other', async () => {
  const tokens = sumsFrom([3, 5]);
  const mean = meanOf(Array(500).fill(tokens));
  expect(mean.size).toBe(1);
  expect([...mean.keys()][0]).toBe([...tokens.keys()][0]);
  expect([...(await evaluate(mean, 2))]).toEqual([expect.closeTo(3, 9), expect.closeTo(5, 9)]);
});

test('a mean of many batches holds few lists, and an unknown row stays unknown', async () => {
  const mean = meanOf(Array.from({ length: 101 }, (_, i) => sumsFrom([i, i === 7 ? NaN : 1])));
  expect(mean.size).toBeLessThanOrEqual(4);
  expect([...(await evaluate(mean, 2))]).toEqual([expect.closeTo(50, 9), NaN]);
});
