// Fits topics afresh to planted panels, and counts how often the intervals hold the planted effect.
//
//   node scripts/run.mjs bench/effects/coverage.ts TOKENS [CORPORA] [STARTS]
import { estimateEffects } from '../../src/analysis/index.ts';
import { dot, mean } from '../../src/analysis/statistics.ts';
import { indices, largest } from '../../src/core/arrays.ts';
import { fitLda } from '../../src/models/index.ts';
import { PLANTED, plantedPanel } from './panels.ts';

const [length, corpora = 200, starts] = process.argv.slice(2).map(Number);
const { topics: K, words: V, effect } = PLANTED;
const CASES = {
  'party + s(year), by speaker': { formula: 'party + s(year)', cluster: 'speaker' },
  'without clusters': { formula: 'party + s(year)' },
  'without the year': { formula: 'party', cluster: 'speaker' },
};
const trials = Object.values(CASES).map(() => ({ estimates: [] as number[], covered: [] as number[] }));
const significant: number[] = [];

for (let seed = 1; seed <= corpora; seed++) {
  const { corpus, topicWord } = plantedPanel(seed, length);
  const model = await fitLda(corpus, { topics: K, seed, starts, backend: 'wasm', threads: 1 });
  const found = indices(K).map((k) => model.topicWord.subarray(k * V, (k + 1) * V));
  const [rising, falling] = [0, 1].map(
    (k) =>
      largest(
        found.map((row) => dot(row, topicWord[k])),
        1,
      )[0],
  );
  for (const [c, options] of Object.values(CASES).entries()) {
    const { contrasts } = await estimateEffects(model, corpus, options);
    for (const [topic, sign] of [
      [rising, 1],
      [falling, -1],
    ]) {
      const { estimate, low, high } = contrasts[topic];
      trials[c].estimates.push(sign * estimate);
      trials[c].covered.push(Number(low <= sign * effect && sign * effect <= high));
    }
  }
  const { contrasts } = await estimateEffects(model, corpus, {
    formula: 'shuffled + s(year)',
    cluster: 'speaker',
  });
  significant.push(...contrasts.map(({ p }) => Number(p < 0.05)));
}

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
console.log(`${corpora} corpora with texts of ${length} tokens; the planted effect is ${effect}.`);
console.table(
  Object.keys(CASES).flatMap((name, c) =>
    ['rising', 'falling'].map((topic, side) => {
      const average = (values: number[]) => mean(values.filter((_, i) => i % 2 === side));
      const { estimates, covered } = trials[c];
      return {
        name,
        topic,
        bias: percent(average(estimates) / effect - 1),
        coverage: percent(average(covered)),
      };
    }),
  ),
);
console.log(`A shuffled party is significant in ${percent(mean(significant))} of the topics.`);
