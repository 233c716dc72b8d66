// Compares each group's use of each word of one topic with that of the other groups. Tokens are not independent: a text
// or a speaker repeats its own words. So all evidence is counted in units, which are texts or a speaker's texts in a group.
import { sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import { discoveries } from '../statistics.ts';
import { type Units, habitTest, measureUnits, PRESENT, unitsAmong, WordTally } from './tallies.ts';
import { tailChance } from './tail-chance.ts';
import type { TopicTokens } from './topic-tokens.ts';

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
  /** The group's tokens of the topic. */
  readonly tokens: number;
  /** By weight. */
  readonly common: WordUse[];
  /** Those that it uses more than chance explains, the most telling first. */
  readonly distinctive: WordUse[];
}

/** A difference loses this many times its variance over its square: all of it, within two standard errors. */
const SHRINKAGE = 4;
/** So a word of four units never sets a group apart. */
export const LEAST_UNITS = SHRINKAGE + 1;
/** In a large corpus, smaller differences are certain but tell little. */
const LEAST_RATIO = 1.5;
const FALSE_DISCOVERIES = 0.01;
const SERIES_WORDS = 24;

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

function isUsed({ offsets, counts }: TopicTokens, w: number): boolean {
  let tokens = 0;
  for (let i = offsets[w]; i < offsets[w + 1] && tokens < PRESENT; i++) tokens += counts[i];
  return tokens >= PRESENT;
}

const telling = ({ weight, elsewhere }: WordUse) => weight * Math.log(weight / elsewhere);

/** Every group's first distinctive word, then their second and so on, listed in the order of the groups. */
function seriesWords(groups: readonly GroupWords[]): WordUse[] {
  const ranked = groups
    .flatMap(({ distinctive }, g) => distinctive.map((use, rank) => ({ use, rank, g })))
    .toSorted((a, b) => a.rank - b.rank || groups[b.g].tokens - groups[a.g].tokens);
  const firsts = new Map<number, (typeof ranked)[number]>();
  for (const each of ranked)
    if (firsts.size < SERIES_WORDS && !firsts.has(each.use.word)) firsts.set(each.use.word, each);
  return [...firsts.values()].toSorted((a, b) => a.g - b.g).map(({ use }) => use);
}

interface Limits {
  /** The most words in a list. */
  readonly count: number;
  /** K, among which the chance of a false finding is shared. */
  readonly topics: number;
  /** The tokens of word w in group g that may have been given to the wrong topic. */
  readonly strays: (g: number, w: number) => number;
}

/** Each group's first words of one topic. They are the same whether or not the other topics are compared. */
export async function compareWords(
  topic: TopicTokens,
  allUnits: Units,
  { count, topics, strays }: Limits,
  pacer: Pacer,
): Promise<{ groups: GroupWords[]; series: { word: number; rates: (number | null)[] }[] }> {
  const units = unitsAmong(topic.present, allUnits);
  const all = measureUnits(topic, units);
  const word = new WordTally(units, all);
  const isHabit = habitTest(units, all, word);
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
      tailChance(word.tokens[g] - usual * all.tokens[g], f, residuals, usual ** 2 * Math.max(others, 0));
    // A unit's variance lies between its size and the square of that, which matters where a group has the larger units.
    const p = bound(all.tokens[g] / all.allTokens);
    return p > FALSE_DISCOVERIES ? p : Math.max(p, bound(all.squares[g] / all.allSquares));
  }

  function compare(w: number): void {
    word.fill(topic, w);
    const total = sum(word.tokens);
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
      const weight =
        elsewhere + (excess ** 2 > SHRINKAGE * variance ? (excess - (SHRINKAGE * variance) / excess) / n : 0);
      const isCommon = weight > commonest[g].least && word.present[g] > 0;
      const isCandidate = word.present[g] >= LEAST_UNITS && weight >= LEAST_RATIO * elsewhere && rest >= 1;
      if (isTested && all.units[g] >= LEAST_UNITS) tests++;
      if ((!isCommon && !isCandidate) || (weight >= LEAST_RATIO * elsewhere && isHabit(g))) continue;
      const use = { word: w, weight, elsewhere, units: word.present[g] };
      if (isCommon) commonest[g].add(use);
      if (isCandidate && (excess * word.plainTokens[g]) / word.tokens[g] >= strays(g, w))
        found.push({ group: g, use, p: chanceOf(g, total) });
    }
  }

  await pacer.each(topic.offsets.length - 1, 16, (start, end) => {
    for (let w = start; w < end; w++) if (isUsed(topic, w)) compare(w);
  });
  const distinctive = commonest.map((): WordUse[] => []);
  // First whether this topic differs at all, allowing for there being K (Simes's test), and only then in which words.
  if (discoveries(found, tests, FALSE_DISCOVERIES / topics).length > 0)
    for (const { group, use } of discoveries(found, tests, FALSE_DISCOVERIES)) distinctive[group].push(use);
  const groups = commonest.map((common, g) => ({
    tokens: all.plainTokens[g],
    common: common.sorted(),
    distinctive: distinctive[g].toSorted((a, b) => telling(b) - telling(a)).slice(0, count),
  }));
  const series = seriesWords(groups).map(({ word: w, weight }) => {
    word.fill(topic, w);
    // A rate is noise in a group that would have only a few tokens of the word even at its high weight.
    return {
      word: w,
      rates: Array.from(all.plainTokens, (n, g) =>
        n * weight >= LEAST_UNITS || distinctive[g].some((use) => use.word === w)
          ? word.plainTokens[g] / n
          : null,
      ),
    };
  });
  return { groups, series };
}
