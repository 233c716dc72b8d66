import { expect, test } from 'vitest';
import { fitLda } from '../../src/index.ts';
import { planted, topicErrors } from '../support/planted.ts';

test('a page without shared memory fits on its own thread, and its event loop keeps turning', async () => {
  const { corpus, topicWord } = planted({ documents: 2000 });
  let [turns, device] = [0, ''];
  const timer = setInterval(() => turns++);
  const onProgress = (progress) => void (device = progress.device);
  const model = await fitLda(corpus, {
    topics: 5,
    backend: 'wasm',
    threads: 4,
    maxPasses: 300,
    tolerance: 0,
    onProgress,
  });
  clearInterval(timer);
  expect(device).toBe('WebAssembly on 1 thread');
  expect(turns).toBeGreaterThan(0);
  expect(Math.max(...topicErrors(model, topicWord))).toBeLessThan(0.05);
});

test('auto passes over the software adapter', async () => {
  const { isFallbackAdapter } = (await navigator.gpu.requestAdapter()).info;
  const { training } = await fitLda(planted().corpus, { topics: 2, maxPasses: 1 });
  expect(training.backend).toBe(isFallbackAdapter ? 'wasm' : 'webgpu');
});
