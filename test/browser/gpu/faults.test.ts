import { expect, onTestFinished, test, vi } from 'vitest';
import { indices } from '../../../src/core/arrays.ts';
import { awkwardCorpus } from '../../../src/engine/parity/awkward-corpus.ts';
import { fitLda } from '../../../src/models/index.ts';

import { altered, newDevice, sharedDevice, tracked } from './devices.ts';

const shared = await sharedDevice(true);
const corpus = awkwardCorpus({ lengths: [0, 1, 5, 9, 12], words: 20 });
const OPTIONS = { topics: 3, warmStart: 0, maxPasses: 3, tolerance: 0, backend: 'webgpu' } as const;
const fit = (options) => fitLda(corpus, { ...OPTIONS, ...options });
const bytesOf = ({ topicWord, docTopic }) => `${topicWord.join()} ${docTopic.join()}`;

const never = () => new Promise(() => {});

/** A device on which the n-th allocation fails as one does in WebGPU: an invalid buffer, and an error in the scope. */
function refusing(n: number) {
  const scopes = [];
  let allocations = 0;
  const { device, live } = tracked(shared, (descriptor) => {
    if (allocations++ !== n) return descriptor;
    scopes.findLast(({ filter }) => filter === 'out-of-memory').error = new GPUOutOfMemoryError('refused');
    return { ...descriptor, usage: 0 };
  });
  const failing = altered(device, {
    pushErrorScope(filter) {
      scopes.push({ filter });
      shared.pushErrorScope(filter);
    },
    popErrorScope() {
      const { error } = scopes.pop();
      return shared.popErrorScope().then((real) => error ?? real);
    },
  });
  return { device: failing, live, allocations: () => allocations };
}

test('a device lost mid-fit rejects and frees everything', async () => {
  const { device, live } = tracked(await newDevice());
  const onProgress = ({ pass }) => pass === 1 && device.destroy();
  await expect(fit({ device, onProgress })).rejects.toMatchObject({ code: 'device-lost' });
  expect(live.size).toBe(0);
  await expect(fit({ device })).rejects.toMatchObject({ code: 'device-lost' });
  expect(live.size).toBe(0);
});

test('under auto, a fit whose device is lost ends on the CPU and says so', async () => {
  const device = await newDevice();
  const model = await fit({ backend: 'auto', device, onProgress: () => device.destroy() });
  expect(model.training).toMatchObject({ backend: 'wasm', passes: 3 });
  expect(model.training.notes.join()).toMatch(/device was lost/);
});

test('a device that drops its work in silence does not pass for one that returned zeros', async () => {
  const device = altered(shared, { queue: altered(shared.queue, { submit() {} }) });
  await expect(fit({ device })).rejects.toMatchObject({ code: 'device-lost' });
});

test('whichever allocation is refused, the fit rejects with the size of the job and frees everything', async () => {
  const counting = refusing(-1);
  await fit({ device: counting.device });
  expect(counting.allocations()).toBeGreaterThan(15);
  for (const n of indices(counting.allocations())) {
    const { device, live } = refusing(n);
    await expect(fit({ device, maxPasses: 30 }), `allocation ${n}`).rejects.toMatchObject({
      code: 'out-of-memory',
      message: expect.stringMatching(/needs about \d+ MB/),
    });
    expect(live.size).toBe(0);
  }
});

test('an abort at any allocation rejects and frees everything', async () => {
  for (const n of indices(16)) {
    const controller = new AbortController();
    let allocations = 0;
    const { device, live } = tracked(shared, (descriptor) => {
      if (allocations++ === n) queueMicrotask(() => controller.abort());
      return descriptor;
    });
    await expect(fit({ device, signal: controller.signal })).rejects.toMatchObject({ code: 'aborted' });
    expect(live.size).toBe(0);
  }
});

test('eight fits at once on one device each get their own result, or their own error', async () => {
  const alone = [];
  for (const seed of indices(8)) alone.push(bytesOf(await fit({ device: shared, seed })));
  const together = indices(8).map((seed) => fit({ device: shared, seed }).then(bytesOf));
  const failing = expect(fit({ device: refusing(6).device })).rejects.toMatchObject({
    code: 'out-of-memory',
  });
  expect(await Promise.all(together)).toEqual(alone);
  await failing;
});

test('200 fits leak no buffer, and leave the borrowed device working', async () => {
  const { device, live } = tracked(shared);
  const results = new Set();
  for (let i = 0; i < 200; i++) {
    results.add(bytesOf(await fit({ device, maxPasses: 1 })));
    expect(live.size).toBe(0);
  }
  expect(results.size).toBe(1);
});

test.each([
  ['compiling', { createComputePipelineAsync: never }],
  [
    'a read-back',
    { createBuffer: (descriptor) => Object.assign(shared.createBuffer(descriptor), { mapAsync: never }) },
  ],
])('when %s never ends, webgpu rejects and auto finishes on the CPU', async (_, members) => {
  const every = setInterval;
  const clock = vi.spyOn(globalThis, 'setInterval').mockImplementation((tick, ms) => every(tick, ms / 100));
  onTestFinished(() => clock.mockRestore());
  const { device, live } = tracked(altered(shared, members));
  await expect(fit({ device })).rejects.toMatchObject({
    code: 'device-lost',
    message: expect.stringContaining('did not answer for 30 seconds'),
  });
  const { training } = await fit({ device, backend: 'auto' });
  expect(training).toMatchObject({ backend: 'wasm', notes: [expect.stringContaining('did not answer')] });
  expect(live.size).toBe(0);
});
