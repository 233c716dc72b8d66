import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as library from '../../src/index.ts';
import * as small from '../../src/infer.ts';
import { METHOD_NAMES, METHODS } from '../../src/models/registry.ts';
import { importPack } from '../../src/text/languages/import-pack.ts';
import { hasStemmer } from '../../src/text/languages/stemmers.ts';
import { textsIn } from '../package/app/texts.js';
import { paragraphs } from '../support/addresses.ts';
import { smallModel } from './fixtures.ts';

const { buildCorpus, documentTopics, fit, loadModel, saveModel } = library;
const compactOf = (model) => saveModel(model, { compact: true });
const farthest = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
const QUICK = { starts: 1, warmStart: 10, maxPasses: 10 };

const passages = paragraphs(18);
const [training, fresh] = [passages.filter((_, d) => d % 7 > 1), passages.filter((_, d) => d % 7 <= 1)];
const corpus = await buildCorpus(training);

test.each(METHOD_NAMES)(
  'a compact model of %s answers as the full one, from either entry',
  async (method) => {
    const model = await fit(corpus, { ...QUICK, topics: 8, model: METHODS[method].kind, method });
    const file = compactOf(model);
    expect(file.length).toBeLessThan(saveModel(model).length / 8);
    expect(compactOf(loadModel(file))).toEqual(file);

    const [full, compact] = [await model.infer(fresh), await loadModel(file).infer(fresh)];
    expect([compact.status, compact.knownTokens]).toEqual([full.status, full.knownTokens]);
    const same = fresh.filter(
      (_, d) => documentTopics(full, d).topTopic === documentTopics(compact, d).topTopic,
    );
    // These brief fits leave many texts evenly split between two topics.
    expect(same.length / fresh.length).toBeGreaterThan(0.95);
    expect(farthest(compact.docTopic, full.docTopic)).toBeLessThan(METHODS[method].oneTopic ? 0.5 : 0.2);

    const inPlainScript = await small.loadModel(file).infer(fresh.slice(0, 5));
    expect(farthest(inPlainScript.docTopic, compact.docTopic)).toBeLessThan(1e-3);
  },
);

test.each(METHOD_NAMES)('a compact model of %s holds nothing of single documents', async (method) => {
  const options = { ...QUICK, topics: 2, model: METHODS[method].kind, method };
  const { state: _state, ...model } = await fit(await buildCorpus(textsIn('en')), options);
  const other = await fit(await buildCorpus(textsIn('en').slice(20)), options);
  const ofDocuments = ['docTopic', 'documentLengths', 'sentenceTopic', 'attention', 'tokenTopics', 'state'];
  const swapped = { ...model, ...Object.fromEntries(ofDocuments.map((name) => [name, other[name]])) };
  expect(compactOf(swapped)).toEqual(compactOf(model));
  expect(() => documentTopics(loadModel(compactOf(model)), 0)).toThrow(
    /compact or streamed model keeps none/,
  );
});

test('the words are sorted, so that their order does not retell a text', () => {
  const vocabulary = ['internationalist', '😀b', 'internationalism', '😁'];
  const model = loadModel(compactOf(smallModel({ vocabulary, names: ['Fruit', ''] })));
  expect(model.vocabulary).toEqual(vocabulary.toSorted());
  expect(model.topWords(1, { count: 2 }).map(({ word }) => word)).toEqual(['internationalism', '😁']);
  expect(model.names).toEqual(['Fruit', '']);
});

test('a compact model can be continued, merged and scored', async () => {
  const model = await fit(corpus, { ...QUICK, topics: 4 });
  const compact = loadModel(compactOf(model));
  const [before, after] = [
    await library.perplexity(model, corpus),
    await library.perplexity(compact, corpus),
  ];
  expect(after / before).toBeCloseTo(1, 1);
  expect((await library.mergeTopics(compact, { groups: [[0, 1]] })).topics).toBe(3);
  const continued = await fit(corpus, { from: compact, maxPasses: 2 });
  expect(continued.topWords(0)[0].word).toBe(model.topWords(0)[0].word);
});

