// Sums of one topic's tokens over units of evidence, which are texts, or a speaker's texts within a group.
import { sum } from '../../core/arrays.ts';
import type { TopicTokens } from './topic-tokens.ts';

/** How D documents fall into U units, and those into G groups. A document with several groups has a unit in each. */
export interface Units {
  readonly groups: number;
  /** U. */
  readonly groupOf: readonly number[];
  /** U, where units are texts and a column may name their speakers: each one's, or -1. */
  readonly speakerOf?: readonly number[];
  /** D + 1: document d is in the units from members[offsets[d]] up to members[offsets[d + 1]]. */
  readonly offsets: Uint32Array;
  readonly members: readonly number[];
}

/** The units of only these documents, both numbered anew. */
export function unitsAmong(documents: Uint32Array, all: Units): Units {
  const places = new Int32Array(all.groupOf.length).fill(-1);
  const kept: number[] = [];
  const members: number[] = [];
  const offsets = new Uint32Array(documents.length + 1);
  documents.forEach((d, i) => {
    for (let m = all.offsets[d]; m < all.offsets[d + 1]; m++) {
      const u = all.members[m];
      if (places[u] < 0) places[u] = kept.push(u) - 1;
      members.push(places[u]);
    }
    offsets[i + 1] = members.length;
  });
  const { groups, groupOf, speakerOf } = all;
  return {
    groups,
    groupOf: kept.map((u) => groupOf[u]),
    speakerOf: speakerOf && kept.map((u) => speakerOf[u]),
    offsets,
    members,
  };
}

/** A word is in a unit, or a unit in a topic, from this many expected tokens. */
export const PRESENT = 0.5;

/** The size of the unit that holds the median token. */
function typicalSize(sizes: Float64Array): number {
  let left = sum(sizes) / 2;
  const sorted = sizes.filter((size) => size > 0).toSorted();
  return sorted.find((size) => (left -= size) <= 0) ?? 0;
}

/**
 * Each unit's tokens of the topic, n, and their sums for each group. A unit larger than the typical one is scaled down
 * to it, so that one long text or busy speaker cannot speak for a group. Only `plainTokens` are not scaled.
 */
export function measureUnits({ lengths }: TopicTokens, { groups, groupOf, offsets, members }: Units) {
  const plain = new Float64Array(groupOf.length);
  lengths.forEach((length, d) => {
    for (let m = offsets[d]; m < offsets[d + 1]; m++) plain[members[m]] += length;
  });
  const typical = typicalSize(plain);
  const scales = plain.map((size) => (size > typical ? typical / size : 1));
  const sizes = plain.map((size, u) => size * scales[u]);
  const [plainTokens, tokens, squares, units] = [0, 0, 0, 0].map(() => new Float64Array(groups));
  groupOf.forEach((g, u) => {
    plainTokens[g] += plain[u];
    tokens[g] += sizes[u];
    squares[g] += sizes[u] ** 2;
    if (plain[u] >= PRESENT) units[g]++;
  });
  return {
    scales,
    sizes,
    plainTokens,
    tokens,
    squares,
    units,
    allTokens: sum(tokens),
    allSquares: sum(squares),
  };
}

type Measures = ReturnType<typeof measureUnits>;

/** One word's tokens, x, in each unit that has any, scaled as the unit is. It is filled anew for each word. */
export class WordTally {
  /** U, and the units where it is not 0. */
  readonly counts: Float64Array;
  readonly users: number[] = [];
  /** G each: the sums of x before scaling, of x, of x squared and of x n, and the units where the word is present. */
  readonly plainTokens: Float64Array;
  readonly tokens: Float64Array;
  readonly squares: Float64Array;
  readonly products: Float64Array;
  readonly present: Float64Array;
  readonly #sums: Float64Array;
  readonly #units: Units;
  readonly #measures: Measures;

  constructor(units: Units, measures: Measures) {
    const G = units.groups;
    this.#units = units;
    this.#measures = measures;
    this.counts = new Float64Array(measures.sizes.length);
    this.#sums = new Float64Array(5 * G);
    [this.plainTokens, this.tokens, this.squares, this.products, this.present] = [0, 1, 2, 3, 4].map((i) =>
      this.#sums.subarray(i * G, (i + 1) * G),
    );
  }

  fill(topic: TopicTokens, w: number): void {
    const { counts, users } = this;
    const { groupOf, offsets, members } = this.#units;
    const { scales, sizes } = this.#measures;
    for (const u of users) counts[u] = 0;
    users.length = 0;
    this.#sums.fill(0);
    for (let i = topic.offsets[w]; i < topic.offsets[w + 1]; i++) {
      const d = topic.documents[i];
      for (let m = offsets[d]; m < offsets[d + 1]; m++) {
        if (counts[members[m]] === 0) users.push(members[m]);
        counts[members[m]] += topic.counts[i];
      }
    }
    for (const u of users) {
      const g = groupOf[u];
      if (counts[u] >= PRESENT) this.present[g]++;
      this.plainTokens[g] += counts[u];
      counts[u] *= scales[u];
      this.tokens[g] += counts[u];
      this.squares[g] += counts[u] ** 2;
      this.products[g] += counts[u] * sizes[u];
    }
  }
}

/** A speaker has more than `ofWord` of it and less than `ofTopic` of the topic, and uses it so many `times` as the others. */
const HABIT = { ofWord: 2 / 3, ofTopic: 0.9, times: 4 };

/** Returns a test of whether the tallied word is one speaker's habit in a group. */
export function habitTest(
  { groups, groupOf, speakerOf }: Units,
  { sizes, tokens }: Measures,
  word: WordTally,
) {
  if (!speakerOf) return () => false;
  function bySpeaker(units: Iterable<number>, values: Float64Array): Map<number, number> {
    const sums = new Map<number, number>();
    for (const u of units) {
      const key = speakerOf![u] * groups + groupOf[u];
      if (key >= 0) sums.set(key, (sums.get(key) ?? 0) + values[u]);
    }
    return sums;
  }
  const ofTopic = bySpeaker(groupOf.keys(), sizes);
  return (g: number): boolean => {
    const ofWord = bySpeaker(
      word.users.filter((u) => groupOf[u] === g),
      word.counts,
    );
    return [...ofWord].some(([key, count]) => {
      const [wordShare, topicShare] = [count / word.tokens[g], ofTopic.get(key)! / tokens[g]];
      const isFarAhead = wordShare * (1 - topicShare) > HABIT.times * (1 - wordShare) * topicShare;
      return wordShare > HABIT.ofWord && topicShare < HABIT.ofTopic && isFarAhead;
    });
  };
}
