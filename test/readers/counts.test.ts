import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import {
  fileFrom,
  isMalletState,
  readCountBatches,
  readLines,
  readMalletState,
} from '../../src/formats/read/index.ts';
import { bytesOf, fixture, open } from './fixtures.ts';
import { bagsOf, failure, filesOf, read, trickled } from './support.ts';

const BAGS = [
  { boat: 1, fish: 1, river: 2 },
  {},
  { bread: 3, flour: 1, oven: 1 },
  { boat: 1, fish: 1, café: 1, 酒店: 1 },
  {},
];
const MM = '%%MatrixMarket matrix coordinate real general\n';

test.each([
  ['gensim.lda-c', {}],
  ['gensim.uci', {}],
  ['gensim.mm', { vocabulary: fixture('gensim.dictionary.txt') }],
])('%s, as gensim wrote it', async (name, options) => {
  expect(bagsOf((await read([fixture(name)], { open, ...options })).corpus)).toEqual(BAGS);
});

test.each([
  ['x/docword.kos.txt.gz', 'x/vocab.kos.txt.gz', 'gensim.uci'],
  ['ap.dat', 'vocab.txt', 'gensim.lda-c'],
  ['corpus.mtx', 'corpus.vocab', 'gensim.mm'],
])('%s finds %s, given or beside it', async (counts, vocabulary, source) => {
  const files = filesOf({
    [counts]: gzipSync(bytesOf(source)),
    [vocabulary]: gzipSync(bytesOf('gensim.uci.vocab')),
  });
  expect(bagsOf((await read(files)).corpus)).toEqual(BAGS);
  expect(
    bagsOf((await read([files[0]], { open: (name) => files.find((file) => file.name === name) })).corpus),
  ).toEqual(BAGS);
});

test('without a vocabulary, words are their numbers', async () => {
  const input = await read({ 'standard input': '3 2:1.0 0:2.5e0 2:1\n0\n' });
  expect(bagsOf(input.corpus)).toEqual([{ 0: 2.5, 2: 2 }, {}]);
  expect(input.notes).toMatch(/give vocabulary/);
});

test('a matrix of words by documents is turned, and a pattern counts once', async () => {
  const input = await read({
    'a.mtx': `${MM.replace('real', 'pattern')}% note\n3 2 2\n3 2\n1 1\n`,
    'vocab.txt': 'a\nb\nc',
  });
  expect(bagsOf(input.corpus)).toEqual([{ a: 1 }, { c: 1 }]);
});

test.each([
  [{ 'a.ldac': '1 0:1\n2 0:1\n' }, /a.ldac, line 2: it announces 2 words but holds 1/],
  [{ 'a.ldac': '1 0:-1\n' }, /line 1: a count must be/],
  [{ 'a.ldac': '1 0:NaN\n' }, /line 1: expected LDA-C.*"NaN"/],
  [{ 'a.ldac': '1 0 1\n' }, /line 1: expected LDA-C/],
  [
    { 'a.ldac': '1 2:1\n', 'vocab.txt': 'a\nb' },
    /line 1: the words are numbered from 0 to 1, but here is 2.*give vocabulary/,
  ],
  [{ 'a.ldac': '1 1:1\n', 'vocab.txt': 'a\n\nb' }, /vocab.txt, line 2/],
  [
    { 'a.ldac': '0', 'a.vocab': 'a', 'b.ldac': '0', 'b.vocab': 'b' },
    /b.ldac: its words, in b.vocab, are not those of a.vocab/,
  ],
  [{ 'a.uci': '2\n2\n2\n1 1 1\n' }, /announces 2 counts, but it holds 1/],
  [{ 'a.uci': '2\n2\n1\n0 1 1\n' }, /line 4: the documents are numbered from 1 to 2/],
  [{ 'a.mm': `${MM.replace('general', 'symmetric')}2 2 0\n` }, /line 1: .* not a table of counts/],
])('bad counts are refused with their line: %#', async (files, message) => {
  expect(await failure(read(files))).toMatch(message);
});

test('LDA-C comes in batches, again and again, without being read whole', async () => {
  const { batches } = await readCountBatches(fixture('gensim.lda-c'), 2, { open });
  for (let pass = 0; pass < 2; pass++) {
    const all = [];
    for await (const batch of batches) all.push(batch);
    expect(all.map((batch) => batch.ids)).toEqual([['1', '2'], ['3', '4'], ['5']]);
    expect(all.flatMap(bagsOf)).toEqual(BAGS);
  }
  const file = trickled('a.ldac', '1 0:1\n'.repeat(1e6), 1 << 16);
  for await (const _ of (await readCountBatches(file, 10, { vocabulary: fileFrom('v', 'a') })).batches) break;
  expect(file.served).toBeLessThan(1e6);
});

test.each([
  ['sorted', '1 1 2\n4 2 1\n4 3 5\n', [2, 2, 2]],
  ['unsorted', '4 2 1\n1 1 2\n4 3 5\n', [6]],
])('a %s matrix gives the same documents in batches as whole', async (_, entries, sizes) => {
  const file = fileFrom('a.uci', `6\n3\n3\n${entries}`);
  const all = [];
  for await (const batch of (await readCountBatches(file, 2)).batches) all.push(batch);
  expect(all.map(({ ids }) => ids.length)).toEqual(sizes);
  expect(all.flatMap(bagsOf)).toEqual([{ 1: 2 }, {}, {}, { 2: 1, 3: 5 }, {}, {}]);
});

test('a batch of counts runs on from one file into the next', async () => {
  const files = ['a.uci', 'b.uci'].map((name, f) => fileFrom(name, `3\n2\n2\n1 1 ${f + 1}\n3 2 7\n`));
  const all = [];
  for await (const batch of (await readCountBatches(files, 2)).batches) all.push(bagsOf(batch));
  expect(all).toEqual([
    [{ 1: 1 }, {}],
    [{ 2: 7 }, { 1: 2 }],
    [{}, { 2: 7 }],
  ]);
});

test('a list is read without its blank lines', async () => {
  expect(await readLines(fileFrom('stop.txt', '\uFEFF the \r\n\r\n我们\n'))).toEqual(['the', '我们']);
});

describe('a MALLET state', () => {
  const state = gunzipSync(bytesOf('mallet-state.gz')).toString();

  test("gives MALLET's top words, priors and document shares", async () => {
    const model = await readMalletState(fixture('mallet-state.gz'));
    const keys = (await readLines(fixture('mallet-keys.txt'))).map((line) => line.split('\t'));
    expect(model.topics).toBe(keys.length);
    for (const [topic, alpha, words] of keys) {
      expect(model.topWords(Number(topic), { count: 6 }).map(({ word }) => word)).toEqual(words.split(' '));
      expect(model.alpha[topic]).toBeCloseTo(Number(alpha), 4);
    }
    expect(model.docTopic[4 * 3 + 1]).toBeCloseTo(0.99109, 5);
  });

  test('is told from other files', async () => {
    expect(await isMalletState(fixture('mallet-state.gz'))).toBe(true);
    expect(await isMalletState(fixture('gensim.mm'))).toBe(false);
    expect(await failure(read([fixture('mallet-state.gz')]))).toMatch(/Give it as a model/);
  });

  test('is refused when damaged', async () => {
    expect(await failure(readMalletState(fileFrom('s', state.replace('river 2', 'river 3'))))).toMatch(
      /s, line 4/,
    );
    expect(await failure(readMalletState(fileFrom('s', gzipSync(state).subarray(0, 300))))).toMatch(/gzip/);
  });
});
