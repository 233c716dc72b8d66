import { number, orAuto } from '../../../core/options.ts';
import { threeFigures } from '../../../core/units.ts';
import type { Method } from '../../method.ts';
import { PRIOR_OPTIONS } from '../../options.ts';

const OPTIONS = {
  eta: PRIOR_OPTIONS.eta,
  background: {
    type: orAuto(number(0, 0.99)),
    help: 'The share of tokens that come from no topic; auto fits with 0.3, and takes more for new texts if that predicts better',
    default: 'auto' as const,
    label: 'Share of background words',
    valueLabels: { auto: 'Choose the share of background words on held-out texts' },
  },
};

export const mixture: Method<{
  kind: 'mixture';
  options: typeof OPTIONS;
  settings: { readonly background: number | 'auto'; readonly backgroundShare: number };
  tensors: {
    /** The mixture: K, each topic's share of the texts. */
    readonly topicWeights: Float32Array;
    /** The mixture: V, the chance that a token is this word and from no topic. The rest follow `topicWord`. */
    readonly backgroundWords: Float32Array;
  };
}> = {
  kind: 'mixture',
  isDefault: true,
  label: 'Mixture, for short texts',
  advice: 'It gives each text one topic, which suits tweets, titles and short answers.',
  citation: [
    'a background-smoothed mixture of unigrams (Nigam et al. 2000)',
    'leave-one-out updates from an LDA fit',
  ],
  options: OPTIONS,
  maxPasses: 100,
  inherits: ['background'],
  leavesSharpStart: true,
  kernels: ['sweep, leave-one-out', 'score documents', 'softmax'],
  trainer: () => import('./train.ts'),
  foldIn: async (...given) => (await import('./infer.ts')).foldIn(...given),
  oneTopic: () => import('./infer.ts'),
  tensors: {
    topicWeights: { dtype: 'F32', axes: ['topics'] },
    backgroundWords: { dtype: 'F32', axes: ['words'] },
  },
  describe: ({ settings: { background, backgroundShare = 0 } }) => [
    'Each text had one topic.',
    background === 'auto'
      ? `The background’s share of the tokens was 0.3 in the fit, and ${threeFigures(backgroundShare)}, chosen on held-out texts, for new ones.`
      : `The background’s share of the tokens was ${threeFigures(backgroundShare)}.`,
  ],
};
