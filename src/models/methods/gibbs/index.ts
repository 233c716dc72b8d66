import { checkInteger } from '../../../core/checks.ts';
import { integer } from '../../../core/options.ts';
import { counted } from '../../../core/units.ts';
import type { Method } from '../../method.ts';
import { PRIOR_OPTIONS } from '../../options.ts';
import { collapsedFoldIn, LDA } from '../lda.ts';

const OPTIONS = {
  ...PRIOR_OPTIONS,
  burnIn: {
    type: integer(0),
    help: 'The sweeps before averaging begins',
    defaultText: 'a quarter of `maxPasses`',
  },
};

export const gibbs: Method<{
  kind: 'lda';
  options: typeof OPTIONS;
  settings: { readonly burnIn: number };
  state: {
    /** In a checkpoint: how many sweeps its counts are the mean of. */
    readonly averagedSweeps: number;
  };
  tensors: {
    /** Gibbs sampling: the last sample's topic for each token. */
    readonly tokenTopics: Uint16Array;
  };
}> = {
  kind: 'lda',
  label: 'LDA, Gibbs sampling',
  advice: 'The kind of method that MALLET uses. It takes longer.',
  citation: [LDA, 'Gibbs sampling'],
  options: OPTIONS,
  maxPasses: 200,
  check: ({ burnIn = 0, maxPasses }) => void checkInteger('burnIn', burnIn, 0, maxPasses - 1),
  needsSoftStart: true,
  runsEveryPass: true,
  kernels: ['draw topics', 'sample tokens', 'Dirichlet terms'],
  trainer: () => import('./train.ts'),
  foldIn: collapsedFoldIn,
  tensors: { tokenTopics: { dtype: 'U16', axes: ['tokens'] } },
  describe: ({ settings: { burnIn } }) => [
    burnIn !== undefined &&
      `The estimates are means over the passes after a burn-in of ${counted(burnIn, 'pass', 'passes')}.`,
  ],
};
