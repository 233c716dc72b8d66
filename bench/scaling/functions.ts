import { indices } from '../../src/core/arrays.ts';
import * as api from '../../src/index.ts';
import { type Case, type Growth, type Inputs, PASSES } from './inputs.ts';

/** A case that times `work` on what `needs` makes. */
function timed<T>(
  name: string,
  grows: Growth,
  needs: (inputs: Inputs) => T,
  work: (made: Awaited<T>, inputs: Inputs) => unknown,
): Case {
  return {
    name,
    grows,
    async prepare(inputs) {
      const made = await needs(inputs);
      return () => work(made, inputs);
    },
  };
}

/** The same with ten times the documents, and with ten times the topics. */
function both<T>(
  name: string,
  needs: (inputs: Inputs) => T,
  work: (made: Awaited<T>, inputs: Inputs) => unknown,
): Case[] {
  return [timed(name, 'documents', needs, work), timed(name, 'topics', needs, work)];
}

async function drain(items: Iterable<unknown> | AsyncIterable<unknown>): Promise<void> {
  for await (const _ of items);
}

const nothing = () => {};
const documents = (inputs: Inputs) => inputs.documents();
const corpus = (inputs: Inputs) => inputs.corpus();
const lda = (inputs: Inputs) => inputs.lda();
const whole = (inputs: Inputs) =>
  inputs
    .documents()
    .map(({ text }) => text)
    .join(' ');
const fitted =
  (kind: 'lda' | 'plsa' | 'ratm' = 'lda') =>
  async (inputs: Inputs) => ({
    model: await inputs[kind](),
    corpus: await inputs.corpus(),
    source: { documents: inputs.documents() },
  });
const sentences = (inputs: Inputs) =>
  inputs.documents().map(({ text }) => text.split(' . ').map((sentence) => sentence.split(' ')));

const text: Case[] = [
  timed('buildCorpus', 'documents', documents, (all) => api.buildCorpus(all)),
  timed('buildCorpus with every option', 'documents', documents, (all) =>
    api.buildCorpus(all, { phrases: true, stem: true, passages: 50, dropDuplicates: true }),
  ),
  timed('streamCorpus and a pass', 'documents', documents, async (all) =>
    drain((await api.streamCorpus(() => all))()),
  ),
  timed(
    'corpusFromTokens',
    'documents',
    (inputs) => sentences(inputs).map((rows) => rows.flat()),
    (all) => api.corpusFromTokens(all),
  ),
  timed('corpusFromSentences', 'documents', sentences, (all) => api.corpusFromSentences(all)),
  timed('corpusFromCounts', 'documents', corpus, (counts) => api.corpusFromCounts(counts)),
  timed(
    'corpusFromCounts, unsorted',
    'documents',
    async (inputs) => {
      const sorted = await inputs.corpus();
      return { ...sorted, words: sorted.words.map((w) => sorted.vocabulary.length - 1 - w) };
    },
    (counts) => api.corpusFromCounts(counts),
  ),
  timed('createEncoder and one text', 'documents', corpus, (words) =>
    api.createEncoder(words)(['A short text.']),
  ),
  timed('encodeTexts', 'documents', corpus, (words, inputs) => api.encodeTexts(inputs.documents(), words)),
  timed(
    'locateTokens',
    'documents',
    async (inputs) => [whole(inputs), await inputs.corpus()] as const,
    (args) => api.locateTokens(...args),
  ),
  timed('describeSummary', 'documents', corpus, ({ summary }) => api.describeSummary(summary!)),
  timed('knownLanguages', 'nothing', nothing, () => api.knownLanguages()),
];

const fits: Case[] = [
  ...(['cvb0', 'vb', 'online', 'gibbs'] as const).flatMap((method) =>
    both(`fitLda, ${method}`, corpus, (all, { fitting }) =>
      api.fitLda(all, { ...fitting, method, ...(method === 'online' && { maxPasses: 2 }) }),
    ),
  ),
  ...both('fitPlsa', corpus, (all, { fitting }) => api.fitPlsa(all, fitting)),
  ...both('fitRatm', corpus, (all, { fitting }) => api.fitRatm(all, fitting)),
  timed('fitLda, from', 'documents', fitted(), ({ model, corpus: all }) =>
    api.fitLda(all, { ...PASSES, from: model }),
  ),
];

const models: Case[] = [
  ...both('model.infer', fitted(), ({ model, corpus: all }) => model.infer(all)),
  timed('model.infer, RATM', 'documents', fitted('ratm'), ({ model, corpus: all }) => model.infer(all)),
  timed('model.topWords of each topic', 'topics', lda, (model) =>
    indices(model.topics).map((k) => model.topWords(k, { relevance: 0.6 })),
  ),
  ...both('perplexity', fitted(), ({ model, corpus: all }) => api.perplexity(model, all)),
  ...both('saveModel', lda, (model) => api.saveModel(model)),
  ...both(
    'loadModel',
    async (inputs) => api.saveModel(await inputs.lda()),
    (bytes) => api.loadModel(bytes),
  ),
  timed('createModel', 'topics', lda, (model) => api.createModel(model)),
  timed('modelData', 'topics', lda, (model) => api.modelData(model)),
  timed('modelFromCounts', 'topics', lda, ({ vocabulary, wordCounts, docTopic, alpha, eta }) =>
    api.modelFromCounts({
      vocabulary,
      wordCounts: wordCounts.slice(),
      documentCounts: docTopic.slice(),
      alpha,
      eta,
      method: 'gibbs',
    }),
  ),
  timed('topicPosterior', 'documents', lda, (model) => api.topicPosterior(model, 0)),
  timed('documentPosterior', 'topics', lda, (model) => api.documentPosterior(model, 0)),
  ...both(
    'plsaFactors',
    (inputs) => inputs.plsa(),
    (model) => api.plsaFactors(model),
  ),
  ...both('sampleCorpus', nothing, (_, { size }) =>
    api.sampleCorpus({ ...size, vocabulary: 5000, length: 50 }),
  ),
  timed('sampleDocuments', 'documents', lda, (model, { size }) =>
    api.sampleDocuments(model, { documents: size.documents, length: 50 }),
  ),
];

