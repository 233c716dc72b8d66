import type { Method } from '../method.ts';
import { leaveOneOutRule } from '../rules/leave-one-out.ts';

// What the methods of latent Dirichlet allocation share.

export const LDA = 'latent Dirichlet allocation (Blei, Ng and Jordan 2003)';

export const collapsedFoldIn: Method['foldIn'] = (space) => ({
  rule: leaveOneOutRule(space, { fixedTopics: true }),
  passes: 30,
});

export const meanFieldFoldIn: Method['foldIn'] = async (space) => ({
  rule: (await import('../rules/mean-field.ts')).meanFieldRule(space, {
    fixedTopics: true,
    innerIterations: 10,
  }),
  passes: 6,
});
