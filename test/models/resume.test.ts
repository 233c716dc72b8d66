import { describe, expect, test } from 'vitest';
import { buildCorpus, corpusFromTokens, fit, loadModel, perplexity, saveModel } from '../../src/index.ts';
import { describeMethods } from '../../src/views/methods.ts';
import { paragraphs } from '../support/addresses.ts';
import { planted, tokensOf, total } from '../support/planted.ts';

const texts = paragraphs(30);
const corpus = await buildCorpus(texts);

/** The checkpoint that a fit leaves when it is interrupted at this pass, through a file. */
async function interrupted(input, options, at: number) {
  const controller = new AbortController();
  let bytes;
  async function onProgress({ stage, pass, model }) {
    if (stage !== 'fit' || pass < at) return;
    bytes = saveModel(await model());
    controller.abort();
  }
  await expect(fit(input, { ...options, onProgress, signal: controller.signal })).rejects.toMatchObject({
    code: 'aborted',
  });
  return loadModel(bytes);
}

describe.each([
  { method: 'cvb0', alpha: 'auto' },
  { method: 'vb', alpha: Float32Array.of(0.1, 0.2, 0.3, 0.4) },
  { method: 'gibbs', seedWords: [[], ['treasury']] },
  { method: 'online', batchSize: 100 },
  { method: 'em', temperature: 0.8 },
  { method: 'em', temperature: 'auto' },
  { method: 'mixture', eta: 0.1 },
  { method: 'ratm', concentration: Infinity },
])('an interrupted fit with %o', (own) => {
  const options = { topics: 4, maxPasses: 20, tolerance: 0, ...own };

  test('ends as the unbroken one does, with or without its options given again', async () => {
    const [resume, whole] = [await interrupted(corpus, options, 10), await fit(corpus, options)];
    const model = await fit(corpus, { resume });
    expect(saveModel(await fit(corpus, { ...options, resume }))).toEqual(saveModel(model));
    expect(model.training.history.slice(0, 10)).toEqual(whole.training.history.slice(0, 10));
    expect(model.training).toMatchObject({ passes: 20, documents: texts.length, notes: [] });
    expect(Object.keys(model.training.settings).toSorted()).toEqual(
      [...Object.keys(whole.training.settings), 'resumed'].toSorted(),
    );
    expect([...model.alpha].toSorted((a, b) => a - b)).toEqual([...whole.alpha].toSorted((a, b) => a - b));
    expect((await perplexity(model, corpus)) / (await perplexity(whole, corpus))).toBeLessThan(1.02);
  });

  test('refuses other documents and other options', async () => {
    const resume = await interrupted(corpus, options, 10);
    for (const other of [texts.slice(1), texts.with(3, texts[4])])
      await expect(fit(await buildCorpus(other), { resume })).rejects.toThrow(
        'not the documents that the interrupted fit had',
      );
    for (const change of [{ seed: 2 }, { topics: 5 }, { seedWords: [['tax']] }, { tolerance: 0.1 }])
      await expect(fit(corpus, { ...options, ...change, resume })).rejects.toThrow(
        `${Object.keys(change)[0]} cannot change`,
      );
  });
});

test('a resumed Gibbs fit keeps its average, and the methods paragraph tells the whole run', async () => {
  const options = { topics: 4, method: 'gibbs', maxPasses: 41, burnIn: 5, sortTopics: false };
  const resume = await interrupted(corpus, options, 40);
  const model = await fit(corpus, { resume });
  // One sweep alone would have whole counts, far from the mean of those before.
  const moved = total(model.wordCounts.map((count, i) => Math.abs(count - resume.wordCounts[i])));
  expect(moved / total(model.wordCounts)).toBeLessThan(0.03);
  expect(model.state.averagedSweeps).toBe(36);
  const paragraph = describeMethods(model, corpus, 0);
  expect(paragraph).toMatch(
    /8 random starts, was interrupted and resumed.* ran for 41 further passes.*burn-in of 5 passes/,
  );
  expect(paragraph).not.toContain('earlier model');
});

test('a resumed update keeps what the model held before it', async () => {
  const documents = tokensOf(planted().corpus);
  const [first, second] = [documents.slice(0, 200), documents.slice(200)].map((lists) =>
    corpusFromTokens(lists),
  );
  const options = { from: await fit(first, { topics: 5 }), method: 'online', tolerance: 0 };
  const model = await fit(second, { ...options, resume: await interrupted(second, options, 3) });
  expect(model.training).toMatchObject({ documents: 300, passes: 10 });
  expect(total(model.wordCounts)).toBeCloseTo(300 * 60, 0);
});

describe('resuming compares', () => {
  const options = { topics: 4, maxPasses: 12, tolerance: 0, seed: 7 };

  test('the model, the method and the seed of a finished model', async () => {
    const resume = await fit(corpus, options);
    for (const change of [{ method: 'vb' }, { seed: 2 }, { model: 'plsa' }])
      await expect(fit(corpus, { ...change, resume })).rejects.toThrow(
        `${Object.keys(change)[0]} cannot change`,
      );
    expect((await fit(corpus, { resume })).training).toMatchObject({ seed: 7, method: 'cvb0' });
  });

  test('an option that was left unset by its default', async () => {
    const resume = await interrupted(corpus, options, 3);
    await expect(fit(corpus, { model: 'plsa', resume })).rejects.toThrow(/^model cannot change.*had "lda"/);
    await expect(fit(corpus, { alpha: 0.2, resume })).rejects.toThrow(/^alpha cannot change.*had 0.1\./);
    expect((await fit(corpus, { alpha: 0.1, model: 'lda', resume })).training.passes).toBe(12);
  });

  test('named seeds in either form', async () => {
    const resume = await interrupted(corpus, { ...options, seedWords: { Wars: ['war'] } }, 3);
    for (const seedWords of [{ Wars: ['war'] }, [{ name: 'Wars', words: ['war'] }]])
      expect((await fit(corpus, { seedWords, resume })).names).toEqual(['Wars', '', '', '']);
  });
});
