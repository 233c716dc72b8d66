import { sum } from '../../core/arrays.ts';
import { dirichletTerm } from '../../core/special.ts';
import type { Total } from '../../engine/engine.ts';
import type { Priors, Workspace } from '../workspace.ts';
import type { Rule, RuleOptions } from './rule.ts';

/** What the engine's dirichletTerms gives for a posterior equal to this prior, whose KL divergence is 0. */
function atPrior(prior: Float32Array): number {
  let [total, last, term] = [-dirichletTerm(sum(prior), sum(prior)), 0, 0];
  for (const value of prior) {
    if (value !== last) [last, term] = [value, dirichletTerm(value, value)];
    total += term;
  }
  return total;
}

export interface MeanFieldOptions extends RuleOptions {
  /** Sweeps of the documents in each pass; the last also updates the topics. */
  readonly innerIterations: number;
}

/**
 * Variational EM (Blei, Ng and Jordan 2003), with gamma = n_dk + alpha and lambda = n_wk + eta. Its objective is
 * the evidence lower bound at the gamma and lambda that the pass's last sweep starts from.
 */
export function meanFieldRule(space: Workspace, { innerIterations, fixedTopics }: MeanFieldOptions): Rule {
  const { engine, matrix, alpha, topicTotals } = space;
  const [documents, words] = [space.like(space.documents), space.like(space.words)];
  const ofDocuments = { counts: space.documents, terms: space.documentTerms, alpha };
  const ofWords = { counts: space.words, terms: space.wordTerms, topicTotals };
  const sweep = { matrix, documents, words, documentSums: space.documents };
  if (fixedTopics) engine.expDigamma({ ...ofWords, out: words });
  let known: { priors: Priors; constant: number } | undefined;

  return {
    pass() {
      const parts: Total[] = [];
      if (!fixedTopics) {
        space.sumTopics(space.words);
        parts.push(engine.expDigamma({ ...ofWords, out: words }));
      }
      for (let i = 1; i < innerIterations; i++) {
        engine.expDigamma({ ...ofDocuments, out: documents });
        engine.sweep(sweep);
      }
      const { priors } = space;
      parts.push(
        engine.expDigamma({ ...ofDocuments, out: documents }),
        engine.dirichletTerms({ ...ofDocuments, priorTotal: sum(priors.alpha) }),
      );
      if (!fixedTopics) parts.push(engine.dirichletTerms({ ...ofWords, priorTotal: space.etaTotal }));
      parts.push(engine.sweep({ ...sweep, wordSums: fixedTopics ? undefined : space.words }));

      if (known?.priors !== priors) {
        const ofTopics = fixedTopics ? 0 : engine.topics * atPrior(priors.eta);
        known = { priors, constant: matrix.documents * atPrior(priors.alpha) + ofTopics };
      }
      const { constant } = known;
      return () => (sum(parts.map((part) => part.value)) - constant) / space.data.tokens;
    },
    release() {
      engine.release(documents);
      engine.release(words);
    },
  };
}
