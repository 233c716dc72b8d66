// Seeds choose among the topics that the starts found, since anchors alone would put them on top of any list.
import { indices, largest } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import { signaturesOf } from './agreement.ts';
import { eachEntry, regroup, type TopicSet } from './topic-set.ts';

/** A topic is about a list if it holds this share of the seeds' tokens, and one of them is among its telling words. */
const FAIR_SHARE = 0.25;
const TELLING_WORDS = 20;

export interface Placed {
  readonly topics: TopicSet;
  /** For each of the first topics: its seeds if it has to start afresh around them, else none. */
  readonly afresh: readonly (readonly number[])[];
}

/** Moves the topic that is most about each list to the list's place. A list that none is about displaces the smallest. */
export async function placeSeeds(
  set: TopicSet,
  lists: readonly (readonly number[])[],
  pacer: Pacer,
): Promise<Placed> {
  const K = set.sizes.length;
  const signatures = await signaturesOf(set, pacer);
  const claims = lists.flatMap((seeds, list) => {
    // Each seed has one vote, so that a common word does not outvote the rest.
    const shares = new Float64Array(K);
    for (const w of seeds) {
      let tokens = 0;
      eachEntry(set, w, (_, count) => (tokens += count));
      eachEntry(set, w, (k, count) => (shares[k] += count / tokens / seeds.length));
    }
    const isTelling = (k: number) =>
      signatures[k].words.slice(0, TELLING_WORDS).some((w) => seeds.includes(w));
    const topics = indices(K).filter((k) => shares[k] >= FAIR_SHARE && isTelling(k));
    return topics.map((topic) => ({ list, topic, share: shares[topic] }));
  });

  const places = Array<number>(K).fill(-1);
  for (const { list, topic } of claims.toSorted((a, b) => b.share - a.share)) {
    if (places[topic] < 0 && !places.includes(list)) places[topic] = list;
  }
  const afresh = lists.map((seeds, list) => (places.includes(list) ? [] : seeds));
  const unplaced = largest(set.sizes, K).filter((k) => places[k] < 0);
  for (const [list, seeds] of afresh.entries()) if (seeds.length > 0) places[unplaced.pop()!] = list;
  for (const place of indices(K)) if (!places.includes(place)) places[unplaced.shift()!] = place;
  return { topics: await regroup(set, places, K, pacer), afresh };
}
