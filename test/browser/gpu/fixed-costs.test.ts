import { expect, onTestFinished, test, vi } from 'vitest';
import { findGpu } from '../../../src/engine/webgpu/kept-device.ts';
import { fitLda } from '../../../src/models/index.ts';
import { sampleCorpus } from '../../../src/models/sample.ts';
import { newAdapter } from './devices.ts';

const { corpus } = sampleCorpus({ topics: 4, documents: 60, vocabulary: 80, length: 40 });
const fit = (options?, texts = corpus) => fitLda(texts, { topics: 4, backend: 'webgpu', ...options });

/** How often a fit calls each of WebGPU's slow methods, and how often the GPU runs out of work during a wait. */
async function callsOf(options?, texts?) {
  const dispatches = vi.spyOn(GPUComputePassEncoder.prototype, 'dispatchWorkgroups').mock.calls;
  const idleAt = new Set<number>();
  function spyOnWait(prototype, name: string) {
    const wait = prototype[name];
    return vi.spyOn(prototype, name).mockImplementation(function (this: unknown, ...given) {
      const before = dispatches.length;
      return wait.apply(this, given).finally(() => dispatches.length === before && idleAt.add(before));
    });
  }
  const spies = {
    devices: vi.spyOn(GPUAdapter.prototype, 'requestDevice'),
    shaders: vi.spyOn(GPUDevice.prototype, 'createShaderModule'),
    readBacks: spyOnWait(GPUBuffer.prototype, 'mapAsync'),
    otherWaits: spyOnWait(GPUQueue.prototype, 'onSubmittedWorkDone'),
  };
  onTestFinished(() => vi.restoreAllMocks());
  const model = await fit(options, texts);
  const calls = Object.fromEntries(
    Object.entries(spies).map(([name, { mock }]) => [name, mock.calls.length]),
  );
  vi.restoreAllMocks();
  return { model, ...calls, waits: calls.readBacks + calls.otherWaits, idleWaits: idleAt.size };
}

test('a fit from one start waits at most eight times, and a second one opens and compiles nothing', async () => {
  const [first, second] = [await callsOf({ starts: 1 }), await callsOf({ starts: 1 })];
  expect(first.model.training.converged).toBe(true);
  expect(first.devices).toBe(1);
  expect(first.shaders).toBeGreaterThan(0);
  expect(first.waits).toBeLessThanOrEqual(8);
  expect(second).toMatchObject({ devices: 0, shaders: 0 });
  expect(second.waits).toBeLessThan(first.waits);
});

test('a default fit leaves the GPU idle at most eight times, and a second one compiles nothing', async () => {
  const [first, second] = [await callsOf(), await callsOf()];
  for (const { model, waits, idleWaits } of [first, second]) {
    expect(model.training.settings.starts).toBe(8);
    // Each start and each round of splitting may add a read-back.
    expect(waits).toBeLessThanOrEqual(8 + 8 + 2);
    expect(idleWaits).toBeGreaterThan(0);
    expect(idleWaits).toBeLessThanOrEqual(8);
  }
  expect(second).toMatchObject({ devices: 0, shaders: 0 });
});

test('waits stay bounded for short texts, which take many more passes', async () => {
  const short = sampleCorpus({ topics: 30, documents: 600, vocabulary: 200, length: 4 }).corpus;
  const single = await callsOf({ topics: 30, starts: 1 }, short);
  expect(single.model.training.passes).toBeGreaterThan(70);
  expect(single.waits).toBeLessThanOrEqual(8);
  const merged = await callsOf({ topics: 30 }, short);
  // After merged starts a fit usually stops at 20.
  expect(merged.model.training.passes).toBeGreaterThanOrEqual(2 * 20);
  // Noisy topics keep parting, and each of up to four further rounds of splitting waits for the host.
  expect(merged.idleWaits).toBeLessThanOrEqual(8 + 4);
});

test('progress shows every pass in order, and changes nothing', async () => {
  const seen = [];
  const watched = await fit({
    onProgress: async ({ stage, pass, topWords }) => seen.push([stage, pass, (await topWords(2)).length]),
  });
  const passesOf = (stage, count) => Array.from({ length: count }, (_, i) => [stage, i + 1, 4]);
  // Eight starts, one round of splitting, and the settling.
  const warmPasses = 8 * 40 + 12 + 24;
  expect(seen).toEqual([...passesOf('warm-start', warmPasses), ...passesOf('fit', watched.training.passes)]);
  const unwatched = await fit();
  expect(watched.training.history).toEqual(unwatched.training.history);
  expect(watched.topicWord).toEqual(unwatched.topicWord);
});

test('the kept device has the largest buffers and subgroups, and is replaced when lost', async () => {
  const device = await (await findGpu()).device();
  const { limits } = await newAdapter();
  expect(device.limits.maxStorageBufferBindingSize).toBe(limits.maxStorageBufferBindingSize);
  expect(device.features.has('subgroups')).toBe(true);
  device.destroy();
  await device.lost;
  expect(await callsOf({ maxPasses: 1 })).toMatchObject({
    devices: 1,
    model: { training: { backend: 'webgpu' } },
  });
});
