import type { DropReason } from '../corpus/corpus.ts';

/** Longer tokens are encoded data, not words. */
export const MAX_WORD_LENGTH = 64;

/** Most words need none of the rules. */
const PLAIN = /^[a-zа-яא-ת가-힣\u4e00-\u9fff]*$/;
/** Nor do these, whose letters are composed, need more than lower case to be spelt. */
const COMPOSED = /^[a-zß-öø-ÿăđıšžčćłęąğşșțơưạ-ỹ\u0621-\u063f\u0641-\u064a\u0e01-\u0e4c]*$/;
/** Invisible characters, skin tones, Arabic's stretching stroke, and the optional vowel points of Arabic and Hebrew. */
const UNWRITTEN =
  /[\u00ad\u2060\u0640]|\p{Variation_Selector}|(?<=.)\p{EMod}|[\u064b-\u0652\u0670\u0591-\u05c7]|[\u200c\u200d]+$/gu;
/** French, Italian and Catalan l'homme and dell'arte; English nation's and we've; Turkish Ankara'da. */
const CLITICS =
  /^(?:[cdjlmnst]|\p{L}*qu|un|(?:a|da|de|ne|su|que|co)ll|quest|tutt|anch|senz|nessun|qualcos|com|dov|cos)'(?=[aeiouhyà-üœ])|'(?:s|re|ve|ll|d|m)$|(?<=[\p{L}\d]{2})'(?:(?:l[ae]r|s?[ıiuü](?=n))?(?:n?[dt][ae](?:n|ki)?|n?[ıiuü]n|[ny]?[aeıiuü]|y?l[aeıiuü]|[dt][ıiuü]r)|l[ae]r)$/gu;
/** Invisible joiners, Greek stress marks, which capitals lack, and the dots of ё, which most writers leave out. */
const OPTIONAL_MARKS = /(?<=[α-ω]\p{M}?)\u0301|(?<=е)\u0308|\u200c|\u200d/gu;
/** Vietnamese puts the tone of a final oa, oe or uy on either vowel. */
const TONE_ON_FIRST =
  /(?<=o)([\u0300\u0301\u0303\u0309\u0323])([ae])(?![\p{L}\p{M}])|(?<=u)([\u0300\u0301\u0303\u0309\u0323])(y)(?![\p{L}\p{M}])/gu;
const MAY_MOVE_TONE = /[òóõỏọ][ae]|[ùúũủụ]y/;
/** Composed Latin and Thai, without any letter that folding changes. */
const NOTHING_TO_FOLD = /^[ -~à-ÿăąćčđęğĩıłơšũưžșțạ-ỹ\u0e01-\u0e4c]*$/;
/** Letters that are typed for one another: Arabic and Persian yeh and kaf, and Romanian's cedillas for commas. */
const SAME_LETTERS: Readonly<Record<string, string>> = { ي: 'ی', ك: 'ک', ş: 'ș', ţ: 'ț', ς: 'σ' };
/** With ss these are other words. */
const NEEDS_SHARP_S = /^(?:maße|buße)n?$/;
/** A hyphen that spelling may leave out. Those of re-sign, co-op, T-ray and 1-2 make a difference. */
const OPTIONAL_HYPHEN = /(?<!^[^e]|^re(?=-[^e])|^co(?=-ops?$)|\d(?=-\d))-/g;

/** Lower case and composed, without changing what the text says. */
export function normalise(text: string): string {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(UNWRITTEN, '')
      .replace(/[’ʼ׳]/g, "'")
      .replace(/[‐‑]/g, '-')
      .replaceAll('״', '"')
      // Lowering the Turkish İ leaves a second dot, and NFKC splits a Thai and a Lao vowel.
      .replaceAll('i\u0307', 'i')
      .replaceAll('\u0e4d\u0e32', '\u0e33')
      .replaceAll('\u0ecd\u0eb2', '\u0eb3')
  );
}

/** A token as the vocabulary would show it. */
export function spell(token: string): string {
  const lower = token.toLowerCase();
  return PLAIN.test(lower) || COMPOSED.test(lower) ? lower : normalise(token).replace(CLITICS, '');
}

/** co-operation as cooperation. */
export function closeUp(spelling: string): string {
  return spelling.includes('-') ? spelling.replace(OPTIONAL_HYPHEN, '') : spelling;
}

/**
 * One key for the spellings of a word. It is never shown, so it may lose more than lower case does:
 * straße and STRASSE, οδός and ΟΔΟΣ, ещё and еще, e-mail and email each share a key.
 */
export function fold(spelling: string): string {
  if (PLAIN.test(spelling)) return spelling;
  const lower = closeUp(spelling.toLowerCase());
  if ((NOTHING_TO_FOLD.test(lower) && !MAY_MOVE_TONE.test(lower)) || NEEDS_SHARP_S.test(lower)) return lower;
  return lower
    .replaceAll('ß', 'ss')
    .normalize('NFD')
    .replace(OPTIONAL_MARKS, '')
    .replace(TONE_ON_FIRST, '$2$1$4$3')
    .normalize('NFC')
    .replace(/ى(?!$)/g, 'ی')
    .replace(/[يكşţς]/g, (letter) => SAME_LETTERS[letter]);
}

/** A picture with its skin tone and whatever is joined to it, or a flag. Signs such as © count only when asked to be pictures. */
export const EMOJI =
  /(?:\p{Emoji_Presentation}(?<!\p{RI})|[☀-➿](?<=\p{ExtPict})|\p{ExtPict}\ufe0f|\p{RI}{2})(?:\p{EMod}|\ufe0f|\u200d\p{ExtPict}|[\u{e0020}-\u{e007f}]){0,16}/uy;

/** No letters; an ordinal, a time or a measure (1st, 9am, 1990s); a code; Chinese numerals. 5g and mp3 are words. */
const NUMBER =
  /^\P{L}*$|^\p{N}+(?:st|nd|rd|th|[ap]m|[kcm]?m|kg|er?|[soahx])$|^\p{N}{2}|(?:\p{N}\P{N}*){4}|^\p{N}+\p{sc=Hangul}|^第?[〇零一二两兩三四五六七八九十百千万萬亿億]+$/u;
/** Most Chinese and Korean words, which need no further test: those that do not begin with a numeral. */
const PLAIN_SYLLABLES = /^(?![第一二两兩三四五六七八九十百千万萬亿億零])[가-힣\u4e00-\u9fff]+$/;
/** One character can be a word. */
const SYLLABIC = /[\p{sc=Han}\p{sc=Hangul}]/u;
/** Dictionary segmentation leaves Japanese endings and particles as short runs of hiragana. */
const FRAGMENT = /^[\p{sc=Hiragana}ー]{1,2}$/u;

export function nonWordReason(spelling: string, minLength: number): DropReason | undefined {
  if (spelling.length > MAX_WORD_LENGTH) return 'length';
  if (/^[a-z]*$/.test(spelling)) return spelling.length < minLength ? 'length' : undefined;
  if (PLAIN_SYLLABLES.test(spelling)) return undefined;
  if (/^[\p{ExtPict}\p{RI}\p{EMod}]/u.test(spelling)) return 'emoji';
  if (NUMBER.test(spelling)) return 'number';
  if (SYLLABIC.test(spelling)) return undefined;
  return FRAGMENT.test(spelling) || Array.from(spelling).length < minLength ? 'length' : undefined;
}
