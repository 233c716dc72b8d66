import { sum } from '../../core/arrays.ts';
import { MIN_WEIGHT, type MixtureKernels, OTHERS, PRIOR, TOKENS } from '../engine.ts';
import { countsOf, row } from './tables.ts';

export const mixtureKernels: MixtureKernels = {
  scoreDocuments(task) {
    const { offsets, words, counts } = countsOf(task.matrix);
    const totals = row(task.topicTotals);
    for (let d = 0; d < task.out.rows; d++) {
      const scores = row(task.out, d).fill(0);
      const shares = row(task.shares, d);
      const length = row(task.documentTerms, d)[TOKENS];
      for (let i = offsets[d]; i < offsets[d + 1]; i++) {
        const [n, word] = [row(task.words, words[i]), row(task.wordTerms, words[i])];
        const background = task.backgroundWeight * (word[OTHERS] + word[PRIOR]);
        for (let k = 0; k < scores.length; k++) {
          const ofWord = Math.max(n[k] - counts[i] * shares[k], 0) + word[PRIOR];
          const ofTopic = Math.max(totals[k] - length * shares[k], task.etaTotal);
          scores[k] += counts[i] * Math.log((task.topicWeight * ofWord) / ofTopic + background);
        }
      }
    }
  },

  softmax({ table, shares, sizes, prior }) {
    let value = 0;
    for (let d = 0; d < table.rows; d++) {
      const [logs, own] = [row(table, d), row(shares, d)];
      const top = Math.max(...logs);
      const weights = row(sizes).map(
        (size, k) => (Math.max(size - own[k], 0) + prior) * Math.exp(logs[k] - top),
      );
      const normaliser = sum(weights);
      logs.set(weights.map((weight) => Math.max(weight / normaliser, MIN_WEIGHT)));
      value += top + Math.log(normaliser);
    }
    return { value };
  },
};
