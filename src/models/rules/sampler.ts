import type { Random } from '../../core/random.ts';
import type { Assignments, Table } from '../../engine/engine.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { documentTerms, sumOf, topicTerms } from './posterior-terms.ts';
import type { Rule } from './rule.ts';

/** Sweeps with the starting topics held still, in which the documents' tokens find their places. */
const SETTLING = 4;

/**
 * The partially collapsed Gibbs sampler: each sweep draws the topics given the tokens' assignments, then the
 * assignments given the topics, with the documents' shares integrated out. Its objective is log p(words, topics of
 * the tokens). Releasing it leaves in the workspace the mean counts of the sweeps after `burnIn`, or else the last.
 */
export function samplerRule(
  space: Workspace,
  assignments: Assignments,
  burnIn: number,
  random: Random,
): Rule {
  const { engine, matrix, alpha, topicTotals, wordTerms: terms } = space;
  const topics = space.like(space.words);
  const means = [space.like(space.documents), space.like(space.words)];
  const drawKey = () => Math.floor(random() * 2 ** 32);
  function sample(words: Table): void {
    engine.columnSums({ out: topicTotals, table: words, offset: 0 });
    const tables = { documents: space.documents, words, alpha, topicTotals, wordSums: space.words };
    engine.sampleTokens({ matrix, assignments, ...tables, key: drawKey() });
  }

  space.sumTopics(space.words);
  engine.normalise({ out: topics, counts: space.words, terms, topicTotals, power: 1 });
  space.mix(space.documents, 0, space.documents, 0);
  for (let i = 0; i < SETTLING; i++) sample(topics);

  let sweeps = 0;
  return {
    pass() {
      engine.drawTopics({ out: topics, counts: space.words, terms, key: drawKey() });
      sample(topics);
      const kept = ++sweeps - burnIn;
      if (kept > 0)
        [space.documents, space.words].forEach((table, i) =>
          space.mix(means[i], 1 - 1 / kept, table, 1 / kept),
        );
      space.sumTopics(space.words);
      const parts = [...documentTerms(space, 'collapsed'), ...topicTerms(space, 'collapsed')];
      return () => sumOf(parts) / space.data.tokens;
    },
    release() {
      const last = [space.documents, space.words];
      const [kept, spare] = sweeps > burnIn ? [means, last] : [last, means];
      [space.documents, space.words] = kept;
      for (const table of [topics, ...spare]) engine.release(table);
    },
  };
}
