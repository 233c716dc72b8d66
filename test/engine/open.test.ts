import { beforeEach, expect, test, vi } from 'vitest';
import { WebtopicsError } from '../../src/core/errors.ts';
import { createReferenceEngine } from '../../src/engine/reference/index.ts';
import { fitLda } from '../../src/index.ts';
import { planted } from '../support/planted.ts';

const gpu = vi.hoisted(() => ({}));
vi.mock('../../src/engine/webgpu/adapter.ts', () => ({
  findAdapter: async () => gpu.adapter,
  isSoftware: (adapter) => adapter.software,
}));
vi.mock('../../src/engine/webgpu/index.ts', () => ({
  createWebGpuEngine: async (request) => gpu.create(request),
}));

const { corpus } = planted({ documents: 40 });
const fit = (backend) => fitLda(corpus, { topics: 3, maxPasses: 3, backend });
const fail = (code) => () => Promise.reject(new WebtopicsError(code, `A ${code} fault.`));
const engineWith = (changes) => (request) => ({
  ...createReferenceEngine(request),
  backend: 'webgpu',
  ...changes,
});
beforeEach(() => void Object.assign(gpu, { adapter: { software: false }, create: engineWith({}) }));

test('auto takes a hardware adapter', async () => {
  expect((await fit('auto')).training).toMatchObject({ backend: 'webgpu', notes: [] });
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

test.each(['device-lost', 'out-of-memory'])(
  'after %s, auto finishes on the CPU and webgpu fails',
  async (code) => {
    const dispose = vi.fn();
    gpu.create = engineWith({ finish: fail(code), dispose });
    const model = await fit('auto');
    expect(model.training.notes).toEqual([expect.stringContaining(`on the CPU. A ${code} fault.`)]);
    expect(model.topicWord).toEqual((await fit('wasm')).topicWord);
    await expect(fit('webgpu')).rejects.toMatchObject({ code });
    expect(dispose).toHaveBeenCalledTimes(2);
  },
);

test('a GPU that is too small leaves an auto fit to the CPU', async () => {
  gpu.create = fail('too-large');
  expect((await fit('auto')).training.backend).toBe('wasm');
});
