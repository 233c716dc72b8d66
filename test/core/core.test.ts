import referenceDigamma from '@stdlib/math-base-special-digamma';
import gammaln from '@stdlib/math-base-special-gammaln';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { largest } from '../../src/core/arrays.ts';
import { createRandom, drawLogGamma } from '../../src/core/random.ts';
import { digamma, logGamma } from '../../src/core/special.ts';

test.each([1e-6, 0.01, 0.5, 1, 3.7, 9.99, 10, 1e3, 1e9])('digamma and logGamma are right at %d', (x) => {
  const error = (actual, expected) => Math.abs(actual - expected) / Math.max(Math.abs(expected), 1);
  expect(error(digamma(x), referenceDigamma(x))).toBeLessThan(1e-12);
  expect(error(logGamma(x), gammaln(x))).toBeLessThan(1e-12);
});

test.each([0.01, 0.4, 1, 7.5])('gamma draws of shape %d have the right mean and mean log', (shape) => {
  const random = createRandom(1, 'test');
  const logs = Array.from({ length: 200_000 }, () => drawLogGamma(random, shape));
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  expect(Math.abs(mean(logs.map(Math.exp)) - shape)).toBeLessThan(0.01 * Math.sqrt(shape));
  expect(Math.abs(mean(logs) - digamma(shape))).toBeLessThan(0.01 * (1 + 1 / shape));
});

test('largest is the head of a stable sort', () => {
  const property = fc.property(
    fc.array(fc.nat(9), { maxLength: 80, size: 'max' }),
    fc.nat(12),
    (values, count) => {
      expect(largest(values, count)).toEqual(
        [...values.keys()].toSorted((a, b) => values[b] - values[a]).slice(0, count),
      );
    },
  );
  fc.assert(property, { seed: 1 });
});
