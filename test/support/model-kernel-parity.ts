import { describe, expect, test } from 'vitest';
import { indices, sum } from '../../src/core/arrays.ts';
import { awkwardCorpus } from '../../src/engine/parity/awkward-corpus.ts';
import { compareChances, SHARE_TOLERANCE } from '../../src/engine/parity/chance-cases.ts';
import { compareKernels, KERNEL_TOLERANCE } from '../../src/engine/parity/compare.ts';
import {
  compareSamplers,
  countsAgree,
  SAMPLER_TOLERANCE,
  samplerRequest,
} from '../../src/diagnostics/sampler-parity.ts';
import { certainDrawCases } from '../../src/engine/parity/sampler-cases.ts';
import { sceneRequest, tableOf } from '../../src/engine/parity/scene.ts';
import { sentenceCase, withSentences } from '../../src/engine/parity/sentence-case.ts';
import { awkward, type EngineFactory, using } from './kernel-parity.ts';

/** Gibbs sampling's kernels, by distribution. */
export function samplerParitySuite(name: string, open: EngineFactory, topicCounts = [1, 7, 100, 257]) {
  describe(`samplers on ${name}`, () => {
    test.each(topicCounts)('draw as the reference does at K = %i', async (K) => {
      const trials = K > 10 ? 2000 : 6000;
      const deviations = await using(open, samplerRequest(K, trials), (engine) =>
        compareSamplers(engine, trials),
      );
      expect(deviations).toHaveLength(2);
      expect(deviations.filter(({ deviation }) => deviation > SAMPLER_TOLERANCE)).toEqual([]);
    });

    test.each(topicCounts)('give exactly the draws that are certain at K = %i', async (K) => {
      const corpus = awkward(false);
      const request = {
        ...sceneRequest(corpus, K),
        documentTables: 4,
        wordTables: 5,
        tokens: sum(corpus.counts),
      };
      const errors = await using(open, request, (engine) =>
        compareKernels(engine, corpus, { casesOf: certainDrawCases }),
      );
      expect(errors.map(({ error }) => error < KERNEL_TOLERANCE)).toEqual([true, true]);
    });

    test.each(topicCounts)('draw events with their known chances at K = %i', async (K) => {
      const gaps = await using(open, samplerRequest(K, 5000), compareChances);
      expect(gaps.map(({ error }) => error < SHARE_TOLERANCE / 2)).toEqual([true, true, true]);
    });

    test('keep exact counts and the order of tokens in long documents, and repeat for one key', async () => {
      const corpus = awkward(false);
      corpus.counts[corpus.offsets[2]] = 4500;
      const [K, V, tokens] = [7, corpus.vocabulary.length, sum(corpus.counts)];
      const sample = (key: number) =>
        using(open, { ...sceneRequest(corpus, K), tokens }, async (engine) => {
          const matrix = await engine.matrix(corpus, V);
          const task = {
            matrix,
            assignments: await engine.assignments(matrix, corpus),
            documents: engine.table('documents', matrix.documents),
            // Word w can have only the topics w % 6 and 6.
            words: tableOf(engine, 'words', V, (w, k) => (k === 6 || k === w % 6 ? 1 : 1e-18)),
            alpha: tableOf(engine, 'topics', 1, () => 0.5),
            topicTotals: tableOf(engine, 'topics', 1, () => 1),
            wordSums: tableOf(engine, 'words', V, () => 9),
          };
          for (const sweep of [0, 1]) engine.sampleTokens({ ...task, key: key + sweep });
          const topics = await engine.readAssignments(task.assignments);
          expect(
            countsAgree(corpus, topics, await engine.read(task.documents), await engine.read(task.wordSums)),
          ).toBe(true);
          return topics;
        });
      const topics = await sample(1);
      const words = [...corpus.words].flatMap((word, i) => Array(corpus.counts[i]).fill(word));
      expect(topics).toHaveLength(tokens);
      expect(words.filter((word, t) => topics[t] !== 6 && topics[t] !== word % 6)).toEqual([]);
      expect((await sample(1)).join()).toBe(topics.join());
      expect((await sample(3)).join()).not.toBe(topics.join());
    });
  });
}

/** RATM's kernel. */
export function sentenceParitySuite(name: string, open: EngineFactory) {
  const corpus = awkwardCorpus({ lengths: indices(700).map((s) => (s * 5) % 9), words: 50 });
  const lengths = [0, 1, 2, 3, 9, 513, 0, 40];
  test.each([
    [1, 3, 5],
    [7, 0, 5],
    [7, 3, 1e9],
    [7, 8, 0.1],
    [100, 3, 5],
  ])(
    `attend on ${name} agrees with the reference at K = %i, window %i, concentration %d`,
    async (K, window, concentration) => {
      const casesOf = async (scene) => [await sentenceCase(scene, { window, concentration, lengths })];
      const request = withSentences(sceneRequest(corpus, K));
      const [{ error }] = await using(open, request, (engine) => compareKernels(engine, corpus, { casesOf }));
      expect(error).toBeLessThan(KERNEL_TOLERANCE);
    },
  );
}
