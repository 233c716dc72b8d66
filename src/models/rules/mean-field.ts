import type { Table, Total } from '../../engine/engine.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { documentTerms, sumOf, topicTerms } from './posterior-terms.ts';
import type { Rule, RuleOptions } from './rule.ts';

export interface MeanFieldOptions extends RuleOptions {
  /** Sweeps of the documents in each pass; the last also gives the sums by word. */
  readonly innerIterations: number;
  /** For a mini-batch: its sums go here, the topics stay, and their own terms are left out of the bound. */
  readonly batchSums?: Table;
}

/**
 * Variational EM (Blei, Ng and Jordan 2003), with gamma = n_dk + alpha and lambda = n_wk + eta. Its objective is
 * the evidence lower bound at the gamma and lambda that the pass's last sweep starts from.
 */
export function meanFieldRule(
  space: Workspace,
  { innerIterations, fixedTopics, batchSums }: MeanFieldOptions,
): Rule {
  const { engine, matrix, alpha, topicTotals } = space;
  const [documents, words] = [space.like(space.documents), space.like(space.words)];
  const weighDocuments = () =>
    engine.expDigamma({ out: documents, counts: space.documents, terms: space.documentTerms, alpha });
  const weighWords = () =>
    engine.expDigamma({ out: words, counts: space.words, terms: space.wordTerms, topicTotals });
  const sweep = (wordSums?: Table) =>
    engine.sweep({ matrix, documents, words, documentSums: space.documents, wordSums });
  if (fixedTopics) weighWords();

  return {
    pass() {
      const parts: Total[] = [];
      if (!fixedTopics) {
        space.sumTopics(space.words);
        parts.push(weighWords(), ...(batchSums ? [] : topicTerms(space, 'bound')));
      }
      for (let i = 1; i < innerIterations; i++) {
        weighDocuments();
        sweep();
      }
      parts.push(weighDocuments(), ...documentTerms(space, 'bound'));
      parts.push(sweep(fixedTopics ? undefined : (batchSums ?? space.words)));
      const { tokens } = space.data;
      return () => sumOf(parts) / tokens;
    },
    release() {
      engine.release(documents);
      engine.release(words);
    },
  };
}
