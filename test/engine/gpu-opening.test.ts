import { afterEach, expect, test, vi } from 'vitest';

const REQUEST = { topics: 2, documents: 1, words: 2, nonZeros: 2, documentTables: 1, wordTables: 1 };
const STAGES = ['requestAdapter', 'requestDevice'];

/** Opens a GPU that calls `stall` at one stage, and never gets past it. */
async function openStalling(stage: string, stall: () => void, signal?: AbortSignal) {
  const stalling = { [stage]: () => new Promise(() => stall()) };
  const adapter = { info: {}, limits: {}, features: new Set(), ...stalling };
  vi.stubGlobal('navigator', { gpu: { requestAdapter: async () => adapter, ...stalling } });
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  // The module keeps the GPU that it found.
  vi.resetModules();
  const { withEngine } = await import('../../src/engine/open.ts');
  return withEngine({ backend: 'webgpu' }, { ...REQUEST, signal }, async () => {});
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test.each(STAGES)('an abort ends the wait for %s', async (stage) => {
  const controller = new AbortController();
  const opening = openStalling(stage, () => setImmediate(() => controller.abort('why')), controller.signal);
  await expect(opening).rejects.toMatchObject({ code: 'aborted', cause: 'why' });
});

test.each(STAGES)('no answer to %s is a lost device', async (stage) => {
  const opening = openStalling(stage, () => setImmediate(() => vi.advanceTimersByTime(30_000)));
  await expect(opening).rejects.toMatchObject({
    code: 'device-lost',
    message: expect.stringMatching(/^The GPU device was lost \(it did not answer for 30 seconds\)/),
  });
});

test('a device that is refused makes the backend unavailable', async () => {
  const opening = openStalling('requestDevice', () => {
    throw new Error('no room');
  });
  await expect(opening).rejects.toMatchObject({
    code: 'backend-unavailable',
    message: expect.stringContaining('(no room)'),
  });
});
