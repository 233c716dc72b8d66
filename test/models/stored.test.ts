import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fit, loadModel, modelData, saveModel } from '../../src/index.ts';
import { METHOD_NAMES } from '../../src/models/registry.ts';

// Models as released versions stored them, each beside what that version made of it. They are never regenerated.
const FOLDER = 'test/fixtures/models';
const names = readdirSync(FOLDER).filter((name) => name.endsWith('.safetensors'));
const open = (name: string) => loadModel(readFileSync(`${FOLDER}/${name}`));

test('version 1 has a stored model of each kind and method', () => {
  const kinds = ['cvb0', 'vb', 'online', 'gibbs', 'plsa', 'ratm', 'chinese'];
  expect(names).toEqual(expect.arrayContaining(kinds.map((kind) => `1-${kind}.safetensors`)));
});

test('version 2 has a stored model of each method', () => {
  const methods = names.filter((name) => name.startsWith('2-')).map((name) => open(name).training.method);
  expect(new Set(methods)).toEqual(new Set(METHOD_NAMES));
});

test('version 2 holds agreement, smoothing, named seeds, and that a refit held its topics', () => {
  const { names: topicNames, training } = open('2-plsa.safetensors');
  expect(topicNames).toEqual(['Sea', '']);
  expect(training).toMatchObject({
    agreement: [1, 1],
    settings: { seedWords: [['sail*', 'ship']], smoothing: { document: 2, word: 0.005 } },
  });
  expect(open('2-refit.safetensors').training.settings.held).toBe(true);
});

test.each(names)('%s opens whole, reads text as it did, and can be continued', async (name) => {
  const model = open(name);
  const { fields, topWords, text, tokens, shares, ...recorded } = JSON.parse(
    readFileSync(`${FOLDER}/${name.replace('safetensors', 'json')}`, 'utf8'),
  );
  expect(Object.keys(model)).toEqual(expect.arrayContaining(fields));
  expect(model).toMatchObject(recorded);
  expect(modelData(loadModel(saveModel(model)))).toEqual(modelData(model));
  expect(topWords.map((_, k) => model.topWords(k, { count: 3 }))).toEqual(topWords);

  const { corpus, docTopic } = await model.infer([text]);
  expect(Array.from(corpus.sequence.tokens, (w) => model.vocabulary[w])).toEqual(tokens);
  // In version 1 a token's own share was in its sentence's prior, so RATM's shares were a little different.
  const digits = name === '1-ratm.safetensors' ? 1.3 : 2;
  expect([...docTopic]).toEqual(shares.map((share) => expect.closeTo(share, digits)));
  expect(await fit(corpus, { from: model, maxPasses: 1 })).toMatchObject({
    kind: model.kind,
    topics: model.topics,
  });
});
