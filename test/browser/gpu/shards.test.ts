import { expect, onTestFinished, test, vi } from 'vitest';
import { indices } from '../../../src/core/arrays.ts';
import { Pacer } from '../../../src/core/pacer.ts';
import { BLOCK_WIDTH } from '../../../src/engine/engine.ts';
import { blockCases } from '../../../src/engine/parity/block-cases.ts';
import { awkwardCorpus } from '../../../src/engine/parity/awkward-corpus.ts';
import { relativeError } from '../../../src/engine/parity/compare.ts';
import { createScene, sceneRequest } from '../../../src/engine/parity/scene.ts';
import { piecesOf } from '../../../src/engine/webgpu/tables.ts';
import { fitLda } from '../../../src/models/index.ts';
import { awkward, expectKernelParity, kernelParitySuite, using } from '../../support/kernel-parity.ts';
import { samplerParitySuite } from '../../support/model-kernel-parity.ts';
import { altered, enginesOn, sharedDevice, tracked, withLimits } from './devices.ts';

const device = await sharedDevice(true);
// 128 rows to a piece at K = 7, and two workgroups to a dispatch.
const SMALL = {
  maxStorageBufferBindingSize: 8192,
  maxBufferSize: 65_536,
  maxComputeWorkgroupsPerDimension: 2,
};
const small = withLimits(device, SMALL);
const dense = awkwardCorpus({ lengths: indices(300).map((d) => (d * 7) % 90), words: 290, fractional: true });

kernelParitySuite('WebGPU with small limits', enginesOn(small), [7]);
samplerParitySuite('WebGPU with small limits', enginesOn(small), [7]);

test('blocks that would have to be cut are refused', () =>
  using(enginesOn(small), sceneRequest(dense, BLOCK_WIDTH), async (engine) => {
    const scene = await createScene(engine, dense, new Pacer());
    await expect(blockCases(scene)).rejects.toMatchObject({ code: 'too-large' });
  }));

test('tables on both axes are cut, and alike', () =>
  using(enginesOn(small), sceneRequest(dense, 7), async (engine) => {
    const cuts = (table) => piecesOf(table).map(({ rows }) => rows);
    expect(cuts(engine.table('documents', 300))).toEqual([128, 128, 44]);
    expect(cuts(engine.table('words', 256))).toEqual([128, 128]);
    expect(cuts(engine.table('words', 256, 4))).toEqual([128, 128]);
  }));

test('an index larger than a binding is cut within a piece', () =>
  expectKernelParity(enginesOn(small), dense, 7));

test('a fit in pieces is the whole fit, up to rounding', async () => {
  const options = { topics: 7, maxPasses: 5, warmStart: 2, sortTopics: false, backend: 'webgpu' } as const;
  const [cut, whole] = [
    await fitLda(dense, { ...options, device: small }),
    await fitLda(dense, { ...options, device }),
  ];
  expect(relativeError(cut.topicWord, whole.topicWord)).toBeLessThan(1e-5);
  expect(relativeError(cut.docTopic, whole.docTopic)).toBeLessThan(1e-5);
});

test('totals survive when they outnumber the buffer that holds them', () =>
  using(enginesOn(small), sceneRequest(dense, 7), async (engine) => {
    const [counts, terms] = [engine.table('documents', 1), engine.table('documents', 1, 4)];
    engine.write(terms, Float32Array.of(0, 0, 0, 0.5));
    const totals = indices(2100).map(() => engine.dirichletTerms({ counts, terms, priorTotal: 3.5 }));
    await engine.finish();
    // 7 logGamma(1/2) - logGamma(7/2).
    expect(totals[0].value).toBeCloseTo(2.80558, 3);
    expect(new Set(totals.map((total) => total.value)).size).toBe(1);
  }));

test('on a slow device, long work is spread over small submissions', async () => {
  const submissions = [];
  let groups = 0;
  // Nothing is run. The clock moves as if the device moved 1 GB/s.
  const bytesOf = (count) => count * 128 * 48;
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const slow = altered(device, {
    createCommandEncoder() {
      const encoder = device.createCommandEncoder();
      const dispatchWorkgroups = (count) => (groups += count);
      return altered(encoder, {
        beginComputePass: () => altered(encoder.beginComputePass(), { dispatchWorkgroups }),
      });
    },
    queue: altered(device.queue, {
      submit(buffers) {
        submissions.push(bytesOf(groups));
        now += bytesOf(groups) / 1e6;
        groups = 0;
        device.queue.submit(buffers);
      },
    }),
  });
  await using(enginesOn(slow), sceneRequest(dense, 1024), async (engine) => {
    const [x, out] = [engine.table('documents', 8192), engine.table('documents', 8192)];
    for (let i = 0; i < 50; i++) engine.blend({ out, a: 1, x, b: 1, y: x, floor: 0 });
    await engine.finish();
  });
  expect(submissions.reduce((a, b) => a + b)).toBe(50 * 3 * 8192 * 4096);
  expect(Math.max(...submissions)).toBeLessThanOrEqual(25e6);
});

test('a count too large to share an entry with its row is kept whole', () => {
  const corpus = awkward(false);
  corpus.counts[5] = 2 ** 23;
  corpus.counts[9] = 2 ** 24 - 1;
  return expectKernelParity(enginesOn(device), corpus, 7);
});

test.each([
  [device, { documents: 1e8, topics: 1000 }, /100000000 documents.* 1,203,\d+ MB.*192,000 MB/],
  [small, { documents: 20_000 }, /20000 documents.* allow 16384 documents or words/],
  [small, { documents: 129, chained: true }, /takes 128 sentences.* there are 129/],
])('a job that cannot fit is refused with the numbers', async (on, size, message) => {
  const { device: watched, live } = tracked(on);
  const opening = enginesOn(watched)({ ...sceneRequest(awkward(), 7), ...size });
  await expect(opening).rejects.toMatchObject({ code: 'too-large', message: expect.stringMatching(message) });
  expect(live.size).toBe(0);
});
