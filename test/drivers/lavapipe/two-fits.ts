// A program for exit.test.ts to run.
import { fitLda } from '../../../src/models/fit.ts';
import { sampleCorpus } from '../../../src/models/sample.ts';

const { corpus } = sampleCorpus({ topics: 3, documents: 20, vocabulary: 40, length: 30 });
for (const seed of [1, 2])
  console.log((await fitLda(corpus, { topics: 3, seed, backend: 'webgpu' })).training.backend);
