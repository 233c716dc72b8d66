import { beforeAll, describe, expect, test } from 'vitest';
import { indices } from '../../src/core/arrays.ts';
import { buildCorpus, fit, wordsByGroup } from '../../src/index.ts';
import { TrendFinder } from '../../src/views/trends.ts';
import { WordingFinder } from '../../src/views/wordings.ts';
import { tokensOf } from '../support/planted.ts';
import { CHANGING, PERIOD_WORDS, plantWording, shuffleMetadata, TOPICS } from '../support/planted-wording.ts';

const lda = (corpus, options = {}) => fit(corpus, { topics: TOPICS, model: 'lda', ...options });
const spelt = (words) => words.map(({ word }) => word);
const topicWith = (model, word) =>
  indices(model.topics).find((k) => spelt(model.topWords(k, { count: 15 })).includes(word));

/** Every distinctive word, as "topic group word". */
function found({ topics }) {
  return topics
    .flatMap(({ topic, groups }) =>
      groups.flatMap(({ label, distinctive }) => distinctive.map(({ word }) => `${topic} ${label} ${word}`)),
    )
    .toSorted();
}

const planted = (k) =>
  Object.entries(PERIOD_WORDS)
    .flatMap(([year, words]) => words.map((word) => `${k} ${year} ${word}`))
    .toSorted();

describe.each([
  { length: 100, texts: 450 },
  { length: 6, texts: 6000 },
])('texts of $length tokens', (size) => {
  test('a planted change of wording is recovered, and none is shown for shuffled periods', async () => {
    const corpus = plantWording({ ...size, ...CHANGING });
    const model = await lda(corpus);
    const k = topicWith(model, 'mark0');
    const result = await wordsByGroup(model, corpus, 'year');
    expect(found(result)).toEqual(planted(k));
    for (const { weight } of result.topics[k].groups.flatMap(({ distinctive }) => distinctive))
      expect(Math.abs(weight - 0.05)).toBeLessThan(0.02);
    expect(spelt(result.topics[k].series).toSorted()).toEqual(Object.values(PERIOD_WORDS).flat().toSorted());
    for (const seed of indices(10))
      expect(found(await wordsByGroup(model, shuffleMetadata(corpus, seed), 'year'))).toEqual([]);
  });

  test('more of a topic is not another wording', async () => {
    const alpha = ({ year }) => indices(TOPICS).map((k) => (year === 1990 + 10 * k ? 0.45 : 0.15));
    const corpus = plantWording({ ...size, metadata: CHANGING.metadata, alpha });
    expect(found(await wordsByGroup(await lda(corpus), corpus, 'year'))).toEqual([]);
  });
});

describe('repeated words', () => {
  let corpus, model, k;
  beforeAll(async () => {
    corpus = plantWording({
      texts: 600,
      length: 80,
      metadata: (t) => ({
        text: t,
        speaker: `s${t % 20}`,
        party: t % 20 < 5 ? 'small' : 'large',
        rare: t < 2 ? 'few' : 'most',
      }),
      alpha: ({ text, speaker }) =>
        indices(TOPICS).map((j) => (j === 0 && (text === 1 || speaker === 's2') ? 2 : 0.15)),
      reword: (j, { text, speaker }, random) =>
        j === 0 &&
        ((text === 1 && random() < 0.7 && 'burst') || (speaker === 's2' && random() < 0.1 && 'habit')),
    });
    model = await lda(corpus);
    k = topicWith(model, 'mark0');
  });

  test('of one text or one speaker are not their group’s', async () => {
    expect(found(await wordsByGroup(model, corpus, 'party'))).toContain(`${k} small habit`);
    const result = await wordsByGroup(model, corpus, 'party', { cluster: 'speaker', count: 20 });
    expect(found(result)).toEqual([]);
    const common = result.topics[k].groups.flatMap(({ words }) => spelt(words));
    expect(common).not.toContain('burst');
    expect(common).not.toContain('habit');
  });

  test('of one speaker are dropped where speakers are too few to be clusters', async () => {
    const metadata = corpus.metadata.map(({ speaker }, t) => ({
      speaker,
      year: 2000 + Math.floor((t % 20) / 4),
    }));
    const results = { model, corpus: { ...corpus, metadata } };
    const finder = new WordingFinder(results, new TrendFinder(results));
    expect(found(await finder.compare('year', { cluster: '' }))).toContain(`${k} 2000 habit`);
    expect(found(await finder.compare('year', {}))).toEqual([]);
  });

  test('leave a small group with the topic’s own words', async () => {
    const { topics, notes } = await wordsByGroup(model, corpus, 'rare', { topic: k, count: 3 });
    const [few, most] = topics[0].groups;
    expect(few).toMatchObject({ label: 'few', texts: 2, distinctive: [] });
    expect(few.words[0].word).toBe(most.words[0].word);
    expect(spelt(few.words)).not.toContain('burst');
    expect(notes).toEqual([expect.stringContaining('1 of the 2 groups has fewer than 5 texts')]);
  });
});

