import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, inject, test } from 'vitest';
import { serve } from '../../demo/site.ts';
import { themedRows } from '../../demo/samples.ts';
import { expectSameFit } from '../agreement.ts';
import { launchFirefox } from './launch.ts';

// Documents, sentences, tokens.
const SENTENCES = themedRows(150).map(({ text }) => text.split('. ').map((sentence) => sentence.split(' ')));
let host, browser;

beforeAll(async () => {
  const folder = mkdtempSync(join(inject('app'), 'firefox-'));
  cpSync(join(import.meta.dirname, 'page'), folder, { recursive: true });
  cpSync(join(inject('app'), 'node_modules/webtopics/dist'), join(folder, 'dist'), { recursive: true });
  host = await serve(folder);
  browser = await launchFirefox();
  await browser.get(host.url);
});

afterAll(async () => {
  await browser?.quit();
  host?.close();
});

async function fitOnBoth(name: string, options: object) {
  const fit = (backend: string) =>
    browser.executeScript('return fit(...arguments)', name, SENTENCES, { topics: 3, ...options, backend });
  return [await fit('webgpu'), await fit('wasm')];
}

const SHORT = { warmStart: 4, maxPasses: 4, sortTopics: false };

// Between them and the sampler's test, these fits use every kernel, so Firefox compiles every portable shader.
test.each([
  ['LDA with the default options', 'fitLda', {}],
  ['LDA at K = 200', 'fitLda', { ...SHORT, topics: 200 }],
  ['variational Bayes', 'fitLda', { ...SHORT, method: 'vb' }],
  ['online learning', 'fitLda', { ...SHORT, method: 'online', batchSize: 75 }],
  ['PLSA', 'fitPlsa', SHORT],
  ['RATM', 'fitRatm', { ...SHORT, concentration: 5 }],
  ['the mixture', 'fit', { ...SHORT, model: 'mixture', background: 0.3 }],
])('%s gives the same model on webgpu and wasm', async (_, name, options) => {
  const [onGpu, onCpu] = await fitOnBoth(name, options);
  expectSameFit(onGpu, onCpu);
});

// The backends draw different random numbers, so their samples agree only roughly.
test('Gibbs sampling finds the same topics on webgpu and wasm', async () => {
  const [onGpu, onCpu] = await fitOnBoth('fitLda', {
    method: 'gibbs',
    warmStart: 10,
    maxPasses: 20,
    sortTopics: false,
  });
  expectSameFit(onGpu, onCpu, 0.05);
});
