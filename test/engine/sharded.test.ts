import { expect, test, vi } from 'vitest';
import { fitLda } from '../../src/index.ts';
import { samplerDistance } from '../support/exact-posterior.ts';
import { fitParitySuite } from '../support/fit-parity.ts';
import { planted, topicErrors } from '../support/planted.ts';

// Every job is planned as three memories, as one of many gigabytes would be.
vi.mock('../../src/engine/wasm/capacity.ts', () => ({ planMemory: () => ({ shards: 3, bytesEach: 1e6 }) }));

fitParitySuite('wasm in three shards', () => ({ backend: 'wasm' }));

test('the sampler is exact across shards', async () => {
  expect(await samplerDistance({ backend: 'wasm' })).toBeLessThan(0.02);
});

test.each(['cvb0', 'online', 'gibbs'])('%s recovers planted topics across shards', async (method) => {
  const { corpus, topicWord } = planted();
  expect(
    Math.max(...topicErrors(await fitLda(corpus, { topics: 5, method, backend: 'wasm' }), topicWord)),
  ).toBeLessThan(0.1);
});
