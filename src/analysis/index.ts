export { type Coherence, coherence, type CoherenceMeasure, type CoherenceOptions } from './coherence.ts';
export { type ColumnSummary, prevalenceColumns } from './columns.ts';
export { describeTopics, type TopicDescription } from './describe.ts';
export {
  type DocumentShares,
  type RankOptions,
  type SimilarDocument,
  similarDocuments,
  type TypicalDocument,
  typicalDocuments,
} from './documents.ts';
export type { Period } from './periods.ts';
export { type Prevalence, prevalence, type PrevalenceBin, type PrevalenceOptions } from './prevalence.ts';
export type { SearchPoint } from './recommend.ts';
export {
  checkSearchOptions,
  type Search,
  type SearchOptions,
  type SearchProgress,
  type SearchRun,
  searchTopics,
} from './search.ts';
export type { SeriesProgress } from './series.ts';
export {
  type Stability,
  type StabilityOptions,
  type TopicStability,
  topicStability,
  type Verdict,
} from './stability.ts';
export { type TopicMap, topicMap } from './topic-map.ts';
export { type WordTopic, wordTopics } from './word-topics.ts';
