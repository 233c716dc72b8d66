import { createRequire } from 'node:module';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { awkwardCorpus } from '../../src/engine/parity/awkward-corpus.ts';
import { relativeError } from '../../src/engine/parity/compare.ts';
import { planMemory } from '../../src/engine/wasm/capacity.ts';
import { createWasmEngine } from '../../src/engine/wasm/index.ts';
import { fitLda, fitPlsa, fitRatm, saveModel } from '../../src/index.ts';
import { fitParitySuite } from '../support/fit-parity.ts';
import { blockParitySuite, kernelParitySuite } from '../support/kernel-parity.ts';
import { samplerParitySuite, sentenceParitySuite } from '../support/model-kernel-parity.ts';
import { planted } from '../support/planted.ts';
import { plantedSentences } from '../support/planted-sentences.ts';

const threads = createRequire(import.meta.url)('node:worker_threads');
afterEach(() => vi.restoreAllMocks());

kernelParitySuite('wasm', (request) => createWasmEngine(request, 1));
blockParitySuite('wasm', (request) => createWasmEngine(request, 1));
blockParitySuite('wasm with three threads', (request) => createWasmEngine(request, 3));
kernelParitySuite('wasm with three threads', (request) => createWasmEngine(request, 3), [7, 257]);
samplerParitySuite('wasm', (request) => createWasmEngine(request, 2));
sentenceParitySuite('wasm', (request) => createWasmEngine(request, 2));
fitParitySuite('wasm', () => ({ backend: 'wasm' }));

const { corpus } = planted({ documents: 1500, vocabulary: 800 });
const OPTIONS = { topics: 13, maxPasses: 6, backend: 'wasm' };

/** Notes every worker that is started. */
function watchWorkers() {
  const { Worker } = threads;
  const workers = [];
  vi.spyOn(threads, 'Worker').mockImplementation(function (...args) {
    const worker = new Worker(...args);
    workers.push({ worker, ended: new Promise((resolve) => worker.on('exit', resolve)) });
    return worker;
  });
  return workers;
}

describe('threads', () => {
  test.each([
    ['cvb0', (options) => fitLda(corpus, options)],
    ['vb', (options) => fitLda(corpus, { ...options, method: 'vb' })],
    ['gibbs', (options) => fitLda(corpus, { ...options, method: 'gibbs' })],
    ['online', (options) => fitLda(corpus, { ...options, method: 'online', maxPasses: 2 })],
    ['plsa', (options) => fitPlsa(corpus, options)],
    ['ratm', (options) => fitRatm(plantedSentences().corpus, options)],
  ])('%s gives the same bytes on any number', async (_, fit) => {
    const [one, ...others] = await Promise.all(
      [1, 2, 5].map(async (count) => saveModel(await fit({ ...OPTIONS, threads: count }))),
    );
    for (const bytes of others) expect(Buffer.compare(bytes, one)).toBe(0);
  });

  test('more documents than one span sums alike, and as the reference does', async () => {
    const many = awkwardCorpus({ lengths: Array.from({ length: 70_000 }, (_, d) => 1 + (d % 4)), words: 50 });
    const fit = (options) =>
      fitLda(many, { topics: 3, maxPasses: 2, warmStart: 0, sortTopics: false, ...options });
    const [one, three] = [
      await fit({ backend: 'wasm', threads: 1 }),
      await fit({ backend: 'wasm', threads: 3 }),
    ];
    expect(three.wordCounts).toEqual(one.wordCounts);
    expect(relativeError(one.wordCounts, (await fit({ backend: 'reference' })).wordCounts)).toBeLessThan(
      1e-5,
    );
  });

  test('eight fits at once agree with one alone', async () => {
    const fit = () => fitLda(corpus, { ...OPTIONS, threads: 2 });
    const [alone, together] = [await fit(), await Promise.all(Array.from({ length: 8 }, fit))];
    for (const model of together) expect(model.topicWord).toEqual(alone.topicWord);
  });

  test('a worker that dies gives a clear error, and the others end', async () => {
    const workers = watchWorkers();
    const onProgress = ({ pass }) => pass === 200 && workers[0].worker.terminate();
    const fit = fitLda(corpus, { ...OPTIONS, threads: 3, maxPasses: 5000, tolerance: 0, onProgress });
    await expect(fit).rejects.toMatchObject({ code: 'worker-failed' });
    await Promise.all(workers.map(({ ended }) => ended));
  });

  test('a worker that cannot start only costs speed', async () => {
    const alone = await fitLda(corpus, { ...OPTIONS, threads: 1 });
    vi.spyOn(threads, 'Worker').mockImplementation(function () {
      throw new Error('not allowed');
    });
    expect((await fitLda(corpus, { ...OPTIONS, threads: 4 })).topicWord).toEqual(alone.topicWord);
  });

  test('200 fits in a row leave no worker', async () => {
    const [workers, small] = [watchWorkers(), planted({ documents: 20 }).corpus];
    for (let i = 0; i < 200; i++) await fitLda(small, { ...OPTIONS, maxPasses: 1, threads: i % 10 ? 1 : 2 });
    // Splitting the topics has an engine of its own.
    expect(await Promise.all(workers.map(({ ended }) => ended))).toHaveLength(2 * 20);
  });
});

describe('memory', () => {
  const job = { topics: 100, documents: 1e6, words: 5e4, nonZeros: 8e7, documentTables: 3, wordTables: 3 };

  test('a job is cut into shards only when one memory cannot hold it', () => {
    expect(planMemory({ ...job, documents: 1e5, nonZeros: 8e6 }).shards).toBe(1);
    const { shards, bytesEach } = planMemory({ ...job, documents: 1e5, nonZeros: 8e6 }, 2e8);
    expect(shards).toBeGreaterThan(1);
    expect(bytesEach).toBeLessThan(2e8);
  });

  test.each([{ documents: 1e10 }, { words: 1e7 }, { documents: 1e7, chained: true }])(
    '%o is refused with the numbers',
    (size) => {
      expect(() => planMemory({ ...job, ...size })).toThrow(
        /100 topics need about [\d,]+ MB, and .* [\d,]+ MB/,
      );
    },
  );

  test('a refused allocation is a clear error', async () => {
    vi.spyOn(WebAssembly, 'Memory').mockImplementation(function () {
      throw new RangeError('could not allocate memory');
    });
    await expect(fitLda(corpus, OPTIONS)).rejects.toMatchObject({ code: 'out-of-memory' });
  });
});
