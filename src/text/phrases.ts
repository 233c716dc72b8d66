import type { Phrase } from '../corpus/text-settings.ts';
import { UNSPACED } from './characters.ts';
import type { Rules } from './rules.ts';
import { eachBlock, eachItem, eachRow, type Steps } from './steps.ts';
import { AFTER_BREAK, FORM_BITS, TIE_BITS } from './token-bits.ts';
import type { TokenStream } from './token-stream.ts';
import { countForms } from './vocabulary.ts';

/** Normalised pointwise mutual information (Bouma 2009) among content words: 0 by chance, 1 if never apart. */
const MIN_NPMI = 0.4;
const MAX_PHRASES = 20_000;
/** Stop words that may stand inside a phrase, as in "secretary of state". */
const LINKS = ['of', 'de', 'del', 'di', 'du', 'da', 'do'];
const WAYS = LINKS.length + 1;
const SPACE_IN_UNSPACED = new RegExp(`(?<=[${UNSPACED}]) (?=[${UNSPACED}])`, 'gu');

export function npmi(together: number, first: number, second: number, total: number): number {
  return Math.log((together * total) / (first * second)) / Math.log(total / together);
}

/** A phrase's spelling: one space between words, and none in scripts that have none. */
export function showPhrase(text: string): string {
  return text.trim().replace(/\s+/g, ' ').replace(SPACE_IN_UNSPACED, '');
}

/** Finds the content word after a token. A follower is its form and the link before it, as one number. */
class Followers {
  readonly #tokens: Uint32Array;
  /** F: 0 for a content word, a link's place from 1, or -1. */
  readonly roles: Int8Array;

  constructor(tokens: Uint32Array, roles: Int8Array) {
    this.#tokens = tokens;
    this.roles = roles;
  }

  /** Parts of compounds make no phrases. */
  #roleAt(i: number): number {
    const tokens = this.#tokens;
    if (i >= tokens.length || tokens[i] & (AFTER_BREAK | TIE_BITS)) return -1;
    return i + 1 < tokens.length && tokens[i + 1] & TIE_BITS ? -1 : this.roles[tokens[i] & FORM_BITS];
  }

  /** The follower of token i, or -1. */
  at(i: number): number {
    if (this.roles[this.#tokens[i] & FORM_BITS] !== 0 || this.#tokens[i] & TIE_BITS) return -1;
    const role = this.#roleAt(i + 1);
    if (role === 0) return (this.#tokens[i + 1] & FORM_BITS) * WAYS;
    return role > 0 && this.#roleAt(i + 2) === 0 ? (this.#tokens[i + 2] & FORM_BITS) * WAYS + role : -1;
  }
}

/** By first form, then by follower: the count of each pair that is a phrase. */
type Pairs = Map<number, Map<number, number>>;

/** Sorts followers by the word before them, which counts millions of distinct pairs without a hash table. */
function* findPairs(
  stream: TokenStream,
  followers: Followers,
  counts: Uint32Array,
  total: number,
  minCount: number,
): Steps<Pairs> {
  const { tokens } = stream;
  const bounds = new Uint32Array(counts.length + 1);
  counts.forEach(
    (count, form) => (bounds[form + 1] = bounds[form] + (followers.roles[form] === 0 ? count : 0)),
  );
  const ends = bounds.slice();
  const sorted = new Int32Array(bounds[counts.length]);
  yield* eachBlock(tokens.length, (start, end) => {
    for (let i = start; i < end; i++) {
      const form = tokens[i] & FORM_BITS;
      if (followers.roles[form] === 0) sorted[ends[form]++] = followers.at(i);
    }
  });

  const pairs: Pairs = new Map();
  const tally = new Uint32Array(counts.length * WAYS);
  const countRow = (start: number, end: number) => {
    for (let i = start; i < end; i++) if (sorted[i] >= 0) tally[sorted[i]]++;
  };
  yield* eachRow(bounds, countRow, (first) => {
    for (let i = bounds[first]; i < bounds[first + 1]; i++) {
      const follower = sorted[i];
      if (follower < 0) continue;
      const [count, second] = [tally[follower], Math.floor(follower / WAYS)];
      tally[follower] = 0;
      if (count < minCount || second === first) continue;
      if (npmi(count, counts[first], counts[second], total) >= MIN_NPMI)
        pairs.set(first, (pairs.get(first) ?? new Map<number, number>()).set(follower, count));
    }
  });
  return pairs;
}

/** Phrases of two or three content words, commonest first. */
export function* findPhrases(stream: TokenStream, rules: Rules): Steps<Phrase[]> {
  const { tokens, lexicon } = stream;
  const counts = yield* countForms(stream);
  const roles = new Int8Array(counts.length);
  let total = 0;
  yield* eachItem(lexicon.forms, ({ spelling, dropped }, form) => {
    const term = rules.termOf(spelling);
    const removed = dropped || rules.isListed(spelling);
    const content = spelling !== '' && !rules.stopTerms.has(term) && (!removed || rules.keepTerms.has(term));
    roles[form] = content ? 0 : LINKS.indexOf(spelling) + 1 || -1;
    if (content) total += counts[form];
  });
  const minCount = Math.max(5, Math.round(total ** 0.25 / 3));
  const followers = new Followers(tokens, roles);
  const pairs = yield* findPairs(stream, followers, counts, total, minCount);

  // Each chain is a first form and its followers. Three words make a phrase if they account for half of either pair.
  const chains = new Map<string, { chain: number[]; count: number; needed: number }>();
  for (const [first, row] of pairs) {
    for (const [second, count] of row)
      chains.set(`${first} ${second}`, { chain: [first, second], count, needed: 0 });
  }
  const rows = Array.from(counts, (_, form) => pairs.get(form));
  yield* eachBlock(tokens.length, (start, end) => {
    for (let i = start; i < end; i++) {
      const first = tokens[i] & FORM_BITS;
      const left = rows[first]?.get(followers.at(i));
      if (!left) continue;
      const second = followers.at(i);
      const middle = second % WAYS === 0 ? i + 1 : i + 2;
      const third = followers.at(middle);
      const right = rows[tokens[middle] & FORM_BITS]?.get(third);
      if (!right) continue;
      const key = `${first} ${second} ${third}`;
      const needed = Math.max(minCount, Math.min(left, right) / 2);
      const found = chains.get(key) ?? { chain: [first, second, third], count: 0, needed };
      found.count++;
      chains.set(key, found);
    }
  });

  const spellingOf = (form: number) => lexicon.forms[form].spelling;
  const wordsOf = (follower: number) =>
    [LINKS[(follower % WAYS) - 1] ?? [], spellingOf(Math.floor(follower / WAYS))].flat();
  return [...chains.values()]
    .filter(({ count, needed }) => count >= needed)
    .toSorted((a, b) => b.count - a.count)
    .slice(0, MAX_PHRASES)
    .map(({ chain: [first, ...rest] }) => [spellingOf(first), ...rest.flatMap(wordsOf)])
    .map((words) => ({ shown: showPhrase(words.join(' ')), words }));
}
