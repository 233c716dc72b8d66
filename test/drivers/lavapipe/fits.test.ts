import { expect, test } from 'vitest';
import { fitLda, fitRatm } from '../../../src/index.ts';
import { plantedSentences } from '../../support/planted-sentences.ts';
import { planted } from '../../support/planted.ts';
import { expectSameFit } from '../agreement.ts';
import { usePartialSubgroups } from './partial-subgroups.ts';

usePartialSubgroups();

const { corpus } = plantedSentences();
// Few passes and no sorting, since rounding decides between topics that are nearly alike.
const SHORT = { warmStart: 4, maxPasses: 6, tolerance: 0, sortTopics: false };

test.each([
  ['LDA', 129, fitLda],
  ['LDA', 200, fitLda],
  ['LDA', 1024, fitLda],
  ['RATM', 200, fitRatm],
])('%s at K = %i agrees with wasm when subgroups are partial', async (_, topics, fit) => {
  const fitOn = (backend) => fit(corpus, { ...SHORT, topics, backend });
  expectSameFit(await fitOn('webgpu'), await fitOn('wasm'));
});

test('a start in blocks is as good as on wasm', async () => {
  const texts = planted({ topics: 48, documents: 700, vocabulary: 600, length: 60 }).corpus;
  const fitOn = (backend) => fitLda(texts, { topics: 192, warmStart: 8, maxPasses: 2, backend });
  const [onGpu, onCpu] = [await fitOn('webgpu'), await fitOn('wasm')];
  expect(texts.words.length).toBeGreaterThan(100 * 192);
  expect(onGpu.training.history.at(-1)).toBeCloseTo(onCpu.training.history.at(-1), 2);
});
