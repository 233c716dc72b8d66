import { beforeEach, expect, test, vi } from 'vitest';
import { WebtopicsError } from '../../src/core/errors.ts';
import { createReferenceEngine } from '../../src/engine/reference/index.ts';
import { fitLda } from '../../src/index.ts';
import { awkwardCorpus } from '../../src/engine/parity/awkward-corpus.ts';

const gpu = vi.hoisted(() => ({}));
vi.mock('../../src/engine/webgpu/kept-device.ts', () => ({
  findGpu: async () => (
    gpu.searches++,
    gpu.adapter && { device: async () => ({}), discard: gpu.discard, ...gpu.adapter }
  ),
}));
vi.mock('../../src/engine/webgpu/index.ts', () => ({ createWebGpuEngine: (request) => gpu.create(request) }));

// With 100 topics, this is just large enough to be worth a GPU beside one thread.
const corpus = awkwardCorpus({ lengths: Array(2500).fill(40), words: 1000 });
const fit = (backend, options?) =>
  fitLda(corpus, { topics: 100, warmStart: 0, maxPasses: 1, threads: 1, backend, ...options });
const fail = (code) => () => {
  throw new WebtopicsError(code, `A ${code} fault.`);
};
const engineWith = (changes) => (request) => ({
  ...createReferenceEngine(request),
  backend: 'webgpu',
  ...changes,
});
beforeEach(
  () =>
    void Object.assign(gpu, {
      adapter: { software: false },
      create: engineWith({}),
      searches: 0,
      discard: vi.fn(),
    }),
);

test('auto takes a hardware adapter', async () => {
  expect((await fit('auto')).training).toMatchObject({ backend: 'webgpu', notes: [] });
});

test.each([{ topics: 99 }, { threads: 2 }])('with %o, auto does not even look for a GPU', async (options) => {
  expect((await fit('auto', options)).training).toMatchObject({ backend: 'wasm', notes: [] });
  expect(gpu.searches).toBe(0);
});

test.each([undefined, { software: true }])(
  'auto passes over the adapter %o, and says so',
  async (adapter) => {
    gpu.adapter = adapter;
    expect((await fit('auto')).training).toMatchObject({
      backend: 'wasm',
      notes: [expect.stringContaining('on the CPU')],
    });
  },
);

test('a named backend that is missing is an error', async () => {
  gpu.adapter = undefined;
  await expect(fit('webgpu')).rejects.toMatchObject({ code: 'backend-unavailable' });
});

test.each(['device-lost', 'device-fault', 'out-of-memory'])(
  'after %s, auto finishes on the CPU and webgpu fails',
  async (code) => {
    const dispose = vi.fn();
    gpu.create = engineWith({ finish: fail(code), dispose });
    const model = await fit('auto');
    expect(model.training.notes).toEqual([expect.stringContaining(`on the CPU. A ${code} fault.`)]);
    expect(model.topicWord).toEqual((await fit('wasm')).topicWord);
    await expect(fit('webgpu')).rejects.toMatchObject({ code });
    expect(dispose).toHaveBeenCalledTimes(2);
    expect(gpu.discard).toHaveBeenCalledTimes(code === 'device-lost' ? 2 : 0);
  },
);

test('a GPU that is too small leaves an auto fit to the CPU', async () => {
  gpu.create = fail('too-large');
  expect((await fit('auto')).training.backend).toBe('wasm');
});