const analyses: Case[] = [
  ...(['npmi', 'umass', 'cv'] as const).flatMap((measure) =>
    both(`coherence, ${measure}`, fitted(), ({ model, corpus: all }) =>
      api.coherence(model, all, { measure }),
    ),
  ),
  timed('describeTopics', 'topics', lda, (model) => api.describeTopics(model)),
  timed('topicMap', 'topics', lda, (model) => api.topicMap(model)),
  timed('typicalDocuments', 'documents', lda, (model) => api.typicalDocuments(model, 0)),
  ...both('similarDocuments', lda, (model) => api.similarDocuments(model, 0)),
  timed(
    'wordTopics',
    'documents',
    async (inputs) =>
      [await inputs.lda(), 0, await api.locateTokens(whole(inputs), await inputs.corpus())] as const,
    (args) => api.wordTopics(...args),
  ),
  timed('prevalenceColumns', 'documents', corpus, (all) => api.prevalenceColumns(all)),
  ...both('prevalence', fitted(), ({ model, corpus: all }) => api.prevalence(model, all, 'date')),
  ...both('topicStability', fitted(), ({ model, corpus: all }) =>
    api.topicStability(model, all, { ...PASSES, seeds: 1 }),
  ),
  ...both('searchTopics', corpus, (all, { size }) =>
    api.searchTopics(all, { ...PASSES, topics: [size.topics], seeds: 2 }),
  ),
];

async function malletState(inputs: Inputs): Promise<api.InputFile> {
  const [{ offsets, words }, { topics }] = [await inputs.corpus(), inputs.size];
  const lines = indices(offsets.length - 1).flatMap((d) =>
    Array.from(
      words.subarray(offsets[d], offsets[d + 1]),
      (w, i) => `${d} NA ${i} ${w} w${w} ${w % topics}\n`,
    ),
  );
  const head = `#doc source pos typeindex type topic\n#alpha : ${'0.1 '.repeat(topics)}\n#beta : 0.01\n`;
  return api.fileFrom('state', head + lines.join(''));
}

const csv = (inputs: Inputs) => api.fileFrom('rows.csv', inputs.csv());
const ldac = async (inputs: Inputs) => api.fileFrom('counts.ldac', await inputs.ldac());
const exported = (name: string, grows: Growth, kind?: 'ratm') =>
  timed(`listExports, ${name}`, grows, fitted(kind), (results) =>
    drain(
      api
        .listExports(results)
        .find((file) => file.name === name)!
        .chunks(),
    ),
  );

const files: Case[] = [
  timed(
    'fileFrom',
    'documents',
    (inputs) => inputs.csv(),
    (content) => api.fileFrom('rows.csv', content),
  ),
  timed('fileFromStream', 'documents', csv, (file) => api.fileFromStream(file.name, file.stream())),
  timed('readInput, CSV', 'documents', csv, async (file) =>
    drain(((await api.readInput(file)) as api.TextInput).documents),
  ),
  timed('readInput, LDA-C', 'documents', ldac, (file) => api.readInput(file)),
  timed('readCountBatches', 'documents', ldac, async (file) =>
    drain((await api.readCountBatches(file, 1000)).batches),
  ),
  timed('readLines', 'documents', csv, (file) => api.readLines(file)),
  timed('isMalletState', 'documents', malletState, (file) => api.isMalletState(file)),
  timed('readMalletState', 'documents', malletState, (file) => api.readMalletState(file)),
  ...['documents.csv', 'results.json', 'topics.csv', 'corpus.ldac', 'corpus.uci', 'corpus.mtx'].map((name) =>
    exported(name, 'documents'),
  ),
  ...['documents.csv', 'results.json', 'topics.csv', 'topic-words.csv', 'ldavis.json'].map((name) =>
    exported(name, 'topics'),
  ),
  exported('sentences.csv', 'documents', 'ratm'),
  ...both('reportFile', fitted(), (results) => drain(api.reportFile(results).chunks())),
];

const device: Case[] = [
  timed('checkDevice and formatDeviceReport', 'nothing', nothing, async () =>
    api.formatDeviceReport(await api.checkDevice()),
  ),
];

export const FUNCTIONS = { text, fits, models, analyses, files, device };

/** The public functions that no case names. */
export function untimed(): string[] {
  const named = new Set(
    Object.values(FUNCTIONS)
      .flat()
      .flatMap(({ name }) => name.split(/\W/)),
  );
  const functions = Object.entries(api).filter(
    ([name, value]) => typeof value === 'function' && /^[a-z]/.test(name),
  );
  return functions.map(([name]) => name).filter((name) => !named.has(name));
}