describe('other models and inputs', () => {
  const corpus = plantWording({ texts: 450, length: 60, ...CHANGING });
  let model;
  beforeAll(async () => (model = await lda(corpus)));

  test.each([{ method: 'gibbs' }, { model: 'plsa' }])('%o', async (options) => {
    const other = await lda(corpus, options);
    expect(found(await wordsByGroup(other, corpus, 'year'))).toEqual(planted(topicWith(other, 'mark0')));
  });

  test('a mixture', async () => {
    const short = plantWording({
      texts: 3000,
      length: 6,
      ...CHANGING,
      alpha: () => Array(TOPICS).fill(1e-4),
    });
    const mixture = await lda(short, { model: 'mixture' });
    expect(found(await wordsByGroup(mixture, short, 'year'))).toEqual(planted(topicWith(mixture, 'mark0')));
  });

  test('an inference, one topic, and lists', async () => {
    const k = topicWith(model, 'mark0');
    expect(found(await wordsByGroup(model, await model.infer(corpus), 'year', { topic: k }))).toEqual(
      planted(k),
    );
    const metadata = corpus.metadata.map(({ year }, t) => ({
      tags: JSON.stringify([`y${String(year)}`, t % 2 ? 'odd' : 'even']),
    }));
    const byTag = found(await wordsByGroup(model, { ...corpus, metadata }, 'tags'));
    expect(byTag).toEqual(planted(k).map((entry) => entry.replace(' ', ' y')));
  });

  test('groups of too few sources are compared by their texts, unless those are asked for', async () => {
    const metadata = corpus.metadata.map(({ year }, t) => ({ side: `y${String(year)}`, blog: `b${t % 9}` }));
    const results = { model, corpus: { ...corpus, metadata } };
    const finder = new WordingFinder(results, new TrendFinder(results));
    expect(found(await finder.compare('side', {}))).toHaveLength(6);
    expect(found(await finder.compare('side', { cluster: 'blog' }))).toEqual([]);
  });

  test('the passages of a text count once', async () => {
    const words = tokensOf(corpus).map((tokens) => tokens.join(' '));
    const texts = indices(8).map((t) => ({
      text: words.filter((_, d) => d % 3 === t % 2 && d % 4 === t >> 1).join('.\n\n'),
      metadata: { year: 1990 + 10 * (t % 2) },
    }));
    const cut = await buildCorpus(texts, { passages: 60, tokenizer: (text) => text.match(/\w+/g) ?? [] });
    expect(cut.ids.length).toBeGreaterThan(100);
    const result = await wordsByGroup(await lda(cut, { starts: 1 }), cut, 'year');
    expect(result.topics[0].groups.map((group) => group.texts)).toEqual([4, 4]);
    expect(found(result)).toEqual([]);
  });

  test('refusals', async () => {
    const refused = (column, options = {}, given = corpus) =>
      expect(wordsByGroup(model, given, column, options)).rejects;
    await refused('month').toThrow('It has year');
    await refused('year', { topic: TOPICS }).toThrow('topic must be');
    await refused('year', { cluster: 'year' }).toThrow('cannot be both');
    await refused(
      'year',
      { period: 'century' },
      { ...corpus, metadata: corpus.ids.map((_, t) => ({ year: 2001 + (t % 3) })) },
    ).toThrow('only one group');
    await refused('year', {}, plantWording({ texts: 450, length: 60, ...CHANGING, seed: 2 })).toThrow(
      'other documents',
    );
    await refused('year', { signal: AbortSignal.abort() }).toThrow('aborted');
  });
});
