import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { outline } from '../../src/analysis/branches.ts';
import { indices } from '../../src/core/arrays.ts';
import { createRandom } from '../../src/core/random.ts';
import {
  buildCorpus,
  corpusFromTokens,
  createModel,
  fit,
  loadModel,
  mergeTopics,
  modelData,
  modelFromCounts,
  saveModel,
  topicTree,
} from '../../src/index.ts';
import { METHOD_NAMES } from '../../src/models/registry.ts';
import { splitTopic } from '../../src/models/split-topic.ts';
import { describeMethods } from '../../src/views/methods.ts';
import { themedRows } from '../demo/samples.ts';
import { rowOf, total } from '../support/planted.ts';

const FAMILIES = [
  [0, 3, 6, 9],
  [1, 4, 7, 10],
  [2, 5, 8, 11],
];
const NONE = new Float32Array(0);

/** Topic k has two words of its own, and is of family k % 3. A family shares its documents, or else a word. */
function families(sharing) {
  const random = createRandom(1, 'families');
  const vocabulary = [...indices(24).map((w) => `own${w >> 1}-${w & 1}`), 'family0', 'family1', 'family2'];
  const wordCounts = new Float32Array(27 * 12);
  for (let w = 0; w < 24; w++) wordCounts[w * 12 + (w >> 1)] = 100 - w;
  if (sharing === 'words') for (let k = 0; k < 12; k++) wordCounts[(24 + (k % 3)) * 12 + k] = 50;
  const documentCounts = new Float32Array(sharing === 'words' ? 0 : 120 * 12);
  for (let d = 0; d < documentCounts.length / 12; d++)
    for (let i = 0; i < 2; i++) documentCounts[d * 12 + FAMILIES[d % 3][Math.floor(4 * random())]] += 10;
  const priors = { alpha: new Float32Array(12).fill(0.1), eta: new Float32Array(27).fill(0.01) };
  return modelFromCounts({ vocabulary, wordCounts, documentCounts, ...priors, method: 'cvb0' });
}

const model = await families('documents');
const columnOf = (table, width, k) => table.filter((_, i) => i % width === k);
const expectClose = (a, b) => {
  expect(a.length).toBe(b.length);
  expect(Math.max(0, ...a.map((value, i) => Math.abs(value - b[i]) / (1 + b[i])))).toBeLessThan(1e-5);
};

describe('topicTree', () => {
  test.each(['documents', 'words'])('finds families of topics that share only %s', async (sharing) => {
    const { branches } = await topicTree(await families(sharing), { branches: 3 });
    expect(branches.map(({ topics }) => topics)).toEqual(FAMILIES);
    expect(total(branches.map(({ size }) => size))).toBeCloseTo(1);
    expect(branches[1].words[0]).toBe(sharing === 'words' ? 'family1' : 'own1-0');
  });

  test.each([1, 2, 5, 12])('has every topic once under %i branches', async (count) => {
    const { branches } = await topicTree(model, { branches: count });
    expect(branches).toHaveLength(count);
    const leaves = outline(branches).filter(({ branch }) => branch.branches.length === 0);
    expect(leaves.flatMap(({ branch }) => branch.topics).toSorted((a, b) => a - b)).toEqual(indices(12));
  });

  test('takes one topic, and empty ones', async () => {
    const one = await mergeTopics(model, { topics: 1 });
    expect((await topicTree(one)).branches).toMatchObject([{ topics: [0], size: 1, branches: [] }]);
    const emptied = { ...modelData(model), wordCounts: model.wordCounts.map((n, i) => (i % 12 < 2 ? 0 : n)) };
    expect(JSON.stringify(await topicTree(emptied))).not.toContain('null');
  });

  test('pauses, so that it can be aborted', async () => {
    const [K, V] = [1000, 2000];
    const large = await modelFromCounts({
      vocabulary: indices(V).map(String),
      wordCounts: new Float32Array(V * K).map((_, i) => Number(i % 97 === 0)),
      documentCounts: NONE,
      alpha: new Float32Array(K).fill(0.1),
      eta: new Float32Array(V).fill(0.01),
      method: 'cvb0',
    });
    await expect(topicTree(large, { signal: AbortSignal.timeout(5) })).rejects.toThrow(/timeout|abort/i);
  });
});

