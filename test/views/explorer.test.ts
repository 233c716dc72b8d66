import { expect, test } from 'vitest';
import { fitLda, fitPlsa } from '../../src/models/index.ts';
import { buildCorpus, corpusFromTokens } from '../../src/text/index.ts';
import { FitExplorer } from '../../src/views/explorer.ts';
import { describeMethods } from '../../src/views/methods.ts';
import { rankWords } from '../../src/views/display.ts';
import { themedRows } from '../demo/samples.ts';

const texts = themedRows(30).map(({ text }) => text);

async function explore(documents, options) {
  const corpus = await buildCorpus(documents, options);
  const model = await fitLda(corpus, { topics: 3 });
  return { corpus, model, explorer: new FitExplorer({ model, corpus }, (position) => documents[position]) };
}

test('the slider ranks words as topWords does', async () => {
  // The later a word, the rarer it is.
  const corpus = corpusFromTokens(
    Array.from({ length: 400 }, (_, d) =>
      Array.from({ length: 120 }, (_, w) => `w${w}`).filter((_, w) => (d * d + d + w) % (w + 2) < 2),
    ),
  );
  const model = await fitLda(corpus, { topics: 4, maxPasses: 5 });
  const bars = await new FitExplorer({ model, corpus }, () => undefined).words(1);
  for (const relevance of [0, 0.35, 1]) {
    // Words that tie may change places.
    const scores = (words) =>
      words
        .map(({ word }) => bars.find((bar) => bar.word === word))
        .map(({ weight, overall }) => Math.log(weight / overall ** (1 - relevance)));
    expect(scores(rankWords(bars, relevance))).toEqual(
      scores(model.topWords(1, { count: 20, relevance })).map((score) => expect.closeTo(score, 4)),
    );
  }
});

test('the pages of a long text add up to it, and mark whole words', async () => {
  const long = `${texts.join(' 😀 ')}\n`.repeat(3);
  const { explorer, model } = await explore([long, ...texts]);
  const { pages } = await explorer.page(0, 0);
  const all = await Promise.all(Array.from({ length: pages }, (_, page) => explorer.page(0, page)));
  expect(pages).toBeGreaterThan(2);
  expect(all.map(({ text }) => text).join('')).toBe(long);
  const marked = all.flatMap(({ text, marks }) => marks.map(([start, end]) => text.slice(start, end)));
  expect(marked).toHaveLength(model.documentLengths[0]);
});

test('a passage shows its own part of its text, and an empty document no topics', async () => {
  const { explorer, corpus } = await explore(['the of', ...texts], { passages: 14 });
  expect(await explorer.page(0, 0)).toMatchObject({ text: 'the of', shares: [], marks: [] });
  const [first, second] = [await explorer.page(1, 0), await explorer.page(2, 0)];
  expect(corpus.passages.sources[2]).toBe(1);
  expect(texts[0].startsWith(first.text) && texts[0].includes(second.text, first.text.length)).toBe(true);
});

test('a search takes what was typed as it stands', async () => {
  const { explorer } = await explore([...texts, 'C++ (and [more]) bread']);
  expect((await explorer.find('c++ (AND [', 5)).cards.map(({ document }) => document)).toEqual([30]);
  expect((await explorer.find('.*', 5)).cards).toEqual([]);
  expect((await explorer.find('the', 5)).more).toBe(true);
});

test('the methods paragraph follows the fit', async () => {
  const corpus = await buildCorpus([...texts, 'the'], {
    passages: 14,
    stopWords: ['comet'],
    stem: true,
    joinPhrases: ['solar system'],
  });
  const lda = await fitLda(corpus, {
    topics: 3,
    method: 'vb',
    alpha: 0.3,
    eta: 0.02,
    seed: 7,
    maxPasses: 4,
    warmStart: 6,
  });
  const paragraph = describeMethods(lda, corpus, 0.25);
  for (const fact of [
    `31 texts, cut into ${corpus.ids.length} passages of about 14 words`,
    'stemmed, with 1 phrase joined',
    '1 stop word of our own (comet)',
    `${corpus.summary.keptTokens} tokens of ${corpus.vocabulary.length} distinct words`,
    '3 topics by mean-field variational Bayes',
    'random seed 7',
    'alpha was 0.3,',
    'eta was 0.02.',
    '6 warm-start passes',
    'stopped after 4 further passes',
    '0.250',
  ])
    expect(paragraph).toContain(fact);

  const counts = corpusFromTokens(texts.map((text) => text.split(' ')));
  const plsa = await fitPlsa(counts, { topics: 2, temperature: 0.8 });
  expect(describeMethods(plsa, counts, 0)).toMatch(
    /^We analysed 30 documents\. The corpus .*Hofmann.*converged after.*temperature was 0\.8/,
  );
  expect(describeMethods(plsa, counts, 0)).not.toMatch(/alpha|removed/);
  expect(describeMethods(await fitLda(corpus, { from: lda }), corpus, 0)).toContain(
    'continued from an earlier model',
  );
});

test('the methods paragraph tells a streamed input from its sample', async () => {
  const corpus = await buildCorpus(texts);
  const model = await fitLda(corpus, { topics: 3, method: 'online' });
  expect(describeMethods(model, corpus, 0)).not.toMatch(/stream|sample/);
  const state = { streamDocuments: 5000, streamTokens: 90_000 };
  expect(describeMethods({ ...model, state }, corpus, 0, true)).toMatch(
    /^We analysed 5,000 documents with 90,000 tokens.*over a random sample of 30 documents/,
  );
});

test('the methods paragraph names the seeded topics and their words, and no idle counter', async () => {
  const corpus = await buildCorpus(texts);
  const [word] = corpus.vocabulary;
  const model = await fitLda(corpus, { topics: 3, method: 'online', seedWords: [[], [], [word]] });
  const paragraph = describeMethods(model, corpus, 0);
  expect(paragraph).toContain(`Seed words anchored topic 2 (${word}).`);
  expect(paragraph).toContain('in 1 batch.');
  expect(paragraph).not.toContain('updates');
});
