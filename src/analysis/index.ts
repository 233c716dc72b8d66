export type { TopicBranch } from './branches.ts';
export * from './coherence.ts';
export { type ColumnSummary, prevalenceColumns } from './columns.ts';
export type { Period } from './dates.ts';
export type { DocumentQuery, DocumentShares, InferredDocument } from './document-shares.ts';
export * from './documents.ts';
export * from './effects/index.ts';
export type { Comparison, EffectsOptions, PrevalenceOptions } from './effects/options.ts';
export type { TestedEstimate } from './effects/significance.ts';
export { type MergeOptions, mergeTopics } from './merge-topics.ts';
export * from './prevalence.ts';
export type { SearchPoint } from './recommend.ts';
export * from './search.ts';
export type { SeriesProgress } from './series.ts';
export * from './stability.ts';
export { type TopicMap, topicMap } from './topic-map.ts';
export { type TopicTree, topicTree, type TreeOptions } from './topic-tree.ts';
export { describeTopics, type TopicDescription } from './topic-words.ts';
export * from './training-overlap.ts';
export * from './word-topics.ts';
export {
  type CorrelationOptions,
  type TopicCorrelations,
  topicCorrelations,
  type TopicLink,
} from './correlations/index.ts';
export { type LabelAgreement, labelAgreement } from './label-agreement.ts';
export {
  type GroupWord,
  type GroupWording,
  type TopicWording,
  type WordingOptions,
  type WordsByGroup,
  wordsByGroup,
} from './wording/index.ts';
