import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  buildCorpus,
  corpusFromTokens,
  documentPosterior,
  evidenceOf,
  fitLda,
  fitPlsa,
  loadModel,
  locateTokens,
  prevalence,
  sampleCorpus,
  similarDocuments,
  trainingOverlap,
  typicalDocuments,
  wordTopics,
} from '../../src/index.ts';
import { sliceDocuments } from '../../src/corpus/counts.ts';
import { paragraphs } from '../support/addresses.ts';

test.each([
  [0, 0, 'empty'],
  [0, 3, 'unknown_words'],
  [1, 0, 'ok'],
  [2, 2, 'ok'],
  [2, 3, 'few_known_words'],
  [2, 20, 'few_known_words'],
  [9, 10, 'few_known_words'],
  [10, 20, 'ok'],
  [50, 400, 'few_known_words'],
])('%i known tokens and %i unknown are %s', (known, unknown, status) => {
  expect(evidenceOf(known, unknown)).toBe(status);
});

describe('answers about new texts', async () => {
  const texts = ['Brazil debt talks with banks', 'Wheat and corn harvest exports'];
  const corpus = await buildCorpus([...texts, ...texts, ...texts, 'Of the']);
  const model = await fitLda(corpus, { topics: 2, alpha: [0.1, 0.3] });
  const fresh = [
    'Debt',
    'El gobierno de Brazil anunció ayer nuevas medidas económicas',
    'Buenos días',
    'And so',
  ];
  const inference = await model.infer(fresh);
  const rows = { ...inference, topics: 2, documentLengths: inference.knownTokens };

  test('infer says what each rests on', () => {
    expect(inference.status).toEqual(['ok', 'few_known_words', 'unknown_words', 'empty']);
  });

  test('only one with evidence has similar documents', async () => {
    const lists = await Promise.all(
      fresh.map((_, document) => similarDocuments(model, { ...inference, document })),
    );
    expect(lists.map(({ length }) => length)).toEqual([6, 0, 0, 0]);
    expect(await similarDocuments(model, await model.infer(['Debt']))).toEqual(lists[0]);
    await expect(similarDocuments(model, inference)).rejects.toThrow(/the inference of one text/);
  });

  test('the bare shares of a text with no known word have none', async () => {
    for (const fitted of [model, await fitPlsa(corpus, { topics: 2 })])
      expect(await similarDocuments(fitted, (await fitted.infer([fresh[2]])).docTopic)).toEqual([]);
  });

  test('a chance match has no topic', async () => {
    const topicsOf = async (text, query) =>
      wordTopics(model, query, await locateTokens(text, model)).filter(({ topic }) => topic >= 0);
    expect(await topicsOf(fresh[0], { ...inference, document: 0 })).toHaveLength(1);
    expect(await topicsOf(fresh[1], { ...inference, document: 1 })).toEqual([]);
    expect(await topicsOf(fresh[1], inference.docTopic.subarray(2, 4))).toEqual([]);
  });

  test('only those with evidence are typical, or count towards prevalence', async () => {
    expect(await typicalDocuments(rows, 0)).toMatchObject([{ document: 0, tokens: 1 }]);
    const metadata = fresh.map((_, d) => ({ group: d % 2 ? 'odd' : 'even' }));
    expect(await prevalence(rows, { ...inference.corpus, metadata }, 'group')).toMatchObject({
      bins: [{ label: 'even', texts: 1, tokens: 1 }],
      leftOut: 3,
    });
  });

  test('the posterior of an empty document says that it is', async () => {
    expect(await documentPosterior(model, 0)).toMatchObject({ status: 'ok', tokens: 4 });
    expect(await documentPosterior(model, 6)).toMatchObject({ status: 'empty', tokens: 0 });
  });
});

test("a model of real speeches accepts other speeches' sentences, and not other languages", async () => {
  const model = await fitLda(await buildCorpus(paragraphs(8)), { topics: 2, maxPasses: 1 });
  const sentences = paragraphs(60, 3).flatMap((text) => text.match(/[^.]{40,}\./g) ?? []);
  const { status } = await model.infer(sentences);
  expect(status.filter((one) => one === 'ok').length / status.length).toBeGreaterThan(0.97);
  const foreign = await model.infer([
    'El gobierno de Mexico anunció ayer un plan general para reducir la deuda del país.',
    'Le président a présenté un budget important pour la nation, mais les députés ne sont pas convaincus.',
    'Die Bank hat den Plan der Regierung gestern in Washington scharf kritisiert.',
  ]);
  expect(foreign.status).toEqual(Array(3).fill('few_known_words'));
});

describe('trainingOverlap', async () => {
  const { corpus } = sampleCorpus({ topics: 3, documents: 3000, vocabulary: 200, length: 20, seed: 1 });
  const part = (start, end) => ({
    ...sliceDocuments(corpus, start, end),
    vocabulary: corpus.vocabulary,
    ids: corpus.ids.slice(start, end),
  });
  const model = await fitLda(part(0, 1500), { topics: 3, maxPasses: 1 });

  test('knows the training documents, a part of them, and new ones', async () => {
    expect(await trainingOverlap(model, part(0, 1500))).toMatchObject({
      share: 1,
      note: expect.stringContaining('on these documents'),
    });
    expect((await trainingOverlap(model, part(0, 500))).share).toBeGreaterThan(0.8);
    const half = await trainingOverlap(model, part(750, 2250));
    expect(half.share).toBeCloseTo(0.5, 0.7);
    expect(half.note).toMatch(/about [456]0%/);
    expect(await trainingOverlap(model, part(1500, 3000))).toEqual({ share: 0, recognised: 0 });
  });

  test('without hashes, knows only the whole corpus', async () => {
    const old = { ...model, state: undefined };
    expect((await trainingOverlap(old, part(0, 1500))).share).toBe(1);
    expect((await trainingOverlap(old, part(1500, 3000))).share).toBeNull();
    const stored = loadModel(readFileSync('test/fixtures/models/1-cvb0.safetensors'));
    expect((await trainingOverlap(stored, corpusFromTokens([stored.vocabulary]))).share).toBeNull();
  });
});
