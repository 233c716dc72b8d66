import type { Corpus } from '../corpus/corpus.ts';
import type { Backend } from '../engine/engine.ts';
import type { LdaMethod, Model, ModelData } from './model-types.ts';

export interface Progress {
  /** Each stage counts its passes from 1 to its own `maxPasses`. 'priors' is the learning of 'auto' priors. */
  readonly stage: 'warm-start' | 'priors' | 'fit';
  readonly pass: number;
  /** The cap; a fit usually converges well before it. */
  readonly maxPasses: number;
  /** Per token; higher is better. */
  readonly objective: number;
  readonly backend: Backend;
  /** The adapter or the number of threads, in words. */
  readonly device: string;
  /** Each topic's present top words, before topics are sorted by size. Call it inside the callback. */
  readonly topWords: (count?: number) => Promise<string[][]>;
  /** The present model, as a checkpoint that `from` can continue. Call it inside the callback, in the stage 'fit'. */
  readonly model: () => Promise<Model>;
}

/** One number, one for each topic (alpha) or word (eta), or 'auto' to learn it. */
export type Prior = number | ArrayLike<number> | 'auto';

export interface FitOptions {
  /** K, from 1 to 1024. It may be left out with `from`. */
  readonly topics?: number;
  readonly maxPasses?: number;
  /** The gain in the objective under which the fit stops. 0 runs every pass. */
  readonly tolerance?: number;
  /** Passes of tempered EM before the method begins. 0 is the pure method. */
  readonly warmStart?: number;
  /** A fitted model to continue. Its topics keep their numbers and names. */
  readonly from?: ModelData;
  /** Lists of words that anchor the first topics. */
  readonly seedWords?: readonly (readonly string[])[];
  readonly seed?: number;
  /** false leaves the topics as the fit made them, instead of largest first. */
  readonly sortTopics?: boolean;
  readonly backend?: Backend | 'auto';
  /** Borrowed, and never destroyed. */
  readonly device?: GPUDevice;
  /** CPU threads. A backend's result does not depend on them, but the choice that 'auto' makes does. */
  readonly threads?: number;
  /** Called for each pass. The fit waits for a promise that it returns. */
  readonly onProgress?: (progress: Progress) => unknown;
  readonly signal?: AbortSignal;
}

export interface LdaOptions extends FitOptions {
  readonly method?: LdaMethod;
  readonly alpha?: Prior;
  readonly eta?: Prior;
  /** 'vb' and 'online': updates of each document for one update of the topics. */
  readonly innerIterations?: number;
  /** 'gibbs': the sweeps before averaging begins; a quarter of `maxPasses` by default. */
  readonly burnIn?: number;
  /** 'online': the documents in each update. */
  readonly batchSize?: number;
  /** 'online' with `from`: the documents take the place of those that the model has seen, and are not added to them. */
  readonly replace?: boolean;
}

export interface RatmOptions extends FitOptions {
  readonly alpha?: Prior;
  readonly eta?: Prior;
  /** The earlier sentences that one can attend to, from 0 to 8; 3 by default. */
  readonly window?: number;
  /** How closely a sentence follows what it attends to; learned by default. Infinity gives LDA. */
  readonly concentration?: number | 'auto';
}

/** A corpus larger than memory: each call starts again and gives the same pieces, whose vocabularies may differ. */
export type CorpusStream = () => Iterable<Corpus> | AsyncIterable<Corpus>;

export interface PlsaOptions extends FitOptions {
  /** 1 is plain EM; less softens the E-step; 'auto' lowers it while held-out tokens gain. */
  readonly temperature?: number | 'auto';
}
