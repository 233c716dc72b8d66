import type { Corpus, Documents } from '../corpus/corpus.ts';
import type { Fingerprint } from '../corpus/fingerprint.ts';
import type { StoredDocuments } from '../corpus/seen-documents.ts';
import type { TextSettings } from '../corpus/text-settings.ts';
import type { Backend } from '../engine/engine.ts';
import type { Evidence } from './evidence.ts';
import type { Merged, MethodName, MethodsOf, ModelKind } from './registry.ts';

export type { ModelKind };
/** The ways of fitting LDA. */
export type LdaMethod = MethodsOf<'lda'>;

/** The settings that any method may record. Those that do not apply are left out. */
interface CommonSettings {
  readonly warmStart?: number;
  /** How many starts were merged, where there were several. */
  readonly starts?: number;
  /** A model from a file of version 1 has only empty lists, one for each topic up to the last that was seeded. */
  readonly seedWords?: readonly (readonly string[])[];
  /** 'auto' where the prior was learned. Its values are the model's `alpha` and `eta`. */
  readonly alpha?: 'auto';
  readonly eta?: 'auto';
  /** Whether the fit started from another model, and whether it was interrupted and resumed. */
  readonly continued?: boolean;
  readonly resumed?: boolean;
  /** Whether pseudo-counts held the topics near those of the model that was continued. */
  readonly held?: boolean;
}

type Setting = number | string | boolean | readonly (readonly string[])[] | Readonly<Record<string, number>>;

/** A change to the topics outside a fit: chosen ones were merged, their tree was cut, or one was split. */
export interface TopicEdit {
  readonly kind: 'merge' | 'cut' | 'split';
  /** The numbers of topics. */
  readonly before: number;
  readonly after: number;
  /** Whether a fit has continued from the result. */
  readonly refitted?: boolean;
}

/** How a fit went. Plain JSON. It holds no timing, so that one seed gives one model file. */
export interface Training<Name extends MethodName = MethodName> {
  readonly backend: Backend;
  readonly method: Name;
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
  /** K, after several starts: from 0 to 1, how nearly each start found each topic by itself. */
  readonly agreement?: readonly number[];
  /** In order, where there were any. */
  readonly edits?: readonly TopicEdit[];
  /** The method's settings, as they stood at the end: a temperature, a concentration. */
  readonly settings: CommonSettings &
    Partial<Merged<'settings', Name>> &
    Readonly<Record<string, Setting | undefined>>;
}

/** What later work needs to know of a fit. It says nothing about the topics, and its form may change in any release. */
export interface ModelState extends Partial<Merged<'state'>> {
  /** Of the documents that `docTopic` has rows for, in their order. */
  readonly rows?: Fingerprint;
  /** The documents that the topics were learned from, earlier fits included. */
  readonly seen?: StoredDocuments;
  /** In a checkpoint: the options of the fit and, where a project made it, those that prepared its texts. */
  readonly fitOptions?: Readonly<Record<string, unknown>>;
  readonly textOptions?: Readonly<Record<string, unknown>>;
  /** In a checkpoint of the command: a hash of the model that the fit continues. */
  readonly fromHash?: number;
}

/** A fitted model as plain data: what is posted between workers and stored in a file. */
export interface ModelData extends Partial<Merged<'tensors'>> {
  readonly kind: ModelKind;
  /** K. */
  readonly topics: number;
  /** V. */
  readonly vocabulary: readonly string[];
  /** How its training text became tokens, where it was fitted on text. */
  readonly text?: TextSettings;
  /** V x K expected counts, without the prior. */
  readonly wordCounts: Float32Array;
  /** K x V; rows sum to 1. */
  readonly topicWord: Float32Array;
  /** D x K; rows sum to 1. No rows after a streamed fit. */
  readonly docTopic: Float32Array;
  /** D: the tokens of each training document. */
  readonly documentLengths: Float32Array;
  /** K. For PLSA, its smoothing; zeros under plain EM. */
  readonly alpha: Float32Array;
  /** V, likewise. */
  readonly eta: Float32Array;
  /** K names given by the user; '' for a topic without one. */
  readonly names?: readonly string[];
  readonly training: Training;
  readonly state?: ModelState;
}

/** A word of a topic. */
export interface RankedWord {
  readonly word: string;
  /** P(word | topic). */
  readonly weight: number;
}

/** The options of `model.topWords`. */
export interface TopWordsOptions {
  /** 10 by default. */
  readonly count?: number;
  /** 1, the default, ranks by probability; 0 by lift over the corpus; between, by Sievert and Shirley's mix. */
  readonly relevance?: number;
}

/** Where `model.infer` and the functions that call it do their work. */
export interface InferOptions {
  /** 'wasm' by default. */
  readonly backend?: Backend;
  readonly device?: GPUDevice;
  readonly threads?: number;
  readonly signal?: AbortSignal;
}

/** What `model.infer` gives for D new documents. */
export interface Inference {
  /** D x K; rows sum to 1. A document with no known word gets the prior's mean. */
  readonly docTopic: Float32Array;
  /** D: each document's tokens that the model knows. */
  readonly knownTokens: Float32Array;
  /** D: each document's tokens that it does not. */
  readonly unknownTokens: Float32Array;
  /** D: whether those are enough to go by. A row of `docTopic` is an answer only where this is 'ok'. */
  readonly status: readonly Evidence[];
  /** K: the model's prior, which is part of every row of `docTopic`. */
  readonly alpha: Float32Array;
  /** The documents as the model saw them, over its vocabulary. */
  readonly corpus: Corpus;
  /** RATM, as on the model. */
  readonly sentenceTopic?: Float32Array;
  readonly attention?: Float32Array;
}

/** A model as far as it reads texts. `loadModel` of `webtopics/infer` gives one, and every `Model` is one. */
export interface TextModel extends Omit<Model, 'infer'> {
  readonly infer: (documents: Documents, options?: Pick<InferOptions, 'signal'>) => Promise<Inference>;
}

/** A fitted model: its data, with the methods to list a topic's words and to read new texts. */
export interface Model extends ModelData {
  /** K: each topic's share of the training tokens. */
  readonly topicSizes: Float32Array;
  /** A topic's words, best first. */
  readonly topWords: (topic: number, options?: TopWordsOptions) => RankedWord[];
  /** The topic shares of new texts, which are treated as the training texts were. Check each one's `status`. */
  readonly infer: (documents: Documents | Corpus, options?: InferOptions) => Promise<Inference>;
}
