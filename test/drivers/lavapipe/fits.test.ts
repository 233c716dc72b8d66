import { test } from 'vitest';
import { fitLda, fitRatm } from '../../../src/index.ts';
import { plantedSentences } from '../../support/planted-sentences.ts';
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
