import { expect, onTestFinished, test, vi } from 'vitest';
import { findGpu } from '../../../src/engine/webgpu/kept-device.ts';
import { fitLda } from '../../../src/models/index.ts';
import { sampleCorpus } from '../../../src/models/sample.ts';
import { newAdapter } from './devices.ts';

const { corpus } = sampleCorpus({ topics: 4, documents: 60, vocabulary: 80, length: 40 });
const fit = (options?, texts = corpus) => fitLda(texts, { topics: 4, backend: 'webgpu', ...options });

/** How often a fit calls each of WebGPU's slow methods. */
async function callsOf(options?, texts?) {
  const spies = {
    devices: vi.spyOn(GPUAdapter.prototype, 'requestDevice'),
    shaders: vi.spyOn(GPUDevice.prototype, 'createShaderModule'),
    readBacks: vi.spyOn(GPUBuffer.prototype, 'mapAsync'),
    otherWaits: vi.spyOn(GPUQueue.prototype, 'onSubmittedWorkDone'),
  };
  onTestFinished(() => vi.restoreAllMocks());
  const model = await fit(options, texts);
  const calls = Object.fromEntries(
    Object.entries(spies).map(([name, { mock }]) => [name, mock.calls.length]),
  );
  vi.restoreAllMocks();
  return { model, ...calls, waits: calls.readBacks + calls.otherWaits };
}

test('a default fit waits at most eight times, and a second one opens and compiles nothing', async () => {
  const [first, second] = [await callsOf(), await callsOf()];
  expect(first.model.training.converged).toBe(true);
  expect(first.devices).toBe(1);
  expect(first.shaders).toBeGreaterThan(0);
  expect(first.waits).toBeLessThanOrEqual(8);
  expect(second).toMatchObject({ devices: 0, shaders: 0 });
  expect(second.waits).toBeLessThan(first.waits);
});

test('so does a fit of short texts, which takes many more passes', async () => {
  const short = sampleCorpus({ topics: 30, documents: 600, vocabulary: 200, length: 4 }).corpus;
  const { model, waits } = await callsOf({ topics: 30 }, short);
  expect(model.training.passes).toBeGreaterThan(70);
  expect(waits).toBeLessThanOrEqual(8);
});

test('progress shows every pass in order, and changes nothing', async () => {
  const seen = [];
  const watched = await fit({
    onProgress: async ({ stage, pass, topWords }) => seen.push([stage, pass, (await topWords(2)).length]),
  });
  const passesOf = (stage, count) => Array.from({ length: count }, (_, i) => [stage, i + 1, 4]);
  expect(seen).toEqual([...passesOf('warm-start', 40), ...passesOf('fit', watched.training.passes)]);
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
