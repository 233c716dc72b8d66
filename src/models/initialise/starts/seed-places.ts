// Seeds choose among the topics that the starts found, since anchors alone would put them on top of any list.
import { indices, sum } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import type { Workspace } from '../../../engine/workspace.ts';
import { runPasses } from '../../passes.ts';
import { startFromSet } from '../from-topics.ts';
import { type SeedCompany, strayWords } from '../seed-company.ts';
import { warmStartRule } from '../warm-start.ts';
import { signaturesOf } from './agreement.ts';
import { mergeDownTo } from './merge.ts';
import { buildTopicSet, eachEntry, type TopicSet, toTopicSet, wordCountOf } from './topic-set.ts';

/** A topic is about a list if it holds this share of the seeds' tokens, and one of them is among its telling words. */
const FAIR_SHARE = 0.25;
const TELLING_WORDS = 20;
/** A trial before the topics are judged, in which documents that the starts' samples lacked find their topics. */
const TRIAL = { passes: 10, momentum: 1.3, lightPriors: true };

export interface Placed {
  readonly topics: TopicSet;
  /** For each of the first topics: its seeds if it has to start afresh around them, else none. */
  readonly afresh: readonly (readonly number[])[];
}

/**
 * The topics without a place, merged down to `wanted`. Dropping the smallest would not do: it is often a few odd
 * documents, whose words fit nowhere else and would take the new topic over.
 */
async function mergeOthers(
  set: TopicSet,
  places: readonly number[],
  wanted: number,
  pacer: Pacer,
): Promise<TopicSet | undefined> {
  if (wanted === 0) return undefined;
  let count = 0;
  const ranks = places.map((place) => (place < 0 ? count++ : -1));
  const size = { topicCount: count, wordCount: wordCountOf(set), capacity: set.counts.length };
  const others = await buildTopicSet(size, pacer, (w, add) =>
    eachEntry(set, w, (k, tokens) => ranks[k] >= 0 && add(ranks[k], tokens)),
  );
  return count > wanted ? mergeDownTo(wanted, others, pacer) : others;
}

/** Moves the topic that is most about each list to the list's place. For a list that none is about, two other topics are merged. */
export async function placeSeeds(
  set: TopicSet,
  lists: readonly (readonly number[])[],
  pacer: Pacer,
): Promise<Placed> {
  const K = set.sizes.length;
  const signatures = await signaturesOf(set, pacer);
  const claims = lists.flatMap((seeds, list) => {
    // Votes grow slowly with a seed's tokens, so that neither a common word nor the rare ones of a * decide alone.
    const shares = new Float64Array(K);
    for (const w of seeds) {
      let tokens = 0;
      eachEntry(set, w, (_, count) => (tokens += count));
      eachEntry(set, w, (k, count) => (shares[k] += (count / tokens) * Math.log1p(tokens)));
    }
    const votes = sum(shares);
    const isTelling = (k: number) =>
      signatures[k].words.slice(0, TELLING_WORDS).some((w) => seeds.includes(w));
    const topics = indices(K).filter((k) => shares[k] >= FAIR_SHARE * votes && isTelling(k));
    return topics.map((topic) => ({ list, topic, share: shares[topic] / votes }));
  });

  const places = Array<number>(K).fill(-1);
  for (const { list, topic } of claims.toSorted((a, b) => b.share - a.share)) {
    if (places[topic] < 0 && !places.includes(list)) places[topic] = list;
  }
  return arrange(set, places, lists, pacer);
}

/** Topic k goes to places[k], or anywhere for -1. A list whose place is left open starts afresh there. */
async function arrange(
  set: TopicSet,
  places: readonly number[],
  lists: readonly (readonly number[])[],
  pacer: Pacer,
): Promise<Placed> {
  const K = set.sizes.length;
  const afresh = lists.map((seeds, list) => (places.includes(list) ? [] : seeds));
  const free = indices(K).filter((k) => !places.includes(k) && !afresh[k]?.length);
  const others = await mergeOthers(set, places, free.length, pacer);
  const size = { topicCount: K, wordCount: wordCountOf(set), capacity: set.counts.length };
  const topics = await buildTopicSet(size, pacer, (w, add) => {
    eachEntry(set, w, (k, count) => places[k] >= 0 && add(places[k], count));
    if (others) eachEntry(others, w, (k, count) => add(free[k], count));
  });
  return { topics, afresh };
}

/** Starts a list afresh if its topic only houses the seeds beside another subject, as happens to a small subject. */
export async function restartStraySeeds(
  space: Workspace,
  company: readonly SeedCompany[],
  keepSmallTopics: boolean,
  pacer: Pacer,
): Promise<void> {
  await runPasses(space.engine, warmStartRule(space, { ...TRIAL, keepSmallTopics }), {
    maxPasses: TRIAL.passes,
    tolerance: 0,
  });
  const set = await toTopicSet(await space.engine.read(space.words), space.engine.topics, pacer);
  const signatures = await signaturesOf(set, pacer);
  const isStray = company.map((own, k) => strayWords(signatures[k], own).length > 0);
  if (!isStray.includes(true)) return;
  const places = signatures.map((_, k) => (company[k]?.seeds.size && !isStray[k] ? k : -1));
  const lists = company.map(({ seeds }) => [...seeds]);
  const { topics, afresh } = await arrange(set, places, lists, pacer);
  await startFromSet(space, topics, afresh, pacer);
}
