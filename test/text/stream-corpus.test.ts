import { expect, test } from 'vitest';
import { buildCorpus, streamCorpus } from '../../src/text/index.ts';
import { rowsOf, wordFor } from './words.ts';

async function collect(stream) {
  const pieces = [];
  for await (const piece of stream()) pieces.push(piece);
  return pieces;
}

test('the pieces of a small input are its whole corpus, at every reading', async () => {
  const texts = Array.from(
    { length: 2500 },
    (_, d) => `The ${wordFor(d % 40)} sails. A ${wordFor(d % 7)} sinks.`,
  );
  const whole = await buildCorpus(texts, { passages: 3 });
  const stream = await streamCorpus(() => texts, { passages: 3 });
  const pieces = await collect(stream);
  expect(pieces.length).toBeGreaterThan(2);
  expect(
    pieces.every(({ vocabulary, text }) => vocabulary === pieces[0].vocabulary && text === pieces[0].text),
  ).toBe(true);
  expect(pieces.flatMap(rowsOf)).toEqual(rowsOf(whole));
  expect(pieces.flatMap(({ ids }) => ids)).toEqual(whole.ids);
  expect(pieces.flatMap(({ passages }) => [...passages.sources])).toEqual([...whole.passages.sources]);
  expect((await collect(stream)).flatMap(rowsOf)).toEqual(rowsOf(whole));
});

test('the sample of a large input is bounded and reaches its end', async () => {
  function* open() {
    for (let d = 0; d < 130_000; d++) yield d < 129_000 ? 'early' : 'late';
  }
  const { summary } = await streamCorpus(open);
  expect(summary.texts).toBeLessThanOrEqual(100_000);
  expect(summary.words).toBe(2);
});

test('a source that cannot be reopened is refused', async () => {
  const once = ['apple'].values();
  await expect(collect(await streamCorpus(() => once))).rejects.toThrow(/opened again/);
});
