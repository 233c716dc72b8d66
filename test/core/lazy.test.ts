import { expect, test, vi } from 'vitest';
import { encodeTexts, fileFrom, locateTokens } from '../../src/index.ts';
import * as lazy from '../../src/lazy.ts';
import * as models from '../../src/models/index.ts';
import { CSV, TEXTS } from '../cli/samples.ts';

vi.mock('../../src/models/index.ts', { spy: true });

const corpus = await lazy.buildCorpus(TEXTS.map((text, d) => ({ text, metadata: { year: 2000 + (d % 3) } })));
const model = await lazy.fitLda(corpus, { topics: 2 });
const { signal } = new AbortController();
const BRIEF = { maxPasses: 2, warmStart: 0, seedWords: [['apple'], ['wheel']] };
const STATE = fileFrom(
  'state',
  '#doc source pos typeindex type topic\n#alpha : 1 1\n#beta : 1\n0 NA 0 0 a 1\n',
);
const { vocabulary, wordCounts, docTopic, alpha, eta } = model;
const COUNTS = {
  vocabulary,
  wordCounts: wordCounts.slice(),
  documentCounts: docTopic.slice(),
  alpha,
  eta,
  method: 'gibbs',
};

/** Each function's arguments. The last are its options. */
const CALLS = {
  buildCorpus: [TEXTS, { stopWords: ['apple'], language: ['en'], phrases: true }],
  streamCorpus: [() => TEXTS, { stopWords: ['apple'] }],
  fit: [corpus, { ...BRIEF, topics: 2, model: 'plsa' }],
  createProject: [await lazy.readInput(fileFrom('rows.csv', CSV)), { name: 'Rows' }],
  fitLda: [corpus, { ...BRIEF, topics: 2, alpha: [0.1, 0.2] }],
  fitPlsa: [corpus, { ...BRIEF, topics: 2 }],
  fitRatm: [corpus, { ...BRIEF, topics: 2 }],
  perplexity: [model, corpus, { threads: 1 }],
  buildIndex: [model, corpus, { threads: 1 }],
  coherence: [model, corpus, { measure: 'umass' }],
  describeTopics: [model, { signal }],
  estimateEffects: [model, corpus, { formula: 'year' }],
  prevalence: [model, corpus, 'year', { period: 'year' }],
  prevalenceColumns: [corpus, { signal }],
  searchTopics: [corpus, { ...BRIEF, topics: [2, 3], seeds: 2 }],
  similarDocuments: [model, 0, { count: 2 }],
  tagText: [model, TEXTS[0], { count: 1 }],
  tagTexts: [model, TEXTS, { count: 1 }],
  topicMap: [model, { signal }],
  topicCorrelations: [model, corpus, { signal }],
  labelAgreement: [model, corpus, 'year', { signal }],
  wordsByGroup: [model, corpus, 'year', { count: 3 }],
  topicTree: [model, { branches: 2 }],
  mergeTopics: [model, { groups: [[0, 1]], corpus }],
  topicStability: [model, corpus, { ...BRIEF, seeds: 1 }],
  trainingOverlap: [model, corpus, { signal }],
  typicalDocuments: [model, 0, { count: 2 }],
  readCountBatches: [fileFrom('a.ldac', '1 0:1\n'), 1, { format: 'ldac' }],
  readInput: [fileFrom('rows.csv', CSV), { textColumn: ['body'] }],
  readLines: [fileFrom('a.txt', 'a\n'), { encoding: 'utf-8' }],
  readMalletState: [STATE, { signal }],
};

/** Calls a function with options, and arrays within them, that throw if they are read after it has returned. */
function callThenRevoke(call, args) {
  const revokers = [];
  function guard(target) {
    const { proxy, revoke } = Proxy.revocable(target, {});
    revokers.push(revoke);
    return proxy;
  }
  const guardArrays = (value) => (Array.isArray(value) ? guard(value.map(guardArrays)) : value);
  const entries = Object.entries(args.at(-1)).map(([name, value]) => [name, guardArrays(value)]);
  const result = call(...args.slice(0, -1), guard(Object.fromEntries(entries)));
  for (const revoke of revokers) revoke();
  return result;
}

test('every lazy function that has options has a case', () => {
  expect([...Object.keys(CALLS), 'isMalletState', 'modelFromCounts', 'openProject'].toSorted()).toEqual(
    Object.keys(lazy).toSorted(),
  );
});

test.for([
  ...Object.entries(CALLS).map(([name, args]) => [name, { ...lazy }[name], args]),
  ['model.infer', model.infer, [TEXTS, { threads: 1, signal }]],
  ['encodeTexts', encodeTexts, [TEXTS, model, { passages: true, signal }]],
  ['locateTokens', locateTokens, [TEXTS[0], model, { signal }]],
])('%s reads its options at the call', async ([, call, args]) => {
  await expect(callThenRevoke(call, args)).resolves.toBeDefined();
});

test('two calls that share an object each get the value that it had', async () => {
  const options = { measure: 'npmi' };
  const first = lazy.coherence(model, corpus, options);
  options.measure = 'umass';
  const both = await Promise.all([first, lazy.coherence(model, corpus, options)]);
  expect(both.map(({ measure }) => measure)).toEqual(['npmi', 'umass']);
});

test('typed arrays among the options are copied, and corpora and models are not', async () => {
  const prior = Float32Array.of(0.25, 0.5);
  const fitting = lazy.fitLda(corpus, { from: model, alpha: prior, maxPasses: 1 });
  prior.fill(9);
  expect([...(await fitting).alpha]).toEqual([0.25, 0.5]);
  const [givenCorpus, { from }] = models.fitLda.mock.lastCall;
  expect(givenCorpus).toBe(corpus);
  expect(from).toBe(model);
});

test('modelFromCounts reads its argument at the call, and takes over the arrays', async () => {
  const counts = { ...COUNTS };
  const making = lazy.modelFromCounts(counts);
  counts.method = 'vb';
  expect((await making).training.method).toBe('gibbs');
  expect(models.modelFromCounts.mock.lastCall[0].wordCounts).toBe(COUNTS.wordCounts);
});
