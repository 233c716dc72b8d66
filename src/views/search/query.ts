import { foldText, type Span, unfold } from './fold.ts';

const LETTER = /[\p{L}\p{N}]/u;
/** Scripts whose words begin after a space. Others run their words together, or put articles in front of them. */
const SPACED = String.raw`[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d]`;
const STARTS_WORD = new RegExp(`^${SPACED}`, 'u');
/** Scripts in which a line may break anywhere. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
/** What would make another syllable of the last one: a Korean final consonant, or a Japanese voicing mark. */
const SAME_SYLLABLE = String.raw`(?![\u11a8-\u11ff\u3099\u309a])`;

/** The pattern of a word or a phrase. Any spaces, line breaks and punctuation may part its words. */
function patternOf(term: string): string {
  const isInside = /^\*+[\p{L}\p{N}]/u.test(term);
  const bare = (isInside ? term.replace(/^\*+/, '') : term).replace(/(?<=[\p{L}\p{N}])\*+$/u, '');
  const characters = Array.from(bare.replaceAll(/\s+/g, ' '));
  const parts = characters.map((character, i) => {
    const before = characters[i - 1] ?? '';
    const after = characters[i + 1] ?? '';
    const isBetweenWords = LETTER.test(before) && LETTER.test(after);
    if (character === ' ' && (UNSPACED.test(before) || UNSPACED.test(after))) return String.raw`\s*`;
    if (character === ' ') return isBetweenWords ? String.raw`[^\p{L}\p{N}]+` : String.raw`\s+`;
    if (character === '-' && isBetweenWords) return String.raw`[\s\-]*`;
    const mayBreak = UNSPACED.test(character) && UNSPACED.test(after);
    return character.replace(/[\\^$.*+?()[\]{}|/]/, '\\$&') + (mayBreak ? String.raw`\s*` : '');
  });
  // The look back comes after the first letter, so that the engine can skip ahead to that letter.
  if (!isInside && STARTS_WORD.test(bare)) parts[0] += `(?<!${SPACED}.)`;
  return parts.join('') + SAME_SYLLABLE;
}

/** How a document answers a query: with its words side by side as typed, or with all of them somewhere. */
export type Match = 'phrase' | 'words';

/** What a reader typed to search for: words in any order, and phrases in quotation marks. */
export class Query {
  readonly #terms: readonly RegExp[];
  readonly #phrase: RegExp;

  constructor(typed: string) {
    const terms = Array.from(foldText(typed).matchAll(/"([^"]*)"?|[^\s"]+/g), ([word, quoted = word]) =>
      quoted.trim(),
    ).filter(Boolean);
    this.#terms = terms.map((term) => new RegExp(patternOf(term), 'u'));
    this.#phrase = new RegExp(patternOf(terms.join(' ')), 'u');
  }

  /** `heading` is the text's title and id. With `needsText`, a match in those alone does not count. */
  match(text: string, heading: string, needsText = false): Match | undefined {
    const [body, head] = [foldText(text), foldText(heading)];
    const terms = this.#terms;
    if (terms.length === 0 || !terms.every((term) => term.test(body) || term.test(head))) return undefined;
    if (needsText && !terms.some((term) => term.test(body))) return undefined;
    return this.#phrase.test(body) || this.#phrase.test(head) ? 'phrase' : 'words';
  }

  /** The first `count` places to highlight: those of the whole phrase if the text has it, or else of its words. */
  spans(text: string, count = Infinity): Span[] {
    if (this.#terms.length === 0) return [];
    const folded = foldText(text);
    const patterns = this.#phrase.test(folded) ? [this.#phrase] : this.#terms;
    const any = new RegExp(patterns.map(({ source }) => source).join('|'), 'gu');
    const found: Span[] = [];
    for (const { index, 0: match } of folded.matchAll(any))
      if (found.push([index, index + match.length]) >= count) break;
    return unfold(text, found);
  }

  /** Where the first match in a text starts; 0 without one. */
  firstAt(text: string): number {
    return this.spans(text, 1).at(0)?.[0] ?? 0;
  }
}