describe('mergeTopics', () => {
  test('joins chosen topics in the place of the first, and leaves the others as they were', async () => {
    const merged = await mergeTopics(model, { groups: [[7, 1]] });
    expect(merged.topics).toBe(11);
    expectClose(rowOf(merged.topicWord, 27, 7), rowOf(model.topicWord, 27, 8));
    expectClose(columnOf(merged.docTopic, 11, 7), columnOf(model.docTopic, 12, 8));
    const [a, b] = [1, 7].map((k) => columnOf(model.docTopic, 12, k));
    expectClose(
      columnOf(merged.docTopic, 11, 1),
      a.map((share, d) => share + b[d]),
    );
    expect(merged.topWords(1, { count: 4 }).map(({ word }) => word)).toEqual([
      'own1-0',
      'own1-1',
      'own7-0',
      'own7-1',
    ]);
  });

  test('carries names and seed words, and drops what held only for the fitted topics', async () => {
    const given = createModel({
      ...modelData(model),
      names: indices(12).map((k) => ({ 0: 'Trade', 3: 'Tax', 6: 'Tax', 10: 'War' })[k] ?? ''),
      training: {
        ...model.training,
        agreement: indices(12).map(() => 1),
        notes: ['Topics 3 and 6 are nearly the same.', 'It ran on the CPU.'],
        settings: { seedWords: [['a'], ['b'], [], ['c', 'a']] },
      },
    });
    const { names, training, alpha } = await mergeTopics(given, { topics: 3 });
    expect(names).toEqual(['Trade + Tax', 'War + others', '']);
    expect([training.settings.seedWords, training.notes]).toEqual([
      [['a', 'c'], ['b'], []],
      ['It ran on the CPU.'],
    ]);
    expect(training).not.toHaveProperty('agreement');
    expectClose(alpha, [0.4, 0.4, 0.4]);
  });

  test.each([
    [{}, /Give either topics/],
    [{ topics: 2, groups: [[0, 1]] }, /Give either topics/],
    [{ topics: 12 }, /from 1 to 11/],
    [{ groups: [0, 1] }, /lists of topic numbers/],
    [{ groups: [] }, /two topics or more/],
    [{ groups: [[0]] }, /two topics or more/],
    [{ groups: [[0, 12]] }, /from 0 to 11/],
    [
      {
        groups: [
          [0, 1],
          [1, 2],
        ],
      },
      /Topic 1 is in groups twice/,
    ],
  ])('refuses %j', (options, message) => expect(mergeTopics(model, options)).rejects.toThrow(message));

  test('gives a streamed model rows only from a corpus', async () => {
    const corpus = corpusFromTokens(themedRows(30).map(({ text }) => text.split(' ')));
    const streamed = await fit(() => [corpus], { topics: 4, method: 'online' });
    expect((await mergeTopics(streamed, { topics: 2 })).docTopic).toHaveLength(0);
    expect((await mergeTopics(streamed, { topics: 2, corpus })).docTopic).toHaveLength(60);
  });

  test('takes a file of version 1', async () => {
    const stored = loadModel(readFileSync('test/fixtures/models/1-online.safetensors'));
    expect(loadModel(saveModel(await mergeTopics(stored, { topics: 1 }))).topics).toBe(1);
  });

  test("keeps a loaded model's own tokeniser", async () => {
    const tokenizer = (text) => text.split(' ');
    const fitted = await fit(await buildCorpus(themedRows(30), { tokenizer }), { topics: 3, starts: 1 });
    const merged = await mergeTopics(loadModel(saveModel(fitted), { tokenizer }), { topics: 2 });
    expect((await merged.infer(['bread flour'])).knownTokens[0]).toBe(2);
  });
});

const texts = themedRows(90).map(({ text }) => text);
const corpus = await buildCorpus(texts);

/** A text's likeliest topic, for one text of each theme. */
const topsOf = ({ docTopic }, K) =>
  [3, 4, 5].map((d) => rowOf(docTopic, K, d).findIndex((share) => share > 0.5));

describe.each(METHOD_NAMES)('a model by %s', async (method) => {
  const fitted = await fit(corpus, { topics: 3, method, starts: 2 });
  const merged = await mergeTopics(fitted, { groups: [[0, 2]] });

  test.each([
    ['merged', 2, /After the fit we merged topics of our choice, which left 2\./, () => merged],
    [
      'cut',
      2,
      /After the fit we merged 3 topics into 2 by/,
      () => mergeTopics(fitted, { topics: 2, corpus }),
    ],
    [
      'merged and split again',
      3,
      /left 2, then split 1 topic in two/,
      () => splitTopic(merged, corpus, 0, {}),
    ],
  ])('is whole when %s', async (_, K, told, edit) => {
    const edited = loadModel(saveModel(await edit()));
    const tops = topsOf(edited, K);
    expect(new Set(tops.filter((top) => top >= 0)).size).toBe(K);
    expect(topsOf(await edited.infer(texts), K)).toEqual(tops);
    expect(total(edited.docTopic)).toBeCloseTo(90, 3);
    expect(total(edited.wordCounts) / total(fitted.wordCounts)).toBeCloseTo(1, 4);
    expect(edited.tokenTopics?.every((k) => k < K) ?? true).toBe(true);
    expect(describeMethods(edited, corpus, 0)).toMatch(told);
    expect(describeMethods(edited, corpus, 0)).toContain('with 3 topics');
    const continued = await fit(corpus, { from: edited, maxPasses: 4 });
    expect(topsOf(continued, K)).toEqual(tops);
    expect(describeMethods(continued, corpus, 0)).toMatch(
      RegExp(`with ${K} topics.*Before this fit we had merged`),
    );
  });

  test('keeps its other topics exactly when one is split', async () => {
    const split = await splitTopic(merged, corpus, 0, {});
    expect(columnOf(split.wordCounts, 3, 1)).toEqual(columnOf(merged.wordCounts, 2, 1));
    expect(columnOf(split.docTopic, 3, 1)).toEqual(columnOf(merged.docTopic, 2, 1));
  });
});
