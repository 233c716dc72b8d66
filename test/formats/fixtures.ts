import { createModel } from '../../src/models/model.ts';

const floats = (...values) => Float32Array.from(values.flat());

/** Two topics, four words and three documents, of which the second is empty. */
export function smallCorpus(changes = {}) {
  return {
    offsets: Uint32Array.of(0, 2, 2, 4),
    words: Uint32Array.of(0, 1, 2, 3),
    counts: floats(3, 3, 1, 1),
    vocabulary: ['apple', 'pear', 'new york', '北京'],
    ids: ['1', '2', '3'],
    ...changes,
  };
}

export function smallModel(changes = {}) {
  return createModel({
    kind: 'lda',
    topics: 2,
    vocabulary: smallCorpus().vocabulary,
    wordCounts: floats([3, 0], [3, 0], [0, 1], [0, 1]),
    topicWord: floats([0.5, 0.375, 0.0625, 0.0625], [0.125, 0.125, 0.5, 0.25]),
    docTopic: floats([0.875, 0.125], [0.5, 0.5], [0.25, 0.75]),
    documentLengths: floats(6, 0, 2),
    alpha: floats(0.1, 0.1),
    eta: floats(0.01, 0.01, 0.01, 0.01),
    training: {
      backend: 'wasm',
      method: 'cvb0',
      seed: 1,
      passes: 2,
      converged: true,
      history: [-2.5, -1.25],
      notes: [],
      documents: 3,
      tokens: 8,
      settings: {},
    },
    ...changes,
  });
}

/** RATM's fields for three sentences and a window of one. */
export const SENTENCE_FIELDS = {
  kind: 'ratm',
  training: { ...smallModel().training, method: 'ratm' },
  sentenceTopic: floats([1, 0], [0.75, 0.25], [0.25, 0.75]),
  attention: floats([0.5, 0.5], [0.625, 0.375], [0, 1]),
  meanAttention: floats(0.375, 0.625),
};
