// The Dirichlet parts of the evidence lower bound, and of the collapsed model's joint probability.
import { sum } from '../../core/arrays.ts';
import { dirichletTerm } from '../../core/special.ts';
import type { Total } from '../../engine/engine.ts';
import type { Workspace } from '../../engine/workspace.ts';

/** What the engine's dirichletTerms gives for a posterior equal to this prior. */
function atPrior(prior: Float32Array): number {
  const priorTotal = sum(prior);
  let [total, last, term] = [-dirichletTerm(priorTotal, priorTotal), 0, 0];
  for (let i = 0; i < prior.length; i++) {
    if (prior[i] !== last) term = dirichletTerm((last = prior[i]), last);
    total += term;
  }
  return total;
}

/** 'bound' is -KL(posterior, prior); 'collapsed' is the log-probability of the counts' tokens under the prior. */
type Kind = 'bound' | 'collapsed';

export function documentTerms(space: Workspace, kind: Kind): Total[] {
  const { engine, documents: counts, documentTerms: terms, alpha, priors } = space;
  const priorTotal = kind === 'bound' ? sum(priors.alpha) : undefined;
  return [
    engine.dirichletTerms({ counts, terms, alpha, priorTotal }),
    { value: -counts.rows * atPrior(priors.alpha) },
  ];
}

/** The workspace's topicTotals must be those of its words. */
export function topicTerms(space: Workspace, kind: Kind): Total[] {
  const { engine, words: counts, wordTerms: terms, topicTotals, priors } = space;
  const priorTotal = kind === 'bound' ? space.etaTotal : undefined;
  return [
    engine.dirichletTerms({ counts, terms, topicTotals, priorTotal }),
    { value: -engine.topics * atPrior(priors.eta) },
  ];
}

export function sumOf(totals: readonly Total[]): number {
  return sum(totals.map(({ value }) => value));
}
