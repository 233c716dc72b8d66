import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fitLda, fitPlsa, fitRatm, loadModel, modelData, saveModel } from '../../src/index.ts';

// Models as released versions stored them, each beside what that version made of it. They are never regenerated.
const FOLDER = 'test/fixtures/models';
const names = readdirSync(FOLDER).filter((name) => name.endsWith('.safetensors'));

test('version 1 has a stored model of each kind and method', () => {
  const kinds = ['cvb0', 'vb', 'online', 'gibbs', 'plsa', 'ratm', 'chinese'];
  expect(names).toEqual(expect.arrayContaining(kinds.map((kind) => `1-${kind}.safetensors`)));
});

test.each(names)('%s opens whole, reads text as it did, and can be continued', async (name) => {
  const model = loadModel(readFileSync(`${FOLDER}/${name}`));
  const { fields, topWords, text, tokens, shares } = JSON.parse(
    readFileSync(`${FOLDER}/${name.replace('safetensors', 'json')}`, 'utf8'),
  );
  expect(Object.keys(model)).toEqual(expect.arrayContaining(fields));
  expect(modelData(loadModel(saveModel(model)))).toEqual(modelData(model));
  expect(topWords.map((_, k) => model.topWords(k, { count: 3 }))).toEqual(topWords);

  const { corpus, docTopic } = await model.infer([text]);
  expect(Array.from(corpus.sequence.tokens, (w) => model.vocabulary[w])).toEqual(tokens);
  // In version 1 a token's own share was in its sentence's prior, so RATM's shares were a little different.
  const digits = name === '1-ratm.safetensors' ? 1.3 : 2;
  expect([...docTopic]).toEqual(shares.map((share) => expect.closeTo(share, digits)));
  const fit = { lda: fitLda, plsa: fitPlsa, ratm: fitRatm }[model.kind];
  expect((await fit(corpus, { from: model, maxPasses: 1 })).topics).toBe(model.topics);
});
