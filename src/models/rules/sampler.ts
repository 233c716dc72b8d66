import type { Pacer } from '../../core/pacer.ts';
import type { Random } from '../../core/random.ts';
import { eachDocument, type SparseCounts } from '../../corpus/counts.ts';
import { invalidCorpus } from '../../corpus/validate.ts';
import type { Assignments, Table } from '../../engine/engine.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { documentTerms, sumOf, topicTerms } from './posterior-terms.ts';
import type { Rule } from './rule.ts';

/** Sweeps with the starting topics held still, in which the documents' tokens find their places. */
const SETTLING = 4;

/** Tokens are numbered in 32 bits, at two bytes each. */
const MAX_TOKENS = 1e9;

/** The tokens of counts that are to be sampled. `why` names what needs them whole, and `otherwise` the way to do without it. */
export async function countWholeTokens(
  source: SparseCounts,
  why: string,
  pacer: Pacer,
  otherwise = 'give alpha and eta as numbers',
): Promise<number> {
  const { offsets, counts } = source;
  let tokens = 0;
  await eachDocument(source, pacer, (d) => {
    for (let i = offsets[d]; i < offsets[d + 1]; tokens += counts[i++]) {
      if (Number.isInteger(counts[i])) continue;
      throw invalidCorpus(
        `${why} needs whole counts, but document ${d} has ${counts[i]}. Round the counts, or ${otherwise}.`,
      );
    }
  });
  if (tokens > MAX_TOKENS)
    throw invalidCorpus(`${why} takes at most ${MAX_TOKENS} tokens, but there are ${tokens}.`);
  return tokens;
}

/** The mean counts of so many sweeps. */
export interface Average {
  readonly documents: Table;
  readonly words: Table;
  sweeps: number;
}

/**
 * The partially collapsed Gibbs sampler: each sweep draws the topics given the tokens' assignments, then the
 * assignments given the topics, with the documents' shares integrated out. Its objective is log p(words, topics of
 * the tokens). The sweeps after `burnIn` are added to its `average`.
 */
export function samplerRule(
  space: Workspace,
  assignments: Assignments,
  burnIn: number,
  random: Random,
): Rule & { readonly average: Average } {
  const { engine, matrix, alpha, topicTotals, wordTerms: terms } = space;
  const topics = space.like(space.words);
  const average = { documents: space.like(space.documents), words: space.like(space.words), sweeps: 0 };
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
    average,
    pass() {
      engine.drawTopics({ out: topics, counts: space.words, terms, key: drawKey() });
      sample(topics);
      if (++sweeps > burnIn) {
        const weight = 1 / ++average.sweeps;
        for (const axis of ['documents', 'words'] as const)
          space.mix(average[axis], 1 - weight, space[axis], weight);
      }
      space.sumTopics(space.words);
      const parts = [...documentTerms(space, 'collapsed'), ...topicTerms(space, 'collapsed')];
      return () => sumOf(parts) / space.data.tokens;
    },
    /** Leaves in the workspace the average if there is one, and else the last sweep's counts. */
    release() {
      const spare = average.sweeps > 0 ? space : average;
      for (const table of [topics, spare.documents, spare.words]) engine.release(table);
      if (average.sweeps > 0) [space.documents, space.words] = [average.documents, average.words];
    },
  };
}
