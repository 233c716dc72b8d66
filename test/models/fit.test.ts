import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  corpusFromCounts,
  corpusFromSentences,
  corpusFromTokens,
  fitLda,
  fitPlsa,
  fitRatm,
  loadModel,
  perplexity,
  saveModel,
} from '../../src/index.ts';
import { planted, rowOf, tokensOf, topicErrors, total, variation } from '../support/planted.ts';

const truth = planted();
const inSentences = (documents) =>
  corpusFromSentences(documents.map((tokens) => [0, 1, 2].map((s) => tokens.filter((_, t) => t % 3 === s))));
const corpus = inSentences([...tokensOf(truth.corpus), []]);
const lda = (method) => (input, options) => fitLda(input, { method, ...options });
const FITS = {
  cvb0: lda('cvb0'),
  vb: lda('vb'),
  online: lda('online'),
  gibbs: lda('gibbs'),
  plsa: fitPlsa,
  ratm: fitRatm,
};

/** The planted topics over another vocabulary's order. */
function plantedFor({ vocabulary }) {
  const ids = vocabulary.map((word) => truth.corpus.vocabulary.indexOf(word));
  return Float32Array.from([0, 1, 2, 3, 4].flatMap((k) => ids.map((w) => truth.topicWord[k * 200 + w])));
}

function expectDistributions(table, width) {
  expect(table.every((p) => p >= 0)).toBe(true);
  for (let r = 0; r < table.length / width; r++) expect(total(rowOf(table, width, r))).toBeCloseTo(1, 4);
}

