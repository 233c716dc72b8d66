import { sum } from '../core/arrays.ts';

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** The end of Wilson's interval that lies z standard errors from a share seen in n trials; z < 0 is the lower. */
export function wilson(share: number, n: number, z: number): number {
  const spread = z * Math.sqrt(Math.max(share * (1 - share), 0) * n + (z * z) / 4);
  return Math.max(share * n + (z * z) / 2 + spread, 0) / (n + z * z);
}

/** Those that Benjamini and Hochberg's rule accepts at this false discovery rate. The rest of the `tests` have p = 1. */
export function discoveries<Test extends { p: number }>(found: Test[], tests: number, rate: number): Test[] {
  const sorted = found.toSorted((a, b) => a.p - b.p);
  return sorted.slice(0, sorted.findLastIndex(({ p }, rank) => p <= (rate * (rank + 1)) / tests) + 1);
}
