import { expect, test } from 'vitest';
import { modelFromCounts } from '../../src/index.ts';

const tables = (changes) => ({
  vocabulary: ['tax', 'budget', 'school'],
  wordCounts: Float32Array.of(30, 0, 10, 0, 0, 60),
  documentCounts: Float32Array.of(40, 0, 0, 60),
  alpha: Float32Array.of(0.1, 0.1),
  eta: Float32Array.of(0.01, 0.01, 0.01),
  method: 'gibbs',
  ...changes,
});

test("another tool's topics keep their numbers, and read new texts, with or without its documents", async () => {
  for (const changes of [{}, { documentCounts: new Float32Array() }]) {
    const model = await modelFromCounts(tables(changes));
    expect(model.topWords(0)[0]).toEqual({ word: 'tax', weight: expect.closeTo(0.75, 2) });
    expect((await model.infer(['School'])).docTopic[1]).toBeGreaterThan(0.9);
  }
});

test.each([
  [{ wordCounts: Float32Array.of(30, 0, 10, 0) }, 'wordCounts must be 3 words times 2 topics'],
  [{ wordCounts: [30, 0, 10, 0, 0, 60] }, 'wordCounts must be a Float32Array'],
  [{ wordCounts: Float32Array.of(30, -1, 10, 0, 0, 60) }, 'wordCounts must be finite and at least 0'],
  [{ documentCounts: Float32Array.of(1, 2, 3) }, 'a multiple of 2 topics'],
  [{ eta: Float32Array.of(0.01) }, 'eta must be 3, the number of words'],
  [{ alpha: new Float32Array() }, 'alpha must be the number of topics'],
  [{ method: 'em' }, 'method must be one of'],
])('tables that do not fit together are refused: %j', async (changes, message) => {
  await expect(modelFromCounts(tables(changes))).rejects.toMatchObject({
    code: 'invalid-option',
    message: expect.stringContaining(message),
  });
});
