import { integer, SWITCH } from '../../../core/options.ts';
import { counted } from '../../../core/units.ts';
import type { Method } from '../../method.ts';
import { INNER_ITERATIONS, PRIOR_OPTIONS } from '../../options.ts';
import { LDA, meanFieldFoldIn } from '../lda.ts';

const OPTIONS = {
  ...PRIOR_OPTIONS,
  innerIterations: INNER_ITERATIONS,
  batchSize: {
    type: integer(1),
    help: 'The documents in each update',
    defaultText: "by the vocabulary's size",
  },
  replace: {
    type: SWITCH,
    help: "With `from`: the documents replace the model's, and are not added to them",
  },
};

export const online: Method<{
  kind: 'lda';
  options: typeof OPTIONS;
  settings: { readonly batchesPerPass: number };
  state: {
    /** The documents that were streamed last, and a number made of their words' totals. */
    readonly streamDocuments: number;
    readonly streamTokens: number;
    readonly fingerprint: number;
    /** The updates made on those documents, which set the step of the next. */
    readonly updates: number;
  };
  tensors: {
    /** V x K: after an online update, the part of `wordCounts` that came from before it. */
    readonly earlierCounts: Float32Array;
  };
}> = {
  kind: 'lda',
  label: 'LDA, online',
  advice: 'It learns from a batch of documents at a time, as gensim does.',
  citation: [LDA, 'online variational Bayes (Hoffman, Blei and Bach 2010)'],
  options: OPTIONS,
  maxPasses: 10,
  needsSoftStart: true,
  streams: true,
  kernels: ['exp-digamma', 'Dirichlet terms', 'sweep, product, words fixed'],
  trainer: () => import('./train.ts'),
  foldIn: meanFieldFoldIn,
  tensors: { earlierCounts: { dtype: 'F32', axes: ['words', 'topics'] } },
  describe: ({ settings: { batchesPerPass } }) => [
    batchesPerPass !== undefined &&
      `Each pass took the documents in ${counted(batchesPerPass, 'batch', 'batches')}.`,
  ],
};
