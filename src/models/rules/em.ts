import type { Workspace } from '../../engine/workspace.ts';
import type { Rule, RuleOptions } from './rule.ts';

export interface EmOptions extends RuleOptions {
  /** The power that both factors are raised to; 1 is plain EM. */
  readonly temperature: number;
}

/**
 * PLSA's EM (Hofmann 1999). Its objective is log P(w | d) under the parameters that the pass starts from, or
 * under tempering the free energy that takes its place. The workspace's eta smooths P(w | z), and its term is left out
 * of the objective.
 */
export function emRule(space: Workspace, { temperature: power, fixedTopics }: EmOptions): Rule {
  const { engine, matrix, topicTotals } = space;
  const [documents, words] = [space.like(space.documents), space.like(space.words)];
  const weighWords = () =>
    engine.normalise({ out: words, counts: space.words, terms: space.wordTerms, topicTotals, power });
  if (fixedTopics) weighWords();
  return {
    pass() {
      if (!fixedTopics) {
        space.sumTopics(space.words);
        weighWords();
      }
      engine.normalise({ out: documents, counts: space.documents, terms: space.documentTerms, power });
      const wordSums = fixedTopics ? undefined : space.words;
      const total = engine.sweep({ matrix, documents, words, documentSums: space.documents, wordSums });
      return () => total.value / power / space.data.tokens;
    },
    release() {
      engine.release(documents);
      engine.release(words);
    },
  };
}
