// Words that the scanner leaves in pieces, in Vietnamese and Thai. They are stored as phrases, so that a model joins them
// in new text without any dictionary.
import type { Phrase } from '../../corpus/text-settings.ts';
import { npmi, showPhrase } from '../phrases.ts';
import { buildPhraseTree, type Rules } from '../rules.ts';
import { eachBlock, type Steps } from '../steps.ts';
import { AFTER_BREAK, FORM_BITS } from '../token-bits.ts';
import type { TokenStream } from '../token-stream.ts';
import { countForms } from '../vocabulary.ts';

/** In a longer stream a word that is met once would be removed as rare, and is not worth storing. */
const SHORT_STREAM = 5000;

const phraseOf = (words: readonly string[]): Phrase => ({ shown: showPhrase(words.join(' ')), words });

/** Counts stretches of tokens that seem to be one word. */
export class PieceCounter {
  readonly #stream: TokenStream;
  readonly #counts = new Map<string, number>();
  /** How often a word must be met. */
  readonly needed: number;

  constructor(stream: TokenStream) {
    this.needed = stream.tokens.length < SHORT_STREAM ? 1 : 2;
    this.#stream = stream;
  }

  add(start: number, end: number): void {
    const { tokens, lexicon } = this.#stream;
    let key = lexicon.forms[tokens[start] & FORM_BITS].spelling;
    for (let i = start + 1; i < end; i++) key += ` ${lexicon.forms[tokens[i] & FORM_BITS].spelling}`;
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
  }

  recurring(): Phrase[] {
    return [...this.#counts].flatMap(([key, count]) =>
      count >= this.needed ? phraseOf(key.split(' ')) : [],
    );
  }
}

/**
 * The `known` words that the stream holds and, among the pieces between them, the pairs that keep together.
 * `isFree` says of each form whether it may be in such a pair.
 */
export function* findCollocations(
  stream: TokenStream,
  rules: Rules,
  known: readonly (readonly string[])[],
  isFree: readonly boolean[],
  { minCount, minNpmi }: { readonly minCount: number; readonly minNpmi: number },
): Steps<Phrase[]> {
  const { tokens, lexicon } = stream;
  const words = new Map(known.map(phraseOf).map((phrase) => [phrase.shown, phrase]));
  const root = buildPhraseTree({ phrases: [...words.values()] }, rules.termOf);
  const terms = lexicon.forms.map(({ spelling }) => rules.termOf(spelling));
  const firsts = terms.map((term) => root.next.get(term));
  const present = new Set<string>();
  const pairs = new Map<number, number>();
  let previous = -1;
  let next = 0;
  yield* eachBlock(tokens.length, (start, end) => {
    for (let first = Math.max(start, next); first < end; first = next) {
      const form = tokens[first] & FORM_BITS;
      let shown: string | undefined;
      next = first + 1;
      for (let i = next, node = firsts[form]; node && i < tokens.length && tokens[i] < AFTER_BREAK; i++) {
        node = node.next.get(terms[tokens[i] & FORM_BITS]);
        if (node?.shown !== undefined) [shown, next] = [node.shown, i + 1];
      }
      if (shown !== undefined) present.add(shown);
      const free = shown === undefined && isFree[form] ? form : -1;
      if (free >= 0 && previous >= 0 && tokens[first] < AFTER_BREAK) {
        const key = previous * terms.length + free;
        pairs.set(key, (pairs.get(key) ?? 0) + 1);
      }
      previous = free;
    }
  });

  const counts = yield* countForms(stream);
  const found = [...present].map((shown) => words.get(shown)!);
  for (const [key, count] of pairs) {
    const [left, right] = [Math.floor(key / terms.length), key % terms.length];
    if (count >= minCount && npmi(count, counts[left], counts[right], tokens.length) >= minNpmi)
      found.push(phraseOf([lexicon.forms[left].spelling, lexicon.forms[right].spelling]));
  }
  return found;
}
