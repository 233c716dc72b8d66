import { describe, expect, test } from 'vitest';
import { indices } from '../../src/core/arrays.ts';
import { Pacer } from '../../src/core/pacer.ts';
import { sliceDocuments } from '../../src/corpus/counts.ts';
import { awkwardCorpus } from '../../src/engine/parity/awkward-corpus.ts';
import { blockCases } from '../../src/engine/parity/block-cases.ts';
import { kernelCases } from '../../src/engine/parity/kernel-cases.ts';
import { compareKernels, KERNEL_TOLERANCE, relativeError } from '../../src/engine/parity/compare.ts';
import { createScene, sceneRequest, tableOf } from '../../src/engine/parity/scene.ts';
import {
  BLOCK_WIDTH,
  type Engine,
  type EngineRequest,
  MIN_WEIGHT,
  PRIOR,
  TERMS,
} from '../../src/engine/engine.ts';
import { createReferenceEngine } from '../../src/engine/reference/index.ts';

export type EngineFactory = (request: EngineRequest) => Promise<Engine>;

const short = (documents: number) => indices(documents).map((d) => 1 + (d % 3));
// One either side of the widths of vectors, of unrolled loops, of workgroups and of segments.
const AWKWARD = [0, 1, 2, 3, 4, 5, 0, 7, 8, 9, 63, 64, 65, 127, 128, 129, 256, 257, ...short(120), 0];

export const awkward = (fractional = true) => awkwardCorpus({ lengths: AWKWARD, words: 301, fractional });

export async function using<T>(
  open: EngineFactory,
  request: EngineRequest,
  work: (engine: Engine) => Promise<T>,
) {
  const engine = await open(request);
  try {
    return await work(engine);
  } finally {
    engine.dispose();
  }
}

/** Every kernel case must agree with the reference. A failure lists those that do not. */
export async function expectKernelParity(open: EngineFactory, corpus, topics: number) {
  const errors = await using(open, sceneRequest(corpus, topics), (engine) => compareKernels(engine, corpus));
  expect(errors.length).toBeGreaterThan(20);
  expect(errors.filter(({ error }) => error > KERNEL_TOLERANCE)).toEqual([]);
}

/** `work` returns arrays, and each must be what it is on the reference. */
async function expectSame(open: EngineFactory, work: (engine: Engine) => Promise<ArrayLike<number>[]>) {
  const request = { ...sceneRequest(awkward(), 7), documentTables: 8, wordTables: 8 };
  const [actual, expected] = [await using(open, request, work), await work(createReferenceEngine(request))];
  expect(actual.map((values) => values.length)).toEqual(expected.map((values) => values.length));
  expected.forEach((values, i) => expect(relativeError(actual[i], values), `result ${i}`).toBeLessThan(1e-5));
}

const filled = (engine: Engine, axis, rows: number, value: (i: number) => number, columns = engine.topics) =>
  tableOf(engine, axis, rows, (row, column) => value(row * columns + column), columns);

