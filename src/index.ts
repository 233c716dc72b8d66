// The package's public names. What is not listed here may change in any release.
// Values of a folder that lazy.ts loads come from their own files: its index would bring the whole folder along.
export type {} from './platform.ts';
export { type ErrorCode, WebtopicsError } from './core/errors.ts';

// Corpora
export type * from './corpus/corpus.ts';
export type { SparseCounts } from './corpus/counts.ts';
export { corpusFromCounts, type CountsInput } from './corpus/from-counts.ts';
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
export type * from './models/option-types.ts';
export type {
  DocumentPosterior,
  Interval,
  PlsaFactors,
  PosteriorOptions,
  Sample,
  SampleCorpusOptions,
  SampleDocumentsOptions,
  TopicPosterior,
} from './models/index.ts';
export { createModel, modelData } from './models/model.ts';
export { documentPosterior, plsaFactors, topicPosterior } from './models/posterior.ts';
export { sampleCorpus, sampleDocuments } from './models/sample.ts';

// Analyses
export type {
  Coherence,
  CoherenceMeasure,
  CoherenceOptions,
  ColumnSummary,
  DocumentShares,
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
  TopicDescription,
  TopicMap,
  TopicStability,
  TypicalDocument,
  Verdict,
  WordTopic,
} from './analysis/index.ts';
export { wordTopics } from './analysis/word-topics.ts';
export * from './diagnostics/index.ts';

// Files
export { loadModel, type LoadOptions, saveModel } from './formats/model-file/index.ts';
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
export { reportFile } from './views/report.ts';

// Building corpora from text, fitting, the other analyses and the readers
export * from './lazy.ts';
