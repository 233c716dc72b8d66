import { custom, either, integer, number, orAuto } from '../../../core/options.ts';
import { counted, threeFigures } from '../../../core/units.ts';
import type { Method } from '../../method.ts';
import { PRIOR_OPTIONS } from '../../options.ts';
import { collapsedFoldIn } from '../lda.ts';
import { sentenceRequest, sequenceOf } from './sentences.ts';

export const DEFAULT_WINDOW = 3;

const OPTIONS = {
  ...PRIOR_OPTIONS,
  window: {
    type: integer(0, 8),
    help: 'The earlier sentences that one can attend to',
    defaultText: String(DEFAULT_WINDOW),
    label: 'Sentences to look back',
    placeholder: String(DEFAULT_WINDOW),
  },
  concentration: {
    type: either(
      'number or auto',
      orAuto(number(0.01)),
      custom<number>('number', 'Infinity', (value) => value === Infinity),
    ),
    help: 'How closely a sentence follows what it attends to; auto learns it, and Infinity gives LDA',
    defaultText: 'auto',
  },
};

export const ratm: Method<{
  kind: 'ratm';
  options: typeof OPTIONS;
  settings: { readonly window: number; readonly concentration: number | 'Infinity' };
  tensors: {
    /** RATM: window + 1 shares of attention, for lag 1, lag 2, ..., the document. */
    readonly meanAttention: Float32Array;
    /** RATM: S x K. */
    readonly sentenceTopic: Float32Array;
    /** RATM: S x (window + 1), in the order of `meanAttention`. */
    readonly attention: Float32Array;
  };
}> = {
  kind: 'ratm',
  isDefault: true,
  label: 'RATM, by sentence',
  advice: 'It gives each sentence its own topics, and shows how they flow through a text.',
  citation: [
    'a variant of the recurrent attentional topic model (Li et al. 2017)',
    'collapsed variational updates',
  ],
  options: OPTIONS,
  maxPasses: 200,
  kernels: ['sweep, leave-one-out with own priors'],
  trainer: () => import('./train.ts'),
  foldIn: collapsedFoldIn,
  sentences: {
    standIn: 'cvb0',
    sequenceOf,
    memory: sentenceRequest,
    foldIn: async (...given) => (await import('./rule.ts')).foldInSentences(...given),
  },
  tensors: {
    meanAttention: { dtype: 'F32', axes: ['slots'] },
    sentenceTopic: { dtype: 'F32', axes: ['sentences', 'topics'] },
    attention: { dtype: 'F32', axes: ['sentences', 'slots'] },
  },
  describe: ({ settings: { window = DEFAULT_WINDOW, concentration } }) => [
    `A sentence attended to ${counted(window, 'earlier sentence')}, with a concentration of ${threeFigures(Number(concentration))}.`,
  ],
};
