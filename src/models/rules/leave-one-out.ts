import { sum } from '../../core/arrays.ts';
import { OTHERS, TERMS, TOKENS } from '../../engine/engine.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { Trajectory } from './momentum.ts';
import type { Rule, RuleOptions } from './rule.ts';

const MOMENTUM = 0.8;
const FLOOR = 0.25;

/** The sweep's normalisers lack the document's denominator; this is the sum of its log over the tokens. */
function logDenominators({ data: { documentTerms: terms }, priors }: Workspace): number {
  const alphaTotal = sum(priors.alpha);
  let total = 0;
  for (let at = 0; at < terms.length; at += TERMS) {
    total += terms[at + TOKENS] * Math.log(terms[at + OTHERS] + alphaTotal);
  }
  return total;
}

/** Collapsed variational Bayes (CVB0) with momentum. Its objective is the leave-one-out log-likelihood. */
export function leaveOneOutRule(space: Workspace, { fixedTopics }: RuleOptions = {}): Rule {
  const documents = new Trajectory(space, 'documents');
  const words = fixedTopics ? undefined : new Trajectory(space, 'words');
  const denominators = logDenominators(space);
  let passes = 0;
  return {
    pass() {
      // The first step is from the start, whose direction says nothing.
      const momentum = ++passes > 2 ? MOMENTUM : 0;
      const wordTable = words?.extrapolate(momentum, FLOOR) ?? space.words;
      if (words) space.sumTopics(wordTable);
      const total = space.engine.sweep({
        matrix: space.matrix,
        documents: documents.extrapolate(momentum, FLOOR),
        words: wordTable,
        documentSums: documents.next,
        wordSums: words?.next,
        leaveOneOut: space,
      });
      documents.advance();
      words?.advance();
      return () => (total.value - denominators) / space.data.tokens;
    },
    release() {
      documents.release();
      words?.release();
    },
  };
}
