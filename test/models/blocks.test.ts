import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { indices, largest } from '../../src/core/arrays.ts';
import { WebtopicsError } from '../../src/core/errors.ts';
import { Pacer } from '../../src/core/pacer.ts';
import { createRandom } from '../../src/core/random.ts';
import * as layouts from '../../src/engine/block-layout.ts';
import { awkwardCorpus } from '../../src/engine/parity/awkward-corpus.ts';
import { fit, loadModel, saveModel } from '../../src/index.ts';
import { layOutApart } from '../../src/models/initialise/blocks/apart.ts';
import { chooseParents } from '../../src/models/initialise/blocks/choose.ts';
import { eachCount, planted, rowOf, topicErrors, total } from '../support/planted.ts';

vi.mock('../../src/engine/block-layout.ts', { spy: true });

const pacer = new Pacer();
const bytesOf = (packed) => indices(4).map((choice) => layouts.byteOf(packed, choice));

test("a non-zero's parents are its likeliest four, and its rows are theirs", async () => {
  const [counts, random] = [awkwardCorpus({ lengths: [30, 0, 1, 12], words: 40 }), createRandom(1, 'test')];
  const table = (rows) => Float32Array.from({ length: rows * 8 }, () => 1000 * random());
  const parents = { count: 8, documents: table(4), words: table(40) };
  const sizes = indices(8).map((p) => total(indices(40).map((w) => parents.words[w * 8 + p])));
  const choices = await chooseParents(counts, parents, pacer);
  const { documents, words } = await layouts.layOutBlocks(counts, 40, { blocks: 8, choices }, pacer);
  let i = 0;
  eachCount(counts, (d, w) => {
    const shares = sizes.map((size, p) => (parents.documents[d * 8 + p] * parents.words[w * 8 + p]) / size);
    expect(bytesOf(choices[i])).toEqual(largest(shares, 4));
    for (const [{ offsets, blocks, places }, owner] of [
      [documents, d],
      [words, w],
    ])
      expect(bytesOf(places[i]).map((place) => blocks[offsets[owner] + place])).toEqual(bytesOf(choices[i]));
    i++;
  });
});

test('apart, each non-zero lies once in its first block, and blocks share no row', async () => {
  const counts = awkwardCorpus({ lengths: [30, 0, 1, 12], words: 40 });
  // Block 3 is nobody's first choice.
  const choices = counts.words.map((_, i) => (i % 3) + 0x05040300);
  const layout = await layouts.layOutBlocks(counts, 40, { blocks: 6, choices }, pacer);
  const apart = await layOutApart(counts, layout, pacer);
  const ownerOf = (axis, r) => layout[axis].offsets.findLastIndex((first) => first <= apart[axis].sources[r]);
  const [expected, actual] = [[], []];
  eachCount(counts, (d, w, count) => expected.push([expected.length % 3, d, w, count]));
  eachCount(apart.counts, (d, w, count) => {
    const block = apart.parts.documents.findLastIndex((first) => first <= d);
    expect([apart.documents.blocks[d], apart.words.blocks[w]]).toEqual([block, block]);
    expect(apart.parts.words.findLastIndex((first) => first <= w)).toBe(block);
    actual.push([block, ownerOf('documents', d), ownerOf('words', w), count]);
  });
  expect(actual).toEqual(expected.toSorted((a, b) => a[0] - b[0]));
  for (const axis of ['documents', 'words'])
    expect(total(apart[axis].tokens)).toBeCloseTo(total(counts.counts), 3);
});

describe('with 200 topics', () => {
  const sample = planted({
    topics: 200,
    documents: 2500,
    vocabulary: 1500,
    length: 50,
    alpha: 0.005,
    eta: 0.01,
  });
  const quick = (options?) => fit(sample.corpus, { topics: 200, starts: 1, maxPasses: 3, ...options });
  const found = (model) => topicErrors(model, sample.topicWord).filter((error) => error < 0.4).length;

  test('one start is made in blocks, with the same bytes on any threads and whether or not it is watched', async () => {
    vi.mocked(layouts.layOutBlocks).mockClear();
    const model = await quick({ threads: 1 });
    expect(layouts.layOutBlocks).toHaveBeenCalledOnce();
    expect(found(model)).toBeGreaterThan(150);
    expect(total(model.wordCounts) / model.training.tokens).toBeCloseTo(1, 4);
    const lists = [];
    const onProgress = async ({ pass, topWords }) => pass % 15 === 0 && lists.push(await topWords(1));
    expect((await quick({ threads: 3, onProgress })).wordCounts).toEqual(model.wordCounts);
    expect(lists.map(({ length }) => length)).toEqual([200, 200, 200, 200]);
  });

  test('merged starts in blocks find nearly all', async () => {
    const model = await quick({ starts: undefined });
    expect(model.training.agreement).toHaveLength(200);
    expect(found(model)).toBeGreaterThan(180);
  });

  test.each([1, 2])('a fit of %i starts does without blocks that the backend cannot hold', async (starts) => {
    vi.mocked(layouts.layOutBlocks).mockRejectedValueOnce(new WebtopicsError('too-large', 'No room.'));
    onTestFinished(() => vi.mocked(layouts.layOutBlocks).mockReset());
    expect(found(await quick({ starts }))).toBeGreaterThan(150);
  });
});

test.each(['cvb0', 'gibbs', 'mixture'])('%s fits, stores and infers 4,096 topics', async (method) => {
  const { corpus } = planted({ documents: 30, vocabulary: 60, length: 20 });
  const model = await fit(corpus, { topics: 4096, method, maxPasses: 2, warmStart: 2 });
  const { docTopic } = await loadModel(saveModel(model)).infer(corpus);
  expect(total(rowOf(docTopic, 4096, 29))).toBeCloseTo(1, 3);
});
