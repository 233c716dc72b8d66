import { sum } from '../../core/arrays.ts';
import { createRandom, drawIndex, drawLogGamma } from '../../core/random.ts';
import { type Assignments, MIN_WEIGHT, PRIOR, type SamplerKernels } from '../engine.ts';
import { countsOf, entries, row } from './tables.ts';

interface ReferenceAssignments extends Assignments {
  /** Each token's topic, or -1. */
  readonly topics: Int16Array;
}

const topicsOf = (assignments: Assignments) => (assignments as ReferenceAssignments).topics;

/** The partially collapsed Gibbs sampler (Magnusson, Jonsson, Villani and Broman 2018). */
export const samplerKernels: SamplerKernels = {
  async assignments(_, { counts }): Promise<ReferenceAssignments> {
    const tokens = sum(counts);
    return { tokens, topics: new Int16Array(tokens).fill(-1) };
  },

  readAssignments: async (assignments) => Uint16Array.from(topicsOf(assignments)),

  drawTopics({ out, counts, terms, key }) {
    const [random, K] = [createRandom(key, 'topics'), out.columns];
    const logs = entries(counts).map((n, i) =>
      drawLogGamma(random, n + row(terms, Math.floor(i / K))[PRIOR]),
    );
    const largest = new Float64Array(K).fill(-Infinity);
    logs.forEach((value, i) => (largest[i % K] = Math.max(largest[i % K], value)));
    entries(out).set(logs.map((value, i) => Math.max(Math.exp(value - largest[i % K]), MIN_WEIGHT)));
  },

  sampleTokens(task) {
    const { offsets, words, counts } = countsOf(task.matrix);
    const [random, z] = [createRandom(task.key, 'tokens'), topicsOf(task.assignments)];
    const [alpha, totals] = [row(task.alpha), row(task.topicTotals)];
    const chances = new Float64Array(alpha.length);
    entries(task.wordSums).fill(0);
    for (let d = 0, token = 0; d < task.matrix.documents; d++) {
      const n = row(task.documents, d);
      for (let i = offsets[d]; i < offsets[d + 1]; i++) {
        const [weights, sums] = [row(task.words, words[i]), row(task.wordSums, words[i])];
        for (const end = token + counts[i]; token < end; token++) {
          if (z[token] >= 0) n[z[token]]--;
          for (let k = 0; k < n.length; k++) chances[k] = ((n[k] + alpha[k]) * weights[k]) / totals[k];
          z[token] = drawIndex(random, chances);
          n[z[token]]++;
          sums[z[token]]++;
        }
      }
    }
  },
};
