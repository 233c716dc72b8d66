// The package's public names. What is not listed here may change in any release.
// Values of a folder that lazy.ts loads come from their own files: its index would bring the whole folder along.
export type {} from './platform.ts';
export { type ErrorCode, WebtopicsError } from './core/errors.ts';
export { type Message, type OptionMention, wordMessage } from './core/messages.ts';

// Corpora
export type * from './corpus/corpus.ts';
export type { SparseCounts } from './corpus/counts.ts';
export { corpusFromCounts } from './corpus/from-counts.ts';
export type { TextSettings, Tokenizer } from './corpus/text-settings.ts';
export type {
  Encodable,
  EncodeOptions,
  Encoder,
  EncoderOptions,
  FilterOptions,
  LocatedToken,
  TextOptions,
  TextStream,
} from './text/index.ts';
export {
  corpusFromSentences,
  corpusFromTokens,
  createEncoder,
  describeSummary,
  encodeTexts,
  knownLanguages,
  locateTokens,
} from './text/index.ts';

// Models
export type { Backend } from './engine/engine.ts';
export type * from './models/model-types.ts';
export type {
  CorpusStream,
  DocumentPosterior,
  FitOptions,
  Interval,
  LdaOptions,
  PlsaFactors,
  PlsaOptions,
  PosteriorOptions,
  Prior,
  Progress,
  RatmOptions,
  Sample,
  SampleCorpusOptions,
  SampleDocumentsOptions,
  TopicPosterior,
} from './models/index.ts';
export { type Evidence, evidenceOf } from './models/evidence.ts';
export type { TopicCounts } from './models/from-counts.ts';
export { createModel, modelData } from './models/model.ts';
export { plsaFactors } from './models/methods/plsa/factors.ts';
export { documentPosterior, topicPosterior } from './models/posterior.ts';
export { sampleCorpus, sampleDocuments } from './models/sample.ts';

// Analyses
export type {
  Coefficient,
  Coherence,
  CoherenceMeasure,
  CoherenceOptions,
  ColumnSummary,
  Comparison,
  Contrast,
  CorrelationOptions,
  CurvePoint,
  DocumentQuery,
  DocumentShares,
  Effects,
  EffectsOptions,
  GroupWord,
  GroupWording,
  InferredDocument,
  LabelAgreement,
  MergeOptions,
  Period,
  Prevalence,
  PrevalenceBin,
  PrevalenceOptions,
  RankOptions,
  Search,
  SearchOptions,
  SearchPoint,
  SearchProgress,
  SearchRun,
  SeriesProgress,
  SimilarDocument,
  Stability,
  StabilityOptions,
  TopicBranch,
  TopicCorrelations,
  TopicDescription,
  TopicLink,
  TopicMap,
  TopicStability,
  TopicTree,
  TopicWording,
  TrainingOverlap,
  TreeOptions,
  TypicalDocument,
  Verdict,
  WordingOptions,
  WordsByGroup,
  WordTopic,
} from './analysis/index.ts';
export { type DocumentTopics, documentTopics } from './analysis/document-topics.ts';
export type { DocumentIndex, RelatedDocument, RelatedOptions } from './analysis/related/search.ts';
export type { Tag, TagOptions } from './analysis/tags.ts';
export { wordTopics } from './analysis/word-topics.ts';
export * from './diagnostics/index.ts';

// Files
export {
  loadIndex,
  loadModel,
  type LoadOptions,
  saveIndex,
  saveModel,
  type SaveOptions,
} from './formats/model-file/index.ts';
export type {
  Cell,
  CountBatches,
  CountInput,
  Input,
  InputFile,
  InputFormat,
  InputRow,
  ReadOptions,
  TextInput,
} from './formats/read/index.ts';
export { fileFrom, fileFromStream } from './formats/read/bytes.ts';
export { INPUT_LIMITS } from './formats/read/limits.ts';
export * from './formats/write/index.ts';
export type { ReportOptions } from './formats/write/report-options.ts';
export { type ReportFile, reportFile } from './views/report.ts';
export type { ReportContents } from './views/report/contents.ts';

// Projects
export type { OpenProjectOptions, ProjectOptions } from './project/open.ts';
export type { Project, ProjectFitOptions } from './project/project.ts';

// Building corpora from text, fitting, projects, the other analyses and the readers
export * from './lazy.ts';
