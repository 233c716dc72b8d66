import type { Method } from '../../method.ts';
import { INNER_ITERATIONS, PRIOR_OPTIONS } from '../../options.ts';
import { LDA, meanFieldFoldIn } from '../lda.ts';

const OPTIONS = { ...PRIOR_OPTIONS, innerIterations: INNER_ITERATIONS };

export const vb: Method<{ kind: 'lda'; options: typeof OPTIONS }> = {
  kind: 'lda',
  label: 'LDA, variational Bayes',
  advice: 'The original method, as in scikit-learn.',
  citation: [LDA, 'mean-field variational Bayes'],
  options: OPTIONS,
  maxPasses: 300,
  needsSoftStart: true,
  kernels: ['exp-digamma', 'Dirichlet terms'],
  trainer: async () => ({
    async train(run, space) {
      const { meanFieldRule } = await import('../../rules/mean-field.ts');
      // After a good start the documents are already in step with the topics, and more sweeps add little.
      const { warmStart, from, innerIterations = warmStart || from ? 1 : 10 } = run.plan;
      return run.fitBy(space, () => meanFieldRule(space, { innerIterations }));
    },
  }),
  foldIn: meanFieldFoldIn,
};
