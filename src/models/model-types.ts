import type { Corpus, Documents } from '../corpus/corpus.ts';
import type { TextSettings } from '../corpus/text-settings.ts';
import type { Backend } from '../engine/engine.ts';

export type ModelKind = 'lda' | 'plsa' | 'ratm';
export type LdaMethod = 'cvb0' | 'vb' | 'online' | 'gibbs';

/** How a fit went. Plain JSON. It holds no timing, so that one seed gives one model file. */
export interface Training {
  readonly backend: Backend;
  readonly method: LdaMethod | 'em' | 'ratm';
  readonly seed: number;
  readonly passes: number;
  readonly converged: boolean;
  /** The objective of each pass, per token. */
  readonly history: readonly number[];
  /** What a user should know: why the backend changed, that two topics are the same. */
  readonly notes: readonly string[];
  /** The documents and tokens that the topics were learned from, earlier fits included. */
  readonly documents: number;
  readonly tokens: number;
  /** The method's own settings, as they stood at the end: a temperature, a concentration. */
  readonly settings: Readonly<Record<string, number | string>>;
}

/** A fitted model as plain data: what is posted between workers and stored in a file. */
export interface ModelData {
  readonly kind: ModelKind;
  /** K. */
  readonly topics: number;
  /** V. */
  readonly vocabulary: readonly string[];
  /** How its training text became tokens, where it was fitted on text. */
  readonly text?: TextSettings;
  /** V x K expected counts, without the prior. */
  readonly wordCounts: Float32Array;
  /** V x K: after an online update, the part of `wordCounts` that came from before it. */
  readonly earlierCounts?: Float32Array;
  /** K x V; rows sum to 1. */
  readonly topicWord: Float32Array;
  /** D x K; rows sum to 1. No rows after a streamed fit. */
  readonly docTopic: Float32Array;
  /** D: the tokens of each training document. */
  readonly documentLengths: Float32Array;
  /** K; zeros for PLSA. */
  readonly alpha: Float32Array;
  /** V; zeros for PLSA. */
  readonly eta: Float32Array;
  /** K names given by the user; '' for a topic without one. */
  readonly names?: readonly string[];
  readonly training: Training;
  /** Gibbs sampling: the last sample's topic for each token. */
  readonly tokenTopics?: Uint16Array;
  /** RATM: S x K. */
  readonly sentenceTopic?: Float32Array;
  /** RATM: S x (window + 1), for lag 1, lag 2, ..., the document. */
  readonly attention?: Float32Array;
  /** RATM: window + 1 shares, in the same order. */
  readonly meanAttention?: Float32Array;
}

export interface RankedWord {
  readonly word: string;
  /** P(word | topic). */
  readonly weight: number;
}

export interface TopWordsOptions {
  /** 10 by default. */
  readonly count?: number;
  /** 1, the default, ranks by probability; 0 by lift over the corpus; between, by Sievert and Shirley's mix. */
  readonly relevance?: number;
}

export interface InferOptions {
  /** 'wasm' by default. */
  readonly backend?: Backend;
  readonly device?: GPUDevice;
  readonly threads?: number;
  readonly signal?: AbortSignal;
}

export interface Inference {
  /** D x K; rows sum to 1. A document with no known word gets the prior's mean. */
  readonly docTopic: Float32Array;
  /** D: each document's tokens that the model knows. */
  readonly knownTokens: Float32Array;
  /** D: each document's tokens that it does not. */
  readonly unknownTokens: Float32Array;
  /** The documents as the model saw them, over its vocabulary. */
  readonly corpus: Corpus;
  /** RATM, as on the model. */
  readonly sentenceTopic?: Float32Array;
  readonly attention?: Float32Array;
}

export interface Model extends ModelData {
  /** K: each topic's share of the training tokens. */
  readonly topicSizes: Float32Array;
  readonly topWords: (topic: number, options?: TopWordsOptions) => RankedWord[];
  readonly infer: (documents: Documents | Corpus, options?: InferOptions) => Promise<Inference>;
}