/** The contract of src/engine/engine.ts, kernel by kernel. `topicCounts` are the values of K to try. */
export function kernelParitySuite(
  name: string,
  open: EngineFactory,
  topicCounts = [1, 3, 4, 7, 33, 100, 257, 4096],
) {
  describe(`kernels on ${name}`, () => {
    test.each(topicCounts)('agree with the reference at K = %i', (K) =>
      expectKernelParity(open, awkward(), K),
    );

    test.each([
      ['whole counts', awkward(false)],
      ['one token', awkwardCorpus({ lengths: [1], words: 1 })],
      ['no tokens', awkwardCorpus({ lengths: [0, 0], words: 3 })],
      ['no documents', { ...awkward(), ...sliceDocuments(awkward(), 0, 0) }],
      ['a word in 8,300 documents', awkwardCorpus({ lengths: short(8300), words: 40 })],
      ['a document of 8,193 words', awkwardCorpus({ lengths: [2, 8193], words: 9000 })],
    ])('agree with the reference on %s', (_, corpus) => expectKernelParity(open, corpus, 7));

    test('give the same bytes every time', async () => {
      const corpus = awkward();
      async function everything(engine: Engine) {
        const results = [];
        for (const { run, outputs } of kernelCases(await createScene(engine, corpus, new Pacer()))) {
          const total = run();
          await engine.finish();
          results.push(total?.value);
          for (const table of outputs) results.push((await engine.read(table)).join());
        }
        return results;
      }
      const request = sceneRequest(corpus, 7);
      expect(await using(open, request, everything)).toEqual(await using(open, request, everything));
    });

    test('start tables at zero, write rows anywhere, and take calls in order', () =>
      expectSame(open, async (engine) => {
        engine.release(filled(engine, 'words', 301, () => 9));
        const [x, out] = [engine.table('words', 301), engine.table('words', 301)];
        const zeros = await engine.read(x);
        const values = Float32Array.from(indices(200 * 7));
        engine.write(x, values, 50);
        engine.blend({ out, a: 2, x, b: 1, y: out, floor: 0 });
        engine.write(x, values.fill(3), 101);
        values.fill(-1);
        engine.blend({ out, a: 1, x, b: 1, y: out, floor: 0 });
        engine.release(x);
        const terms = filled(engine, 'words', 301, (i) => i, TERMS);
        return [zeros, await engine.read(out), await engine.read(terms)];
      }));

    test('hold matrices of several sizes at once', () =>
      expectSame(open, async (engine) => {
        const words = filled(engine, 'words', 301, (i) => 1 / (1 + (i % 11)));
        const tasks = [];
        for (const rows of [20, AWKWARD.length, 0]) {
          const matrix = await engine.matrix(sliceDocuments(awkward(), 0, rows), 301);
          const documents = filled(engine, 'documents', rows, (i) => 1 / (1 + (i % 5)));
          const [documentSums, wordSums] = [engine.table('documents', rows), engine.table('words', 301)];
          tasks.push({ matrix, documents, words, documentSums, wordSums });
        }
        const totals = tasks.map((task) => engine.sweep(task));
        for (const { matrix } of tasks) engine.release(matrix);
        const results = [];
        for (const task of tasks)
          results.push(await engine.read(task.documentSums), await engine.read(task.wordSums));
        return [...results, totals.map((total) => total.value)];
      }));

    test('sweep large counts over the least weights without overflow', () =>
      expectSame(open, async (engine) => {
        const counts = {
          offsets: Uint32Array.of(0, 2),
          words: Uint32Array.of(0, 1),
          counts: Float32Array.of(1e6, 3),
        };
        const matrix = await engine.matrix(counts, 2);
        const documents = filled(engine, 'documents', 1, () => MIN_WEIGHT);
        const words = filled(engine, 'words', 2, (i) => (i < 7 ? MIN_WEIGHT : 1));
        const [documentSums, wordSums] = [engine.table('documents', 1), engine.table('words', 2)];
        const total = engine.sweep({ matrix, documents, words, documentSums, wordSums });
        return [await engine.read(documentSums), await engine.read(wordSums), [total.value]];
      }));

    test.each([1e-6, 0.5, 1e4])('keep the special functions right with a prior of %d', (prior) =>
      expectSame(open, async (engine) => {
        const counts = filled(engine, 'documents', 12, (i) =>
          i % 2 ? 0 : 10 ** (Math.floor(i / 7) - 4) * (1 + (i % 7)),
        );
        const terms = filled(engine, 'documents', 12, (i) => (i % TERMS === PRIOR ? 0 : 1), TERMS);
        const task = { counts, terms, alpha: filled(engine, 'topics', 1, () => prior) };
        const out = engine.table('documents', 12);
        const totals = [
          engine.expDigamma({ ...task, out }),
          engine.dirichletTerms({ ...task, priorTotal: 7 * prior }),
        ];
        return [await engine.read(out), ...totals.map((total) => [total.value])];
      }),
    );

    test('notice an abort in finish', async () => {
      const controller = new AbortController();
      await using(open, sceneRequest(awkward(), 7, controller.signal), async (engine) => {
        kernelCases(await createScene(engine, awkward(), new Pacer()))[0].run();
        controller.abort();
        await expect(engine.finish()).rejects.toMatchObject({ code: 'aborted' });
      });
    });
  });
}

/** The kernels in blocks, which a backend may refuse where it would have to cut the tables. */
export function blockParitySuite(name: string, open: EngineFactory) {
  test.each([
    ['weights', awkward(), 7],
    ['the most blocks', awkwardCorpus({ lengths: [300, 0, 2], words: 301 }), 256],
    ['a word in 700 documents', awkwardCorpus({ lengths: short(700), words: 40 }), 4],
    ['no tokens', awkwardCorpus({ lengths: [0, 0], words: 3 }), 4],
  ])(`kernels in blocks on ${name} agree with the reference on %s`, async (_, corpus, blocks) => {
    const errors = await using(open, sceneRequest(corpus, BLOCK_WIDTH), (engine) =>
      compareKernels(engine, corpus, { casesOf: (scene) => blockCases(scene, blocks) }),
    );
    expect(errors).toHaveLength(5);
    expect(errors.filter(({ error }) => error > KERNEL_TOLERANCE)).toEqual([]);
  });
}
