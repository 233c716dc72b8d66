// Public functions whose code loads on the first call. Without a bundler, a page downloads all that the entry imports.
import type * as Analysis from './analysis/index.ts';
import type * as Readers from './formats/read/index.ts';
import type * as Models from './models/index.ts';
import type * as Text from './text/index.ts';

const analysis = () => import('./analysis/index.ts');
const models = () => import('./models/index.ts');
const readers = () => import('./formats/read/index.ts');

/** A loop over settings may change its options before the code has loaded. */
const asNow = <Options>(options: Options) => (options?.constructor === Object ? { ...options } : options);

export const buildCorpus: typeof Text.buildCorpus = async (documents, options) => {
  const now = asNow(options);
  return (await import('./text/build.ts')).buildCorpus(documents, now);
};
export const streamCorpus: typeof Text.streamCorpus = async (open, options) => {
  const now = asNow(options);
  return (await import('./text/stream-corpus.ts')).streamCorpus(open, now);
};

export const fitLda: typeof Models.fitLda = async (corpus, options) => {
  const now = asNow(options);
  return (await models()).fitLda(corpus, now);
};
export const fitPlsa: typeof Models.fitPlsa = async (corpus, options) => {
  const now = asNow(options);
  return (await models()).fitPlsa(corpus, now);
};
export const fitRatm: typeof Models.fitRatm = async (corpus, options) => {
  const now = asNow(options);
  return (await models()).fitRatm(corpus, now);
};
export const modelFromCounts: typeof Models.modelFromCounts = async (...args) =>
  (await models()).modelFromCounts(...args);
export const perplexity: typeof Models.perplexity = async (...args) => (await models()).perplexity(...args);

export const coherence: typeof Analysis.coherence = async (...args) => (await analysis()).coherence(...args);
export const describeTopics: typeof Analysis.describeTopics = async (...args) =>
  (await analysis()).describeTopics(...args);
export const prevalence: typeof Analysis.prevalence = async (...args) =>
  (await analysis()).prevalence(...args);
export const prevalenceColumns: typeof Analysis.prevalenceColumns = async (...args) =>
  (await analysis()).prevalenceColumns(...args);
export const searchTopics: typeof Analysis.searchTopics = async (corpus, options) => {
  const now = asNow(options);
  return (await analysis()).searchTopics(corpus, now);
};
export const similarDocuments: typeof Analysis.similarDocuments = async (...args) =>
  (await analysis()).similarDocuments(...args);
export const topicMap: typeof Analysis.topicMap = async (...args) => (await analysis()).topicMap(...args);
export const topicStability: typeof Analysis.topicStability = async (...args) =>
  (await analysis()).topicStability(...args);
export const typicalDocuments: typeof Analysis.typicalDocuments = async (...args) =>
  (await analysis()).typicalDocuments(...args);

export const isMalletState: typeof Readers.isMalletState = async (...args) =>
  (await readers()).isMalletState(...args);
export const readCountBatches: typeof Readers.readCountBatches = async (...args) =>
  (await readers()).readCountBatches(...args);
export const readInput: typeof Readers.readInput = async (...args) => (await readers()).readInput(...args);
export const readLines: typeof Readers.readLines = async (...args) => (await readers()).readLines(...args);
export const readMalletState: typeof Readers.readMalletState = async (...args) =>
  (await readers()).readMalletState(...args);
