import { describe, expect, test } from 'vitest';
import { indices } from '../../src/core/arrays.ts';
import { awkwardCorpus } from '../../src/engine/parity/awkward-corpus.ts';
import { relativeError } from '../../src/engine/parity/compare.ts';
import type { BackendChoice } from '../../src/engine/open.ts';
import { fit as fitModel, fitLda, fitPlsa, perplexity } from '../../src/models/index.ts';

/** Empty documents, one-token documents, and a first document of 100,000 tokens. */
function unevenCorpus() {
  const corpus = awkwardCorpus({ lengths: [40, 0, 0, 1, 1, 9, 20, 30, 0], words: 50 });
  const book = corpus.counts.subarray(0, 40);
  book.forEach((_, i) => (book[i] = Math.ceil(10_000 / (i + 1))));
  book[0] += 100_000 - book.reduce((a, b) => a + b);
  return corpus;
}

// The second has a word in every document. Both are small, since the tests' adapter is slow.
const CORPORA = [unevenCorpus(), awkwardCorpus({ lengths: indices(30).map((d) => 1 + (d % 9)), words: 40 })];
const PURE = { warmStart: 0, tolerance: 0, sortTopics: false };
const METHODS = {
  cvb0: (corpus, options) => fitLda(corpus, { ...PURE, method: 'cvb0', ...options }),
  vb: (corpus, options) => fitLda(corpus, { ...PURE, method: 'vb', innerIterations: 2, ...options }),
  plsa: (corpus, options) => fitPlsa(corpus, { ...PURE, ...options }),
};
const CASES = Object.keys(METHODS).flatMap((method) =>
  [1, 7, 100, 257].map((topics) => [method, topics] as const),
);

const references = new Map();

/** Kept, since several suites in one file compare with the same fits. */
function referenceFit(method: string, corpus: number, options) {
  const key = JSON.stringify([method, corpus, options]);
  if (!references.has(key))
    references.set(key, METHODS[method](CORPORA[corpus], { ...options, backend: 'reference' }));
  return references.get(key);
}

/** Whole fits against the reference. `choose` gives the options that pick the backend. */
export function fitParitySuite(name: string, choose: () => BackendChoice | Promise<BackendChoice>) {
  describe(`fits on ${name}`, () => {
    test.each(CASES)(
      '%s at K = %i is within 1e-4 after one pass and 1e-3 after ten',
      async (method, topics) => {
        const choice = await choose();
        for (const [corpus, maxPasses, bound] of [
          [0, 1, 1e-4],
          [0, 10, 1e-3],
          [1, 1, 1e-4],
          [1, 10, 1e-3],
        ]) {
          const actual = await METHODS[method](CORPORA[corpus], { topics, maxPasses, ...choice });
          const expected = await referenceFit(method, corpus, { topics, maxPasses });
          const where = `corpus ${corpus}, ${maxPasses} passes`;
          expect(actual.training).toMatchObject({ backend: choice.backend, passes: maxPasses });
          for (const table of ['topicWord', 'docTopic', 'wordCounts']) {
            expect(relativeError(actual[table], expected[table]), `${table}, ${where}`).toBeLessThan(bound);
          }
          expect(relativeError(actual.training.history, expected.training.history), where).toBeLessThan(
            bound,
          );
        }
      },
    );

    test.each([1, 7, 33])(
      'a mixture at K = %i fits, infers and scores as the reference does',
      async (topics) => {
        const [choice, corpus] = [await choose(), CORPORA[1]];
        const options = { ...PURE, model: 'mixture', topics, maxPasses: 3, background: 0.3 };
        const actual = await fitModel(corpus, { ...options, ...choice });
        const expected = await fitModel(corpus, { ...options, backend: 'reference' });
        for (const table of ['topicWord', 'docTopic', 'topicWeights'])
          expect(relativeError(actual[table], expected[table]), table).toBeLessThan(1e-3);
        expect(relativeError(actual.training.history, expected.training.history)).toBeLessThan(1e-3);
        expect(await fitModel(corpus, { ...options, ...choice })).toHaveProperty('docTopic', actual.docTopic);

        const apply = async (where) => [
          await perplexity(expected, corpus, where),
          ...(await expected.infer(corpus, where)).docTopic,
        ];
        const [[score, ...shares], [wanted, ...wantedShares]] = [
          await apply(choice),
          await apply({ backend: 'reference' }),
        ];
        expect(score / wanted).toBeCloseTo(1, 3);
        expect(relativeError(shares, wantedShares)).toBeLessThan(1e-4);
      },
    );

    test.each(Object.keys(METHODS))('%s gives the same bytes for one seed', async (method) => {
      const options = { topics: 100, maxPasses: 4, seed: 5, ...(await choose()) };
      const fit = async () => {
        const { topicWord, docTopic, training } = await METHODS[method](CORPORA[0], options);
        return [topicWord.join(), docTopic.join(), training.history];
      };
      expect(await fit()).toEqual(await fit());
    });
  });
}
