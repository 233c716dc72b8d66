import type { Method } from '../../method.ts';
import { PRIOR_OPTIONS } from '../../options.ts';
import { leaveOneOutRule } from '../../rules/leave-one-out.ts';
import { collapsedFoldIn, LDA } from '../lda.ts';

export const cvb0: Method<{ kind: 'lda'; options: typeof PRIOR_OPTIONS }> = {
  kind: 'lda',
  isDefault: true,
  label: 'LDA',
  advice: 'Collapsed variational Bayes: quick, and it gives good topics on most texts.',
  citation: [LDA, 'a variant of collapsed variational Bayes (CVB0; Asuncion et al. 2009)'],
  options: PRIOR_OPTIONS,
  maxPasses: 300,
  leavesSharpStart: true,
  kernels: ['sweep, leave-one-out'],
  trainer: async () => ({ train: (run, space) => run.fitBy(space, leaveOneOutRule) }),
  foldIn: collapsedFoldIn,
};