describe.each(Object.entries(FITS))('%s', (name, fit) => {
  const fitted = fit(corpus, { topics: 5 });

  test('recovers planted topics, largest first, with a row for every document', async () => {
    const model = await fitted;
    expect(Math.max(...topicErrors(model, plantedFor(model)))).toBeLessThan(0.08);
    expect([...model.topicSizes]).toEqual([...model.topicSizes].toSorted((a, b) => b - a));
    expect(model.docTopic).toHaveLength(301 * 5);
    expectDistributions(model.topicWord, corpus.vocabulary.length);
    expectDistributions(model.docTopic, 5);
    expect(total(model.wordCounts) / total(corpus.counts)).toBeCloseTo(1, 3);
    expect(model.training).toMatchObject({
      converged: name !== 'gibbs',
      passes: model.training.history.length,
    });
  });

  test('infers what it fitted, whatever the batch, also after saving', async () => {
    const model = await fitted;
    const { docTopic } = await model.infer(corpus);
    expect(variation(docTopic, model.docTopic) / 301).toBeLessThan(0.03);
    const alone = await loadModel(saveModel(model)).infer(inSentences(tokensOf(truth.corpus, 7, 8)));
    expect(alone.docTopic).toEqual(rowOf(docTopic, 5, 7));
  });

  test('counts unknown words, and gives an empty document the prior', async () => {
    const model = await fitted;
    const result = await model.infer(
      corpusFromSentences([[['unseen', 'unseen']], [[model.vocabulary[0], 'unseen']]]),
    );
    expect([[...result.unknownTokens], [...result.knownTokens]]).toEqual([
      [2, 1],
      [0, 1],
    ]);
    for (const share of rowOf(result.docTopic, 5, 0)) expect(share).toBeCloseTo(0.2, 6);
    expect((await model.infer([])).docTopic).toHaveLength(0);
  });

  test('continues from a saved model, keeping its numbers and names', async () => {
    const from = { ...loadModel(saveModel(await fitted)), names: ['a', 'b', '', 'd', 'e'] };
    const next = await fit(inSentences([...tokensOf(truth.corpus, 0, 200), ['novel', 'novel']]), { from });
    expect(next.names).toEqual(from.names);
    expect(next.vocabulary).toContain('novel');
    for (let k = 0; k < 5; k++)
      expect(next.topWords(k, { count: 3 }).map(({ word }) => word)).toContain(from.topWords(k)[0].word);
  });

  test('puts seed words in their topics', async () => {
    const model = await fitted;
    const seedWords = [4, 2].map((k) =>
      model.topWords(k, { count: 2, relevance: 0.6 }).map(({ word }) => word),
    );
    const seeded = await fit(corpus, { topics: 5, seedWords, seed: 9 });
    const V = model.vocabulary.length;
    [4, 2].forEach((old, k) =>
      expect(variation(rowOf(seeded.topicWord, V, k), rowOf(model.topicWord, V, old))).toBeLessThan(0.1),
    );
    const held = rowOf(seeded.wordCounts, 5, seeded.vocabulary.indexOf(seedWords[0][0]));
    expect(held[0] / total(held)).toBeGreaterThan(0.9);
    expect(total(seeded.wordCounts) / total(corpus.counts)).toBeCloseTo(1, 3);
  });

  test('reports every pass, with top words and a checkpoint on request', async () => {
    const seen = [];
    const asked: Promise<unknown>[] = [];
    const onProgress = (progress) => {
      seen.push([progress.stage, progress.pass]);
      if (progress.stage === 'fit' && progress.pass === 2) asked.push(progress.topWords(4), progress.model());
    };
    const options = { topics: 5, warmStart: 2, maxPasses: 3, tolerance: 0 };
    const model = await fit(corpus, { ...options, onProgress });
    const [words, checkpoint] = await Promise.all(asked);
    expect(seen).toEqual([
      ['warm-start', 1],
      ['warm-start', 2],
      ['fit', 1],
      ['fit', 2],
      ['fit', 3],
    ]);
    expect(words.map((list) => list.length)).toEqual([4, 4, 4, 4, 4]);
    expect((await fit(corpus, { from: loadModel(saveModel(checkpoint)), maxPasses: 1 })).topics).toBe(5);
    expect(model.topicWord).toEqual((await fit(corpus, options)).topicWord);
  });

  test.each(['before', 'warm-start', 'fit'])('aborts at the stage %s', async (when) => {
    const controller = new AbortController();
    if (when === 'before') controller.abort();
    const onProgress = ({ stage }) => stage === when && controller.abort();
    await expect(fit(corpus, { topics: 5, signal: controller.signal, onProgress })).rejects.toMatchObject({
      code: 'aborted',
    });
  });

  test('gives finite distributions for any small corpus', async () => {
    const documents = fc.array(fc.array(fc.constantFrom(...'abcdef'.split('')), { maxLength: 6 }), {
      minLength: 1,
      maxLength: 5,
    });
    const property = fc.asyncProperty(documents, fc.integer({ min: 1, max: 9 }), async (lists, topics) => {
      const model = await fit(inSentences([...lists, ['a']]), { topics, maxPasses: 12 });
      expectDistributions(model.topicWord, model.vocabulary.length);
      expectDistributions(model.docTopic, topics);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

test.each(['cvb0', 'vb', 'plsa'])('%s stays finite, normalised and distinct at K = 1000', async (name) => {
  const large = planted({ topics: 1000, documents: 3000, vocabulary: 1500, eta: 0.004, alpha: 0.001 }).corpus;
  const model = await FITS[name](large, {
    topics: 1000,
    maxPasses: 2,
    starts: name === 'cvb0' ? undefined : 1,
  });
  expectDistributions(model.topicWord, 1500);
  expect(new Set(model.topicSizes).size).toBeGreaterThan(900);
});

test('held-out perplexity is best near the planted K, and one topic scores as word frequencies do', async () => {
  const [train, held] = [tokensOf(truth.corpus, 0, 250), tokensOf(truth.corpus, 250)].map((lists) =>
    corpusFromTokens(lists),
  );
  const scores = await Promise.all(
    [1, 2, 5].map(async (topics) => perplexity(await fitLda(train, { topics }), held)),
  );
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  const even = corpusFromTokens(['abcdabcd'.split(''), 'dcba'.split('')]);
  expect(await perplexity(await fitLda(even, { topics: 1 }), even)).toBeCloseTo(4, 4);
});

test.each(['cvb0', 'online'])('under %s, seeding a topic of a fitted model moves it', async (method) => {
  const from = await fitLda(corpus, { topics: 5 });
  const words = (model, k) => model.topWords(k, { count: 3, relevance: 0.6 }).map(({ word }) => word);
  const model = await fitLda(corpus, { from, method, seedWords: [words(from, 3)] });
  const V = from.vocabulary.length;
  for (const word of words(from, 3)) {
    const counts = rowOf(model.wordCounts, 5, model.vocabulary.indexOf(word));
    expect(counts[0] / total(counts)).toBeGreaterThan(0.9);
  }
  for (const k of [1, 2, 4])
    expect(variation(rowOf(model.topicWord, V, k), rowOf(from.topicWord, V, k))).toBeLessThan(0.25);
});

test('a tempered model is continued at its temperature', async () => {
  const from = await fitPlsa(corpus, { topics: 2, temperature: 0.8, maxPasses: 1 });
  expect((await fitPlsa(corpus, { from, maxPasses: 1 })).training.settings.temperature).toBe(0.8);
});

test('fractional weights keep topics apart', async () => {
  const model = await fitLda(
    corpusFromCounts({ ...truth.corpus, counts: truth.corpus.counts.map((c) => c / 10) }),
    { topics: 5 },
  );
  expect(Math.max(...topicErrors(model, truth.topicWord))).toBeLessThan(0.12);
});

test('identical topics are pointed out', async () => {
  const model = await fitLda(truth.corpus, { topics: 4, eta: 1e5 });
  expect(model.training.notes.join()).toMatch(/Topics \d and \d are nearly the same/);
});

test.each([
  [{ topics: 0 }, /topics must be a whole number from 1 to 4096, but is 0/],
  [{ topics: 4097 }, /topics/],
  [{ topics: 3000, starts: 3 }, /starts must be at most 2 with 3000 topics/],
  [{ topics: NaN }, /is NaN/],
  [{ topics: '5' }, /is "5"/],
  [{ topics: undefined }, /topics/],
  [{ alpha: -1 }, /alpha/],
  [{ alpha: [1, 2] }, /length of alpha must be 5/],
  [{ eta: [1, 2] }, /length of eta/],
  [{ eta: NaN }, /eta/],
  [{ method: 'mcmc' }, /one of cvb0, gibbs, online, vb/],
  [{ maxPasses: 0 }, /maxPasses/],
  [{ iterations: 5 }, /no option "iterations"/],
  [{ burnIn: 5 }, /burnIn does not apply to the method cvb0.*use method: 'gibbs'/],
  [{ backend: 'cuda' }, /backend/],
  [{ threads: 0 }, /threads/],
  [{ signal: new AbortController() }, /an AbortSignal/],
  [{ from: {} }, /a fitted model/],
  [{ seedWords: ['a'] }, /lists of words/],
  [{ seedWords: [['absent']] }, /None of topic 0's seed words/],
])('refuses %o before any work', async (options, message) => {
  const refusal = fitLda(corpus, { topics: 5, onProgress: () => expect.unreachable(), ...options });
  await expect(refusal).rejects.toMatchObject({
    code: 'invalid-option',
    message: expect.stringMatching(message),
  });
});

test.each([
  [
    'no tokens',
    () =>
      fitLda(corpusFromCounts({ offsets: [0, 0], words: [], counts: [], vocabulary: ['a'] }), { topics: 2 }),
    'empty-corpus',
  ],
  [
    'a changed count',
    () => fitLda({ ...corpus, counts: corpus.counts.map((c) => -c) }, { topics: 2 }),
    'invalid-corpus',
  ],
  ['a promise of a corpus', () => fitLda(Promise.resolve(corpus), { topics: 2 }), 'invalid-corpus'],
  [
    'fractions for Gibbs',
    () => FITS.gibbs({ ...corpus, counts: corpus.counts.map((c) => c / 2) }, { topics: 2 }),
    'invalid-corpus',
  ],
  [
    'counts that are not the sentences',
    () => fitRatm({ ...corpus, counts: corpus.counts.map(() => 1) }, { topics: 2 }),
    'invalid-corpus',
  ],
  [
    'a checkpoint of the warm start',
    () => fitLda(corpus, { topics: 2, onProgress: ({ model }) => model() }),
    'invalid-option',
  ],
  ['a promise of a model', () => perplexity(fitLda(corpus, { topics: 1 }), corpus), 'invalid-option'],
  ['bare counts for RATM', () => fitRatm(truth.corpus, { topics: 2 }), 'invalid-corpus'],
])('refuses %s', (_, fit, code) => expect(fit()).rejects.toMatchObject({ code }));
