/** What a character is to the scanner. The kinds from LETTER up are parts of words. */
export const SPACE = 1;
const SYMBOL = 2;
/** Chinese and Japanese. */
export const IDEOGRAPH = 3;
/** Thai, Lao, Khmer and Burmese. */
export const SOUTHEAST_ASIAN = 4;
/** It may begin an emoji. */
export const PICTURE = 5;
/** A letter or digit of a script that has spaces. */
export const LETTER = 6;
/** An accent, a vowel sign or an invisible joiner, which belongs to the character before it. */
export const MARK = 7;

const CJK = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰ`;
export const UNSPACED = String.raw`${CJK}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;

const PATTERNS: readonly (readonly [number, RegExp])[] = [
  [SPACE, /[\s\u0085\u200b]/],
  [MARK, /\p{M}|[\u00ad\u2060\uff9e\uff9f]|\u200c|\u200d/u],
  // The modifier apostrophe is typed for an ordinary one; the rest mark repetition, abbreviation or a footnote.
  [SYMBOL, /[ʼๆฯໆៗ¹²³⁰⁴-⁹]/],
  // Korean letters outside a syllable, as in ㅋㅋ and ㅠㅠ, are laughter and tears.
  [SYMBOL, /[ㄱ-ㆎ]/],
  [PICTURE, /[\p{ExtPict}\p{RI}]/u],
  [IDEOGRAPH, /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰ]/u],
  [SOUTHEAST_ASIAN, /(?=\p{L})[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u],
  [LETTER, /[\p{L}\p{N}]/u],
];

function classify(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  return PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? SYMBOL;
}

export class Characters {
  /** 65,536: the kind of each UTF-16 unit met so far. Others, and surrogates, are 0. */
  readonly kinds = new Uint8Array(0x10000);
  readonly #astral = new Map<number, number>();

  /** Both halves of a surrogate pair have the pair's kind. Past the end of the text is SPACE. */
  kindAt(text: string, position: number): number {
    if (position >= text.length) return SPACE;
    const unit = text.charCodeAt(position);
    if (unit < 0xd800 || unit > 0xdfff) return (this.kinds[unit] ||= classify(unit));
    const codePoint = text.codePointAt(unit < 0xdc00 ? position : position - 1) ?? 0;
    if (codePoint <= 0xffff) return SYMBOL;
    if (!this.#astral.has(codePoint)) this.#astral.set(codePoint, classify(codePoint));
    return this.#astral.get(codePoint) ?? SYMBOL;
  }
}
