// In a short text the prior has a say in each token's topic. So a group that has more of one topic lends some of that
// topic's words to the others, which would pass for its way of wording them.
import { sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { eachDocument } from '../../corpus/counts.ts';
import type { Units } from './tallies.ts';

/** On planted topics, up to about this many tokens of a text stray, and at most this share of a word's. */
const STRAY_TOKENS = 2;
const MOST_STRAYING = 0.3;

/** How many of a group's tokens of a word may be in the wrong topic. `ids` takes the corpus's words to the model's V. */
export async function strayTokens(
  corpus: Corpus,
  ids: Int32Array,
  V: number,
  { groups, groupOf, offsets, members }: Units,
  pacer: Pacer,
): Promise<(g: number, w: number) => number> {
  const tokens = Array.from({ length: groups }, () => new Float32Array(V));
  const documents = new Float64Array(groups);
  await eachDocument(corpus, pacer, (d) => {
    for (let m = offsets[d]; m < offsets[d + 1]; m++) {
      const g = groupOf[members[m]];
      documents[g]++;
      for (let i = corpus.offsets[d]; i < corpus.offsets[d + 1]; i++) {
        const w = ids[corpus.words[i]];
        if (w >= 0) tokens[g][w] += corpus.counts[i];
      }
    }
  });
  const shares = documents.map((count, g) =>
    Math.min((STRAY_TOKENS * count) / sum(tokens[g]), MOST_STRAYING),
  );
  return (g, w) => shares[g] * tokens[g][w];
}
