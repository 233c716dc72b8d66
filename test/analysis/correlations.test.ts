import { describe, expect, test } from 'vitest';
import { crossTabulate, nmiOf } from '../../src/analysis/label-agreement.ts';
import { indices, sum } from '../../src/core/arrays.ts';
import { fit, labelAgreement, topicCorrelations } from '../../src/index.ts';
import { findLinks } from '../../src/views/links.ts';
import { TrendFinder } from '../../src/views/trends.ts';
import { planted, plantedShort } from '../support/planted.ts';
import { plantWording, shuffleMetadata, TOPICS } from '../support/planted-wording.ts';

const lda = (corpus, options = {}) => fit(corpus, { topics: TOPICS, model: 'lda', ...options });
const marked = (model, j) =>
  indices(TOPICS).find((k) => model.topWords(k, { count: 15 }).some(({ word }) => word === `mark${j}`));
const pairOf = (model, ...marks) => marks.map((j) => marked(model, j)).toSorted((a, b) => a - b);
const positive = ({ links }) =>
  links.filter(({ correlation }) => correlation > 0).map(({ topics }) => topics);

describe.each([
  { length: 100, texts: 600 },
  { length: 6, texts: 6000 },
])('texts of $length tokens', (size) => {
  test('independent topics of unequal sizes have no links', async () => {
    const corpus = plantWording({
      ...size,
      metadata: () => ({}),
      alpha: () => [0.5, 0.3, 0.2, 0.15, 0.1, 0.1],
    });
    const { links, matrix } = await topicCorrelations(await lda(corpus), corpus);
    expect(links).toEqual([]);
    expect(Math.min(...matrix)).toBeGreaterThan(-0.1);
  });

  test('two topics that rise together are the only link', async () => {
    const alpha = (_, random) => [...(random() < 0.3 ? [1, 1] : [0.03, 0.03]), 0.15, 0.15, 0.15, 0.15];
    const corpus = plantWording({ ...size, metadata: () => ({}), alpha });
    const model = await lda(corpus);
    const result = await topicCorrelations(model, corpus);
    expect(result.links.map(({ topics }) => topics)).toEqual([pairOf(model, 0, 1)]);
    expect(result.links[0].ratio).toBeGreaterThan(1.5);
    expect(positive(await topicCorrelations(model, await model.infer(corpus)))).toEqual([
      pairOf(model, 0, 1),
    ]);
  });
});

test('one speaker’s pair of topics is no link', async () => {
  const corpus = plantWording({
    texts: 900,
    length: 60,
    metadata: (t) => ({ speaker: t % 4 === 0 ? 'busy' : `s${t % 29}` }),
    alpha: ({ speaker }) => indices(TOPICS).map((k) => (speaker === 'busy' && k < 2 ? 2 : 0.15)),
  });
  const model = await lda(corpus);
  expect(positive(await topicCorrelations(model, corpus))).toEqual([pairOf(model, 0, 1)]);
  expect((await topicCorrelations(model, corpus, { cluster: 'speaker' })).links).toEqual([]);
  const results = { model, corpus };
  const shown = (source) => findLinks(results, new TrendFinder(results), source);
  expect(await shown()).toMatchObject({ links: [], cluster: 'speaker' });
  expect(positive(await shown(''))).toHaveLength(1);
});

test('a question without an answer says why', async () => {
  const [short, long] = [plantedShort().corpus, planted().corpus];
  const mixture = await topicCorrelations(await lda(short, { model: 'mixture', starts: 1 }), short);
  expect(mixture).toMatchObject({ links: [], whyNone: expect.stringContaining('each text one topic') });
  expect((await topicCorrelations(await lda(long, { topics: 3, starts: 1 }), long)).whyNone).toContain(
    'fewer than 5',
  );
});

describe('agreement with labels', () => {
  test('NMI is mutual information over the mean entropy', () => {
    // The mutual information is (2/3) ln 2, and the entropies are ln 2 and ln 3.
    expect(nmiOf(crossTabulate([0, 0, 0, 1, 1, 1], [0, 0, 1, 1, 2, 2], 2, 3))).toBeCloseTo(0.5158037, 6);
    expect(nmiOf(crossTabulate([0, 0, 1, 1], [1, 1, 0, 0], 2, 2))).toBe(1);
    expect(nmiOf(crossTabulate([0, 0, 1, 1], [0, 1, 0, 1], 2, 2))).toBeCloseTo(0, 12);
  });

  test('planted labels agree, and shuffled ones only by chance', async () => {
    const corpus = plantWording({
      texts: 300,
      length: 30,
      metadata: (t) => ({ kind: t < 6 ? null : t % TOPICS, planted: t % TOPICS, tags: `["a", "b${t % 2}"]` }),
      alpha: (row) => indices(TOPICS).map((k) => (k === row.planted ? 20 : 0.1)),
    });
    const model = await lda(corpus);
    const result = await labelAgreement(model, corpus, 'kind');
    expect(result).toMatchObject({ labels: ['0', '1', '2', '3', '4', '5'], texts: 294, leftOut: 6 });
    expect(result.nmi).toBeCloseTo(1, 6);
    expect(result.table[marked(model, 2)]).toEqual([0, 0, 49, 0, 0, 0]);
    const shuffled = await labelAgreement(model, shuffleMetadata(corpus, 1), 'kind');
    expect(sum(shuffled.table.flat())).toBe(294);
    expect(Math.abs(shuffled.nmi - shuffled.chance)).toBeLessThan(0.02);
    await expect(labelAgreement(model, corpus, 'tags')).rejects.toThrow('one label for each text');
  });
});
