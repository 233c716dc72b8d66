import stdlibBetaQuantile from '@stdlib/stats-base-dists-beta-quantile';
import stdlibTCdf from '@stdlib/stats-base-dists-t-cdf';
import stdlibTQuantile from '@stdlib/stats-base-dists-t-quantile';
import { expect, test } from 'vitest';
import { betaQuantile, tCdf, tQuantile } from '../../src/core/distributions.ts';

const CHANCES = [0.00005, 0.025, 0.4, 0.975, 0.99995];
const error = (ours, theirs) => Math.abs(ours - theirs) / Math.max(Math.abs(theirs), 1e-290);

test.each([0.01, 0.1, 1, 2.5, 40, 3000, 1e6])("beta quantiles of a = %f are stdlib's", (a) => {
  for (const b of [0.1, 1, 7, 500, 1e5, 1e8])
    for (const p of CHANCES)
      expect(error(betaQuantile(p, a, b), stdlibBetaQuantile(p, a, b)), `b ${b}, p ${p}`).toBeLessThan(
        b > 1e5 ? 1e-3 : 1e-6,
      );
});

test.each([0.7, 1, 2, 5.3, 30, 1e3, 1e6])("t with %f degrees of freedom is stdlib's", (df) => {
  for (const t of [-Infinity, -30, -6, -1.96, -0.01, 0, 0.5, 3, Infinity])
    expect(error(tCdf(t, df), stdlibTCdf(t, df)), `t ${t}`).toBeLessThan(1e-7);
  for (const p of CHANCES)
    expect(error(tQuantile(p, df), stdlibTQuantile(p, df)), `p ${p}`).toBeLessThan(1e-7);
});

test('t is normal in the limit, and NaN without degrees of freedom', () => {
  expect(tQuantile(0.975, Infinity)).toBeCloseTo(1.959964, 5);
  expect([tCdf(1, 0), tCdf(NaN, 3), tQuantile(0.975, NaN), betaQuantile(0.5, 0, 1)]).toEqual([
    NaN,
    NaN,
    NaN,
    NaN,
  ]);
});
