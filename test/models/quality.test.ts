import { expect, test } from 'vitest';
import { buildCorpus, coherence, fit, perplexity } from '../../src/index.ts';
import { addresses } from '../support/addresses.ts';

const corpus = await buildCorpus(addresses(3), { passages: true });
const heldOut = await buildCorpus(addresses(12, 1), { passages: true });

// The bounds lie about 1% and 0.01 from what each method reaches. Tighten them when a method gets better.
test.each([
  ['cvb0', 1900, 0.12],
  ['vb', 2045, 0.118],
  ['gibbs', 1890, 0.117],
  ['online', 2025, 0.108],
  ['em', 2260, 0.115],
  ['ratm', 1860, 0.119],
])(
  '%s on State of the Union passages stays under a perplexity of %d and over an NPMI of %d',
  async (method, most, least) => {
    const model = await fit(corpus, {
      method,
      topics: 20,
      seed: 1,
      backend: 'wasm',
      ...(method === 'ratm' && { maxPasses: 20 }),
    });
    expect(await perplexity(model, heldOut)).toBeLessThan(most);
    expect((await coherence(model, corpus)).mean).toBeGreaterThan(least);
  },
);
