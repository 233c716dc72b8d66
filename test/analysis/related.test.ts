import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as library from '../../src/index.ts';
import * as small from '../../src/infer.ts';
import { textsIn } from '../package/app/texts.js';

const { buildCorpus, buildIndex, fitLda, listExports, loadIndex, loadModel, saveIndex, saveModel } = library;
const model = await fitLda(await buildCorpus(textsIn('en')), { topics: 2 });
const articles = Object.entries({
  loaf: 'bread flour oven',
  roll: 'bread flour yeast',
  pastry: 'dough butter',
  sky: 'planet orbit comet',
  blank: '',
  foreign: 'bread Apfel Birne Kirsche Pflaume',
}).map(([id, text]) => ({ id, text }));
const index = await buildIndex(model, articles);
const idsOf = (related) => related.map(({ id }) => id);

test('shared words come first, then a shared topic, and nothing else', async () => {
  const related = index.relatedToId('loaf', { minScore: 0.05 });
  expect(idsOf(related)).toEqual(['roll', 'pastry']);
  expect(related[1].score).toBeCloseTo(0.3, 2);
  expect(await index.relatedToText('Bread, flour, oven', { minScore: 0.05 })).toEqual([
    { id: 'loaf', score: expect.closeTo(1, 5) },
    ...related,
  ]);
  expect(idsOf(index.relatedToId('loaf', { count: 1, filter: (id) => id !== 'roll' }))).toEqual(['pastry']);
});

test('without evidence nothing is related', async () => {
  expect([
    index.relatedToId('blank'),
    index.relatedToId('foreign'),
    await index.relatedToText('zebra'),
  ]).toEqual([[], [], []]);
  expect(idsOf(index.relatedToId('loaf', { count: 9 }))).not.toContain('foreign');
  expect(await loadIndex(saveIndex(await buildIndex(model, [])), model).relatedToText('bread flour')).toEqual(
    [],
  );
});

test('a stored index answers alike, with the compact model or with none', async () => {
  const file = saveIndex(index);
  expect(loadIndex(file).relatedToId('loaf')).toEqual(index.relatedToId('loaf'));
  await expect(loadIndex(file).relatedToText('bread')).rejects.toThrow(/loadIndex\(bytes, model\)/);
  const stored = small.loadIndex(file, small.loadModel(saveModel(model, { compact: true })));
  expect(await stored.relatedToText('yeast and butter')).toEqual(
    await index.relatedToText('yeast and butter'),
  );
});

test('another model, another file, and a wrong or repeated id are refused', async () => {
  const other = await fitLda(await buildCorpus(textsIn('en').slice(7)), { topics: 2 });
  expect(() => loadIndex(saveIndex(index), other)).toThrow(/built with another model/);
  expect(() => loadIndex(saveModel(model))).toThrow(/not a webtopics index/);
  expect(() => loadIndex(saveIndex(index).subarray(0, -8))).toThrow(/cut short.*build the index anew/);
  expect(() => index.relatedToId('cake')).toThrow(/one of the index's ids, but is "cake"/);
  await expect(buildIndex(model, [articles[0], articles[0]])).rejects.toThrow(
    /Two documents have the id "loaf"/,
  );
});

test('the export indexes whole texts, though they were cut into passages', async () => {
  const documents = textsIn('en').map((text, d) => ({ id: `t${d}`, text: `${text}. `.repeat(9) }));
  const corpus = await buildCorpus(documents, { passages: 40 });
  expect(corpus.ids.length).toBeGreaterThan(documents.length);
  const files = listExports({ model: await fitLda(corpus, { topics: 2 }), corpus, source: { documents } });
  for await (const bytes of files.find(({ group }) => group === 'related').chunks())
    expect(loadIndex(bytes).ids).toEqual(idsOf(documents));
  expect.assertions(2);
});

// It is never regenerated.
test('the stored index of version 1 opens with its model, full or compact', async () => {
  for (const path of ['models/2-cvb0', 'compact/1-cvb0']) {
    const [file, modelFile] = ['compact/1-index', path].map((name) =>
      readFileSync(`test/fixtures/${name}.safetensors`),
    );
    const stored = loadIndex(file, loadModel(modelFile));
    expect(stored.relatedToId('sea')[0].id).toBe('port');
    expect((await stored.relatedToText('Barley for farmers'))[0].id).toBe('farm');
  }
});
