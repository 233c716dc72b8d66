// The words that a person types into the forms: where seed words go, and which entries match nothing.
import { indices } from '../../src/core/arrays.ts';
import type { Corpus, UnmatchedEntry } from '../../src/corpus/corpus.ts';
import { matchSeeds } from '../../src/models/initialise/from-seed-words.ts';
import { hasWords, type SeedList, toSeedLists } from '../../src/models/seed-lists.ts';
import type { Settings } from '../../src/project/data.ts';

export type Unmatched =
  | UnmatchedEntry
  | { readonly option: 'seedWords'; readonly entry: string; readonly topic: number };

export async function findUnmatched(corpus: Corpus, { fit }: Settings): Promise<Unmatched[]> {
  const seeds = await matchSeeds(toSeedLists(fit.seedWords), corpus);
  return [
    ...seeds.flatMap(({ unmatched }, topic) =>
      unmatched.map((entry) => ({ option: 'seedWords' as const, entry, topic })),
    ),
    ...(corpus.summary?.unmatched ?? []),
  ];
}

/**
 * The seed words of a fresh fit. Each list keeps the topic of its line, and one beyond the last topic takes a topic
 * without seeds. Any that find none stay at the end, for the fit to refuse.
 */
export function placeSeeds(lists: readonly SeedList[], topics = Infinity): SeedList[] {
  const placed = lists.slice(0, topics);
  const free = indices(placed.length).filter((k) => !hasWords(placed[k]));
  for (const list of lists.slice(topics).filter(hasWords)) placed[free.shift() ?? placed.length] = list;
  return placed;
}