test('a damaged file, a page, and a wrong option are refused', () => {
  const file = compactOf(smallModel());
  const invalid = expect.objectContaining({ code: 'invalid-model' });
  for (let at = 0; at < file.length; at += 7) {
    expect(() => small.loadModel(file.with(at, file[at] ^ 1))).toThrow(invalid);
    expect(() => small.loadModel(file.subarray(0, at))).toThrow(invalid);
  }
  expect(() => small.loadModel(Buffer.from('<!DOCTYPE html><p>Not found'))).toThrow(
    /web page\. Check its address/,
  );
  expect(() => saveModel(smallModel(), { small: true })).toThrow(/no option "small"/);
  expect(() => compactOf(smallModel({ names: ['One'] }))).toThrow(/one string for each topic/);
});

// Compact files of each version, made from the full ones of the same name. They are never regenerated.
test.each(['cvb0', 'mixture', 'ratm', 'chinese'])('the stored compact model of %s opens', async (name) => {
  const { text, shares } = JSON.parse(readFileSync(`test/fixtures/models/2-${name}.json`, 'utf8'));
  const model = loadModel(readFileSync(`test/fixtures/compact/1-${name}.safetensors`));
  expect(farthest((await model.infer([text])).docTopic, shares.flat())).toBeLessThan(0.02);
});

describe('languages in webtopics/infer', () => {
  const fitted = async (texts, options) => fit(await buildCorpus(texts, options), { ...QUICK, topics: 2 });
  async function expectSameReading(model, options, text) {
    const [full, compact] = [
      await model.infer([text]),
      await small.loadModel(compactOf(model), options).infer([text]),
    ];
    expect([compact.knownTokens, compact.unknownTokens]).toEqual([full.knownTokens, full.unknownTokens]);
    expect(full.knownTokens[0]).toBeGreaterThan(0);
    expect(farthest(compact.docTopic, full.docTopic)).toBeLessThan(0.02);
  }

  test.each([
    ['en', { stem: true }, 'Planets orbiting moons'],
    ['zh', {}, '蘋果和香蕉很好吃'],
  ])('a model that needs %s names the import, and reads alike with it', async (code, options, text) => {
    const model = await fitted(textsIn(code), options);
    expect(() => small.loadModel(compactOf(model))).toThrow(
      `import ${code} from 'webtopics/languages/${code}'; and give loadModel the option { languages: [${code}] }`,
    );
    await expectSameReading(model, { languages: [await importPack(code)] }, text);
  });

  test('stray Chinese needs a pack only if the model knows some', async () => {
    await expectSameReading(await fitted(textsIn('en')), {}, 'Bread and butter in 中华人民共和国的首都');
    const model = await fitted(
      textsIn('en').map((text, d) => (d < 5 ? `${text} 北京` : text)),
      { language: 'en' },
    );
    await expectSameReading(model, {}, 'Bread and butter');
    await expect(small.loadModel(compactOf(model)).infer(['Bread in 北京'])).rejects.toThrow(/languages\/zh/);
    await expectSameReading(model, { languages: [await importPack('zh')] }, 'Bread in 北京');
  });

  test("a model of tokens, and one of the user's tokeniser, read alike", async () => {
    const tokenizer = (text) => text.split(' ');
    const ofTokens = await fit(library.corpusFromTokens(textsIn('en').map(tokenizer)), {
      ...QUICK,
      topics: 2,
    });
    await expectSameReading(ofTokens, {}, 'Bread, butter.');
    const model = await fitted(textsIn('en'), { tokenizer });
    await expectSameReading(model, { tokenizer }, 'bread butter.');
    await expect(small.loadModel(compactOf(model)).infer(['bread'])).rejects.toThrow(/your own tokeniser/);
  });

  test('each stemmed language has its pack', async () => {
    const codes = readdirSync('src/text/languages/packs').map((name) => name.replace('.ts', ''));
    const packs = await Promise.all(codes.map(async (code) => importPack(code)));
    expect(packs.map(({ language }) => language)).toEqual(codes);
    expect(codes.filter((_, i) => packs[i].stem)).toEqual(
      library.knownLanguages().filter(hasStemmer).toSorted(),
    );
  });
});
