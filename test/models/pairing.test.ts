import { expect, test } from 'vitest';
import {
  buildCorpus,
  corpusFromTokens,
  fitLda,
  listExports,
  loadModel,
  prevalence,
  reportFile,
  saveModel,
} from '../../src/index.ts';
import { addresses, paragraphs } from '../support/addresses.ts';
import { planted, tokensOf } from '../support/planted.ts';

const texts = addresses(8);
const corpus = await buildCorpus(texts);
const model = loadModel(saveModel(await fitLda(corpus, { topics: 3 })));
const REFUSAL = { code: 'invalid-corpus', message: expect.stringContaining('another order') };

async function read(file) {
  const chunks = [];
  for await (const chunk of file.chunks()) chunks.push(chunk);
  return chunks;
}

test.each([
  ['reversed', texts.toReversed(), {}],
  ['with two swapped', texts.with(0, texts[20]).with(20, texts[0]), {}],
  ['reversed and stemmed', texts.toReversed(), { stem: true }],
])(
  'the training texts, %s, are refused wherever they would be paired with the shares',
  async (_, others, options) => {
    const results = { model, corpus: await buildCorpus(others, options) };
    await expect(prevalence(model, results.corpus, 'year')).rejects.toMatchObject(REFUSAL);
    const paired = listExports(results).filter(({ name }) =>
      ['documents.csv', 'results.json'].includes(name),
    );
    expect(paired).toHaveLength(2);
    for (const file of [...paired, reportFile(results)])
      await expect(read(file), file.name).rejects.toMatchObject(REFUSAL);
  },
);

test('documents of equal lengths are told apart too', async () => {
  const lists = tokensOf(planted().corpus);
  const metadata = lists.map((_, d) => ({ half: d < 150 ? 'first' : 'second' }));
  const fitted = await fitLda(corpusFromTokens(lists), { topics: 5 });
  expect((await prevalence(fitted, { ...corpusFromTokens(lists), metadata }, 'half')).bins).toHaveLength(2);
  await expect(
    prevalence(fitted, { ...corpusFromTokens(lists.toReversed()), metadata }, 'half'),
  ).rejects.toMatchObject(REFUSAL);
});

test('the same texts in the same order may have been prepared in another way', async () => {
  const stemmed = await buildCorpus(texts, { stem: true, stopWords: ['government'] });
  expect(await prevalence(model, stemmed, 'year')).toEqual(await prevalence(model, corpus, 'year'));
});

test("an inference's shares go with its texts, in their order alone", async () => {
  const others = addresses(8, 1);
  const { docTopic, knownTokens, corpus: seen } = await model.infer(others);
  const shares = { topics: 3, docTopic, documentLengths: knownTokens };
  expect(await prevalence(shares, await buildCorpus(others), 'year')).toEqual(
    await prevalence(shares, seen, 'year'),
  );
  await expect(
    prevalence(shares, (await model.infer(others.toReversed())).corpus, 'year'),
  ).rejects.toMatchObject(REFUSAL);
});

const rows = paragraphs(4)
  .slice(0, 1000)
  .map((text, d) => ({ text, metadata: { part: d < 150 ? 'early' : 'late' } }));
const partlyReversed = [...rows.slice(0, 300).toReversed(), ...rows.slice(300)];
const fitted = await fitLda(await buildCorpus(rows), { topics: 3, maxPasses: 5 });

test.each([
  ['a model', fitted],
  ['a model without hashes', { ...fitted, state: undefined }],
])(
  '%s refuses its texts with a part reversed, though they were prepared in another way',
  async (_, shares) => {
    const prepare = (given) => buildCorpus(given, { stopWords: ['government'] });
    await expect(prevalence(shares, await prepare(partlyReversed), 'part')).rejects.toMatchObject(REFUSAL);
    expect(await prevalence(shares, await prepare(rows), 'part')).toEqual(
      await prevalence(fitted, await buildCorpus(rows), 'part'),
    );
  },
);

test('the result of infer is taken as it is, and also in place of the rows of its model', async () => {
  const given = [...partlyReversed.slice(1), { ...rows[0], text: 'A short text on war.' }];
  const [inference, own] = [await fitted.infer(given), await buildCorpus(given)];
  const parts = { docTopic: inference.docTopic, documentLengths: inference.knownTokens, alpha: fitted.alpha };
  const expected = await prevalence({ topics: 3, ...parts }, inference.corpus, 'part');
  expect(await prevalence(inference, own, 'part')).toEqual(expected);
  expect(await prevalence({ ...fitted, ...parts }, inference.corpus, 'part')).toEqual(expected);
  const swapped = await buildCorpus(given.with(0, given[1]).with(1, given[0]));
  await expect(prevalence(inference, swapped, 'part')).rejects.toMatchObject(REFUSAL);
});
