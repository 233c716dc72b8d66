// Reads what is typed into "Numbers to compare".
import { indices } from '../../src/core/arrays.ts';
import { MAX_TOPICS } from '../../src/models/options.ts';

/** Each number costs three fits, so a range gives at most this many. */
const IN_A_RANGE = 6;

function spread(low: number, high: number): number[] {
  const count = Math.min(high - low + 1, IN_A_RANGE);
  return indices(count).map((i) => Math.round(low + ((high - low) * i) / Math.max(count - 1, 1)));
}

/** The numbers of topics in a list such as "5, 10, 20" or "5-10", rising; or what is wrong with it. */
export function readTopicCounts(typed: string): number[] | string {
  const entries = typed
    .normalize('NFKC')
    .replaceAll(/(?<=\d)\s*(?:[-‐–—~〜:]|\.\.+|to|到|至)\s*(?=\d)/gi, '-')
    .split(/[\s,、;]+/)
    .filter(Boolean);
  const advice = 'Give numbers of topics such as 5, 10, 20, or a range such as 5-10.';
  const counts = new Set<number>();
  for (const entry of entries) {
    if (!/^\d+(?:-\d+)?$/.test(entry)) return `“${entry}” is not a whole number. ${advice}`;
    const ends = entry.split('-').map(Number);
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    if (low < 1 || high > MAX_TOPICS)
      return `A number of topics must be from 1 to ${MAX_TOPICS.toLocaleString('en')}.`;
    for (const count of spread(low, high)) counts.add(count);
  }
  return counts.size > 0 ? [...counts].toSorted((a, b) => a - b) : advice;
}
