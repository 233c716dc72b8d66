import { expect, test } from 'vitest';
import { relativeError } from '../../../src/engine/parity/compare.ts';
import { fitLda, fitRatm } from '../../../src/models/index.ts';
import { sampleCorpus } from '../../../src/models/sample.ts';
import { samplerDistance } from '../../support/exact-posterior.ts';
import { sharedDevice, tracked } from './devices.ts';

const device = await sharedDevice(true);
const ON_GPU = { backend: 'webgpu', device } as const;
const { corpus } = sampleCorpus({ topics: 3, documents: 20, vocabulary: 40, length: 30, ordered: true });
// Every document becomes five sentences of six tokens.
const sentences = {
  ...corpus,
  sequence: {
    tokens: corpus.sequence.tokens,
    sentenceOffsets: Uint32Array.from({ length: 101 }, (_, s) => 6 * s),
    documentOffsets: Uint32Array.from({ length: 21 }, (_, d) => 5 * d),
  },
};

// Chance alone gives about 0.019 after 10,000 sweeps, and 0.012 after these.
test('the sampler is within 0.02 total variation of the enumerated posterior', async () => {
  expect(await samplerDistance(ON_GPU, 25_000)).toBeLessThan(0.02);
});

test.each([
  ['the default fit', fitLda, {}],
  ['online learning', fitLda, { method: 'online', batchSize: 8 }],
  ['RATM', fitRatm, { concentration: 5 }],
])('%s, and inference with it, agree with the reference and leak nothing', async (_, fit, own) => {
  const { device: watched, live } = tracked(device);
  const options = { topics: 3, warmStart: 4, maxPasses: 4, sortTopics: false, ...own };
  const actual = await fit(sentences, { ...options, ...ON_GPU, device: watched });
  const expected = await fit(sentences, { ...options, backend: 'reference' });
  expect(relativeError(actual.topicWord, expected.topicWord)).toBeLessThan(1e-3);
  const inferred = [
    await expected.infer(sentences, ON_GPU),
    await expected.infer(sentences, { backend: 'reference' }),
  ];
  expect(relativeError(inferred[0].docTopic, inferred[1].docTopic)).toBeLessThan(1e-3);
  expect(live.size).toBe(0);
});

test('a checkpoint has the history of its tables, which are ahead of the reported pass', async () => {
  const options = { ...ON_GPU, topics: 3, warmStart: 0, tolerance: 0, sortTopics: false };
  let checkpoint;
  const onProgress = async ({ pass, model }) => pass === 3 && (checkpoint = await model());
  await fitLda(corpus, { ...options, maxPasses: 20, onProgress });
  const { passes, history } = checkpoint.training;
  expect(passes).toBeGreaterThan(3);
  const stopped = await fitLda(corpus, { ...options, maxPasses: passes });
  expect(history).toEqual(stopped.training.history);
  expect(checkpoint.wordCounts).toEqual(stopped.wordCounts);
});
