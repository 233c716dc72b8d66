import { expect, test } from 'vitest';
import { Budget } from '../../src/engine/webgpu/budget.ts';

/** The milliseconds of each of the first submissions, where news of 16 of them comes `latency` ms late. */
function submissionTimes(bytesPerMs: number, latency: number, budget = new Budget()) {
  return Array.from({ length: 12 }, () => {
    const milliseconds = budget.bytes / bytesPerMs;
    budget.observe(16 * budget.bytes, 16 * milliseconds + latency);
    return milliseconds;
  });
}

test.each([1e6, 3e7, 2e9].flatMap((speed) => [1, 130].map((latency) => [speed, latency])))(
  'at %d bytes a millisecond and a latency of %d ms, submissions grow towards 25 ms and never pass it',
  (speed, latency) => {
    const times = submissionTimes(speed, latency);
    expect(Math.max(...times)).toBeLessThanOrEqual(25);
    expect(times.at(-1)).toBeGreaterThan(15);
  },
);

test('submissions shrink at once when the device slows down', () => {
  const budget = new Budget();
  submissionTimes(1e8, 1, budget);
  expect(Math.max(...submissionTimes(1e7, 1, budget).slice(1))).toBeLessThan(110);
});

test('a little work that took long, as when the host was busy, changes nothing', () => {
  const budget = new Budget();
  const { bytes } = budget;
  budget.observe(bytes / 2, 5000);
  expect(budget.bytes).toBe(bytes);
});
