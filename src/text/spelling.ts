import type { DropReason } from '../corpus/corpus.ts';
import { splitParticle } from './languages/korean.ts';

/** Longer tokens are encoded data, not words. */
export const MAX_WORD_LENGTH = 64;

/** Most words need none of the rules. */
const PLAIN = /^[a-z\u4e00-\u9fff]*$/;
/** Invisible characters, Arabic's stretching stroke, and the optional vowel points of Arabic and Hebrew. */
const UNWRITTEN =
  /[\u00ad\u2060\u0640]|\p{Variation_Selector}|[\u064b-\u0652\u0670\u0591-\u05c7]|[\u200c\u200d]+$/gu;
/** French, Italian and Catalan l'homme and dell'arte; English nation's and we've; Turkish Ankara'da. */
const CLITICS =
  /^(?:[cdjlmnst]|\p{L}*qu|un|(?:a|da|de|ne|su|que)ll|quest|tutt)'(?=[aeiouhyà-üœ])|'(?:s|re|ve|ll|d|m)$|(?<=\p{L}{3})'(?:n?[dt][ae]n?|n?[ıiuü]n|[ny]?[aeıiuü])$/gu;

/** Lower case and composed, without changing what the text says. */
export function normalise(text: string): string {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(UNWRITTEN, '')
      .replace(/[’ʼ]/g, "'")
      // Lowering the Turkish İ leaves a second dot, and NFKC splits a Thai and a Lao vowel.
      .replaceAll('i\u0307', 'i')
      .replaceAll('\u0e4d\u0e32', '\u0e33')
      .replaceAll('\u0ecd\u0eb2', '\u0eb3')
  );
}

/** A token as the vocabulary would show it. */
export function spell(token: string): string {
  const lower = token.toLowerCase();
  return PLAIN.test(lower) ? lower : splitParticle(normalise(token).replace(CLITICS, ''));
}

/**
 * One key for the spellings of a word. It is never shown, so it may lose more than lower case does:
 * straße and STRASSE, ılık and ILIK, οδός and ΟΔΟΣ, ещё and еще each share a key.
 */
export function fold(spelling: string): string {
  if (PLAIN.test(spelling)) return spelling;
  let key = spelling
    .toUpperCase()
    .toLowerCase()
    .normalize('NFD')
    .replace(/(?<=[α-ω]\p{M}?)\u0301|(?<=е)\u0308|\u200c|\u200d/gu, '')
    .normalize('NFC')
    .replace(/[يى]/g, 'ی')
    .replaceAll('ك', 'ک');
  for (let last = ''; key !== last; key = splitParticle(key)) last = key;
  return key;
}

/** No letters; an ordinal, a time or a measure (1st, 9am, 1990s); a code; Chinese numerals. 5g and mp3 are words. */
const NUMBER =
  /^\P{L}*$|^\p{N}+(?:st|nd|rd|th|[ap]m|[kcm]?m|kg|er?|[soahx])$|^\p{N}{2}|(?:\p{N}\P{N}*){4}|^\p{N}+\p{sc=Hangul}|^第?[〇零一二两兩三四五六七八九十百千万萬亿億]+$/u;
/** One character can be a word. */
const SYLLABIC = /[\p{sc=Han}\p{sc=Hangul}]/u;
/** Dictionary segmentation leaves Japanese endings and particles as short runs of hiragana. */
const FRAGMENT = /^[\p{sc=Hiragana}ー]{1,2}$/u;

export function nonWordReason(spelling: string, minLength: number): DropReason | undefined {
  if (spelling.length > MAX_WORD_LENGTH) return 'length';
  if (/^[a-z]*$/.test(spelling)) return spelling.length < minLength ? 'length' : undefined;
  if (NUMBER.test(spelling)) return 'number';
  if (SYLLABIC.test(spelling)) return undefined;
  return FRAGMENT.test(spelling) || Array.from(spelling).length < minLength ? 'length' : undefined;
}
