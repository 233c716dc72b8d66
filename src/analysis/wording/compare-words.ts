// Compares each group's use of each word of one topic with that of the other groups. Tokens are not independent: a text
// or a speaker repeats its own words. So all evidence is counted in units, which are texts or a speaker's texts in a group.
import { sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import { discoveries } from '../statistics.ts';
import type { TopicTokens } from './topic-tokens.ts';

/** How D documents fall into U units, and those into G groups. A document with several groups has a unit in each. */
export interface Units {
  readonly groups: number;
  /** U. */
  readonly groupOf: readonly number[];
  /** D + 1: document d is in the units from members[offsets[d]] up to members[offsets[d + 1]]. */
  readonly offsets: Uint32Array;
  readonly members: readonly number[];
}

/** One word in one group. */
export interface WordUse {
  readonly word: number;
  /** P(word | topic) in the group, shrunk towards `elsewhere`. */
  readonly weight: number;
  /** The same in all other groups together. */
  readonly elsewhere: number;
  /** The group's units that use it in this topic. */
  readonly units: number;
}

export interface GroupWords {
  /** The group's tokens of the topic, and the units that have any. */
  readonly tokens: number;
  readonly units: number;
  /** By weight. */
  readonly common: WordUse[];
  /** Those that it uses more than chance explains, the most telling first. */
  readonly distinctive: WordUse[];
}

/** A difference loses this many times its variance over its square: all of it, within two standard errors. */
const SHRINKAGE = 4;
/** So a word of four units never sets a group apart. */
export const LEAST_UNITS = SHRINKAGE + 1;
/** Smaller differences can come from the tokens of other topics that a group has more of. */
const LEAST_RATIO = 1.5;
/** A word is in a unit, or a unit in a topic, from this many expected tokens. */
const PRESENT = 0.5;
const SERIES_WORDS = 24;
/** With fewer tokens of the topic, a group's unshrunk rates are noise. */
const LEAST_RATE_TOKENS = 50;

/**
 * Chernoff's bound on the chance that a group's residuals add up to `total` or more, if each unit fell into the group
 * with chance f. `residuals` are those of the units that have the word. The many others are small, and enter by their
 * sum of `squares`. Unlike a normal tail, it knows that m units alone can never be rarer than f^m.
 */
function tailBound(total: number, f: number, residuals: Float64Array, squares: number): number {
  const variance = f * (1 - f) * squares;
  let [low, high, best] = [0, Infinity, 0];
  let t = 1 / Math.sqrt(f * (1 - f) * (squares + sum(residuals.map((e) => e * e))));
  for (let step = 0; step < 12; step++) {
    let exponent = (variance * t * t) / 2 - t * total;
    let slope = variance * t - total;
    let curvature = variance;
    for (const e of residuals) {
      const odds = f * Math.exp(Math.min(t * e, 0)) + (1 - f) * Math.exp(Math.min(-t * e, 0));
      const inside = (f * Math.exp(Math.min(t * e, 0))) / odds;
      exponent += Math.max(t * e, 0) + Math.log(odds) - f * t * e;
      slope += (inside - f) * e;
      curvature += inside * (1 - inside) * e * e;
    }
    // Every t gives a bound, so Newton's steps need not reach the least.
    best = Math.min(best, exponent);
    if (slope < 0) low = t;
    else high = t;
    const next = t - slope / curvature;
    if (Math.abs(next - t) < 0.01 * t) break;
    t = next > low && next < Math.min(high, 4 * t) ? next : Math.min((low + high) / 2, 4 * t);
  }
  return Math.exp(best);
}

/** Keeps the `count` uses of greatest weight among those that it is shown. */
class Commonest {
  #uses: WordUse[] = [];
  least = 0;
  readonly #count: number;

  constructor(count: number) {
    this.#count = count;
  }

  add(use: WordUse): void {
    if (this.#uses.push(use) < 4 * this.#count) return;
    this.#uses = this.sorted();
    this.least = this.#uses.at(-1)!.weight;
  }

  sorted(): WordUse[] {
    return this.#uses.toSorted((a, b) => b.weight - a.weight).slice(0, this.#count);
  }
}

/** Sums over a topic's units of their tokens, n. */
function measure({ lengths }: TopicTokens, { groups, groupOf, offsets, members }: Units) {
  const sizes = new Float64Array(groupOf.length);
  lengths.forEach((length, d) => {
    for (let m = offsets[d]; m < offsets[d + 1]; m++) sizes[members[m]] += length;
  });
  const [tokens, squares, units] = [0, 0, 0].map(() => new Float64Array(groups));
  groupOf.forEach((g, u) => {
    tokens[g] += sizes[u];
    squares[g] += sizes[u] ** 2;
    if (sizes[u] >= PRESENT) units[g]++;
  });
  return { sizes, tokens, squares, units, allTokens: sum(tokens), allSquares: sum(squares) };
}

/** One word's tokens, x, in each unit that has any, and their sums for each group. It is filled anew for each word. */
class WordTally {
  /** U, and the units where it is not 0. */
  readonly counts: Float64Array;
  readonly users: number[] = [];
  /** G each: the sums of x, of x squared and of x n, and the units where the word is present. */
  readonly tokens: Float64Array;
  readonly squares: Float64Array;
  readonly products: Float64Array;
  readonly present: Float64Array;
  readonly #units: Units;
  readonly #sizes: Float64Array;

  constructor(units: Units, sizes: Float64Array) {
    this.#units = units;
    this.#sizes = sizes;
    this.counts = new Float64Array(sizes.length);
    [this.tokens, this.squares, this.products, this.present] = [0, 0, 0, 0].map(
      () => new Float64Array(units.groups),
    );
  }

  fill(topic: TopicTokens, w: number): void {
    const { counts, users } = this;
    const { groupOf, offsets, members } = this.#units;
    for (const u of users) counts[u] = 0;
    users.length = 0;
    for (const sums of [this.tokens, this.squares, this.products, this.present]) sums.fill(0);
    for (let i = topic.offsets[w]; i < topic.offsets[w + 1]; i++) {
      const d = topic.documents[i];
      for (let m = offsets[d]; m < offsets[d + 1]; m++) {
        if (counts[members[m]] === 0) users.push(members[m]);
        counts[members[m]] += topic.counts[i];
      }
    }
    for (const u of users) {
      const g = groupOf[u];
      this.tokens[g] += counts[u];
      this.squares[g] += counts[u] ** 2;
      this.products[g] += counts[u] * this.#sizes[u];
      if (counts[u] >= PRESENT) this.present[g]++;
    }
  }
}

const telling = ({ weight, elsewhere }: WordUse) => weight * Math.log(weight / elsewhere);

/** Every group's first distinctive word, then their second and so on, listed in the order of the groups. */
function seriesWords(groups: readonly GroupWords[]): number[] {
  const ranked = groups
    .flatMap(({ distinctive }, g) => distinctive.map((use, rank) => ({ use, rank, g })))
    .toSorted((a, b) => a.rank - b.rank || groups[b.g].tokens - groups[a.g].tokens);
  const firsts = new Map<number, number>();
  for (const { use, g } of ranked) if (firsts.size < SERIES_WORDS && !firsts.has(use.word)) firsts.set(use.word, g);
  return [...firsts.keys()].toSorted((a, b) => firsts.get(a)! - firsts.get(b)!);
}

/** Each group's first `count` words of one topic. `rate` is the false discovery rate of the distinctive ones. */
export async function compareWords(
  topic: TopicTokens,
  units: Units,
  { count, rate }: { readonly count: number; readonly rate: number },
  pacer: Pacer,
): Promise<{ groups: GroupWords[]; series: { word: number; rates: (number | null)[] }[] }> {
  const all = measure(topic, units);
  const word = new WordTally(units, all.sizes);
  const commonest = Array.from(all.tokens, () => new Commonest(count));
  const found: { group: number; use: WordUse; p: number }[] = [];
  let tests = 0;

  /** The chance that group g would have so many of the word's `total` tokens, were groups dealt to units at random. */
  function chanceOf(g: number, total: number): number {
    const usual = total / all.allTokens;
    const residuals = new Float64Array(word.users.length);
    let others = all.allSquares;
    word.users.forEach((u, i) => {
      residuals[i] = word.counts[u] - usual * all.sizes[u];
      others -= all.sizes[u] ** 2;
    });
    const bound = (f: number) =>
      tailBound(word.tokens[g] - usual * all.tokens[g], f, residuals, usual ** 2 * Math.max(others, 0));
    // A unit's variance lies between its size and the square of that, which matters where a group has the larger units.
    const p = bound(all.tokens[g] / all.allTokens);
    return p > rate ? p : Math.max(p, bound(all.squares[g] / all.allSquares));
  }

  function compare(w: number): void {
    word.fill(topic, w);
    const total = sum(word.tokens);
    if (total < PRESENT) return;
    const isTested = sum(word.present) >= LEAST_UNITS;
    for (let g = 0; g < units.groups; g++) {
      const n = all.tokens[g];
      if (all.units[g] === 0) continue;
      const rest = all.allTokens - n;
      // One token at the topic's own rate keeps a word that no other group uses from having none.
      const elsewhere = (Math.max(total - word.tokens[g], 0) + total / all.allTokens) / (rest + 1);
      const excess = word.tokens[g] - elsewhere * n;
      const scatter = word.squares[g] - 2 * elsewhere * word.products[g] + elsewhere ** 2 * all.squares[g];
      const variance = Math.max(scatter, elsewhere * n);
      const weight = elsewhere + (excess ** 2 > SHRINKAGE * variance ? (excess - (SHRINKAGE * variance) / excess) / n : 0);
      const isCommon = weight > commonest[g].least && word.tokens[g] >= PRESENT;
      const isCandidate = word.present[g] >= LEAST_UNITS && weight >= LEAST_RATIO * elsewhere && rest >= 1;
      if (isTested && all.units[g] >= LEAST_UNITS) tests++;
      if (!isCommon && !isCandidate) continue;
      const use = { word: w, weight, elsewhere, units: word.present[g] };
      if (isCommon) commonest[g].add(use);
      if (isCandidate) found.push({ group: g, use, p: chanceOf(g, total) });
    }
  }

  await pacer.each(topic.offsets.length - 1, 16, (start, end) => {
    for (let w = start; w < end; w++) if (topic.offsets[w + 1] > topic.offsets[w]) compare(w);
  });
  const distinctive = commonest.map((): WordUse[] => []);
  for (const { group, use } of discoveries(found, tests, rate)) distinctive[group].push(use);
  const groups = commonest.map((common, g) => ({
    tokens: all.tokens[g],
    units: all.units[g],
    common: common.sorted(),
    distinctive: distinctive[g].toSorted((a, b) => telling(b) - telling(a)).slice(0, count),
  }));
  const series = seriesWords(groups).map((w) => {
    word.fill(topic, w);
    return { word: w, rates: Array.from(all.tokens, (n, g) => (n >= LEAST_RATE_TOKENS ? word.tokens[g] / n : null)) };
  });
  return { groups, series };
}
