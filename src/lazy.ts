// Public functions whose code loads on the first call. Without a bundler, a page downloads all that the entry imports.
import { copyOptions } from './core/copy-options.ts';
import type { TopicCounts } from './models/from-counts.ts';

/**
 * Wraps the function that `load` gives. Its first `dataArguments` (texts, files, corpora, models) are passed as they
 * are. The rest are copied at the call, so that a caller may change its options without waiting for the result.
 */
function lazy<F extends (...args: never[]) => Promise<unknown>>(
  dataArguments: number,
  load: () => Promise<F>,
): F {
  return (async (...args: unknown[]) => {
    const copies = args.map((value, i) => (i < dataArguments ? value : copyOptions(value)));
    return (await load())(...(copies as never[]));
  }) as unknown as F;
}

const analysis = () => import('./analysis/index.ts');
const indexBuilder = () => import('./analysis/related/build.ts');
const models = () => import('./models/index.ts');
const projects = () => import('./project/open.ts');
const readers = () => import('./formats/read/index.ts');
const tags = () => import('./analysis/tags.ts');
const textBuilder = () => import('./text/build.ts');
const textStreamer = () => import('./text/stream-corpus.ts');

// The annotations let a bundler drop the functions that a page does not use.
export const buildCorpus = /* @__PURE__ */ lazy(1, async () => (await textBuilder()).buildCorpus);
export const streamCorpus = /* @__PURE__ */ lazy(1, async () => (await textStreamer()).streamCorpus);

export const fit = /* @__PURE__ */ lazy(1, async () => (await models()).fit);
export const fitLda = /* @__PURE__ */ lazy(1, async () => (await models()).fitLda);
export const fitPlsa = /* @__PURE__ */ lazy(1, async () => (await models()).fitPlsa);
export const fitRatm = /* @__PURE__ */ lazy(1, async () => (await models()).fitRatm);
export const perplexity = /* @__PURE__ */ lazy(2, async () => (await models()).perplexity);

export const buildIndex = /* @__PURE__ */ lazy(2, async () => (await indexBuilder()).buildIndex);
export const coherence = /* @__PURE__ */ lazy(2, async () => (await analysis()).coherence);
export const describeTopics = /* @__PURE__ */ lazy(1, async () => (await analysis()).describeTopics);
export const labelAgreement = /* @__PURE__ */ lazy(2, async () => (await analysis()).labelAgreement);
export const estimateEffects = /* @__PURE__ */ lazy(2, async () => (await analysis()).estimateEffects);
export const mergeTopics = /* @__PURE__ */ lazy(1, async () => (await analysis()).mergeTopics);
export const prevalence = /* @__PURE__ */ lazy(2, async () => (await analysis()).prevalence);
export const prevalenceColumns = /* @__PURE__ */ lazy(1, async () => (await analysis()).prevalenceColumns);
export const searchTopics = /* @__PURE__ */ lazy(1, async () => (await analysis()).searchTopics);
export const similarDocuments = /* @__PURE__ */ lazy(1, async () => (await analysis()).similarDocuments);
export const tagText = /* @__PURE__ */ lazy(2, async () => (await tags()).tagText);
export const tagTexts = /* @__PURE__ */ lazy(2, async () => (await tags()).tagTexts);
export const topicCorrelations = /* @__PURE__ */ lazy(2, async () => (await analysis()).topicCorrelations);
export const topicMap = /* @__PURE__ */ lazy(1, async () => (await analysis()).topicMap);
export const topicStability = /* @__PURE__ */ lazy(2, async () => (await analysis()).topicStability);
export const topicTree = /* @__PURE__ */ lazy(1, async () => (await analysis()).topicTree);
export const trainingOverlap = /* @__PURE__ */ lazy(2, async () => (await analysis()).trainingOverlap);
export const typicalDocuments = /* @__PURE__ */ lazy(1, async () => (await analysis()).typicalDocuments);
export const wordsByGroup = /* @__PURE__ */ lazy(2, async () => (await analysis()).wordsByGroup);

export const createProject = /* @__PURE__ */ lazy(1, async () => (await projects()).createProject);
export const openProject = /* @__PURE__ */ lazy(1, async () => (await projects()).openProject);

export const isMalletState = /* @__PURE__ */ lazy(1, async () => (await readers()).isMalletState);
export const readCountBatches = /* @__PURE__ */ lazy(1, async () => (await readers()).readCountBatches);
export const readInput = /* @__PURE__ */ lazy(1, async () => (await readers()).readInput);
export const readLines = /* @__PURE__ */ lazy(1, async () => (await readers()).readLines);
export const readMalletState = /* @__PURE__ */ lazy(1, async () => (await readers()).readMalletState);

/**
 * An LDA model from the counts that another tool fitted, for inference, the analyses and the exports. Topics keep their
 * numbers. It takes over the arrays and changes them, so pass copies if you still need them.
 *
 * @example
 * const imported = await modelFromCounts({
 *   vocabulary: ['tax', 'budget', 'school'],
 *   wordCounts: Float32Array.of(30, 0, 20, 1, 0, 40), // a row for each word, a column for each topic
 *   documentCounts: Float32Array.of(50, 1, 0, 40), // a row for each document
 *   alpha: Float32Array.of(0.1, 0.1),
 *   eta: Float32Array.of(0.01, 0.01, 0.01),
 *   method: 'gibbs',
 * });
 * console.log(documentTopics(await imported.infer(corpusFromTokens([['school']]))).topTopic); // 1
 */
export const modelFromCounts = async ({ ...counts }: TopicCounts) => (await models()).modelFromCounts(counts);
