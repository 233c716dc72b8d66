import { Characters, IDEOGRAPH, LETTER, MARK, PICTURE, SOUTHEAST_ASIAN, UNSPACED } from './characters.ts';
import { ADDRESS, checkUnit, hashUnit, type Lexicon, MARKUP } from './lexicon.ts';
import type { Segmenter, UnspacedLanguage } from './segmenter.ts';
import { EMOJI } from './spelling.ts';

/** Takes each token of a text, in order. */
export interface TokenSink {
  /** `spaced` promises that just one space separates it from the last token. */
  add(token: number, start: number, end: number, spaced?: boolean): void;
}

/** The units scanned between chances to pause. */
const CHUNK = 8192;
/** Intl.Segmenter takes quadratic time on Node 20, so longer runs are given to it in parts. */
const MAX_RUN = 256;

// The patterns are tried at a token's start. Whatever can fail is bounded, so that scanning stays linear.
const NAME = String.raw`\p{sc=Latin}\p{M}\d_\-`;
const URL_REST = String.raw`[^\s<>"“”，。；！？、）${UNSPACED}]{0,8000}(?<![.,;:!?'’»)\]])`;
const DOMAINS = 'com|org|net|edu|gov|mil|info|io|co|ly|uk|cn|jp|ru|fr|br|au|ca|eu';
const ADDRESS_PATTERN = new RegExp(
  String.raw`(?:[a-z]{2,10}://|www\.|mailto:)${URL_REST}` +
    String.raw`|[${NAME}.+]{1,64}@[${NAME}]{1,63}(?:\.[${NAME}]{1,63}){1,8}` +
    String.raw`|(?:[${NAME}]{1,63}\.){1,5}(?:${DOMAINS})(?![${NAME}'’])(?:/${URL_REST})?`,
  'iuy',
);
const HANDLE = /\w{1,64}(?![\p{sc=Latin}\p{M}])/uy;
const TAG_OR_ENTITY =
  /(?<=&)(?:amp|nbsp|quot|apos|[lg]t|[mn]dash|[lr][sd]quo|hellip);|(?<=<\/?)(?:br|p|div|span|li|[uo]l|t[dr]|em|strong|a|font|img)(?: ?\/?>| [a-z]+=[^<>]{1,500}>)/iy;
/** The entity in R&amp;D is no token, but the gap between two. */
const ESCAPED_AMPERSAND = /(?<=\b[a-z]{1,3}&)amp;(?=[a-z]{1,3}\b)/iy;
/** U.S., C++ and C#. */
const WORD_WITH_SYMBOLS = /[a-z](?:(?:\.[a-z]){1,5}(?![\p{L}\p{M}\d])|(?:\+\+|#)(?![a-z]))/iuy;
const KANA = /[ぁ-ゖァ-ヺｦ-ﾝ]/g;
const HAN = /\p{sc=Han}/gu;

function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

function isApostrophe(unit: number): boolean {
  return unit === 0x27 || unit === 0x2019 || unit === 0x2bc || unit === 0x5f3;
}

/** , . ; ? ! */
function isStop(unit: number): boolean {
  return unit === 0x2c || unit === 0x2e || unit === 0x3b || unit === 0x3f || unit === 0x21;
}

/** Chinese borrows the odd の; Japanese prose is over a third kana. */
function isJapanese(sample: string): boolean {
  const kana = sample.match(KANA)?.length;
  return kana !== undefined && 6 * kana > (sample.match(HAN)?.length ?? 0);
}

/** Cuts texts into tokens. */
export class Scanner {
  readonly #characters = new Characters();
  readonly #encoder = new TextEncoder();
  #units = new Uint16Array(0);
  #bytes = new Uint8Array(0);
  readonly #lexicon: Lexicon;
  readonly #segmenter: Segmenter;
  readonly #kanji: boolean;
  readonly #sink: TokenSink;
  /** The language of the present chunk's ideographs, once it has met any. */
  #ideographs: UnspacedLanguage | undefined;
  /** Set when `scan` stopped early because this language's segmenter is not loaded. */
  wanted: UnspacedLanguage | undefined;

  constructor(lexicon: Lexicon, segmenter: Segmenter, kanji: boolean, sink: TokenSink) {
    this.#lexicon = lexicon;
    this.#segmenter = segmenter;
    this.#kanji = kanji;
    this.#sink = sink;
  }

  /** Scans one chunk, and returns where to go on. */
  scan(text: string, from: number): number {
    // Chunks end at fixed places, so that stopping for a segmenter changes nothing.
    const limit = Math.min(from - (from % CHUNK) + CHUNK, text.length);
    const size = this.#copy(text, from, limit);
    if (!this.wanted) this.#ideographs = undefined;
    this.wanted = undefined;
    let i = from;
    while (i < limit && !this.wanted) {
      i = from + this.#plainWords(text, from, i - from, size);
      if (i >= limit) break;
      const kind = this.#characters.kindAt(text, i);
      if (kind === LETTER) i = this.#word(text, i);
      else if (kind === IDEOGRAPH || kind === SOUTHEAST_ASIAN) i = this.#run(text, i, kind);
      else if (kind === PICTURE) i = this.#emoji(text, i);
      else i++;
    }
    return i;
  }

  /** Puts the chunk in `units`, followed by a zero. A typed array is read faster than V8's many kinds of string. */
  #copy(text: string, from: number, limit: number): number {
    const size = limit - from;
    if (size >= this.#units.length)
      [this.#units, this.#bytes] = [new Uint16Array(size + 2), new Uint8Array(size + 2)];
    const units = this.#units;
    const bytes = this.#bytes;
    const { read, written } = this.#encoder.encodeInto(text.slice(from, limit), bytes);
    if (read !== size || written !== size)
      for (let i = 0; i < size; i++) units[i] = text.charCodeAt(from + i);
    else if (size < 400) for (let i = 0; i < size; i++) units[i] = bytes[i];
    else units.set(bytes.subarray(0, size));
    units[size] = 0;
    return size;
  }

  /** The fast path: takes words that follow a space and end at one or at a clause's end, and stops at any other. */
  #plainWords(text: string, from: number, first: number, size: number): number {
    const units = this.#units;
    const { kinds } = this.#characters;
    const lexicon = this.#lexicon;
    const sink = this.#sink;
    if (first > 0 ? units[first - 1] !== 0x20 : from > 0) return first;
    const isLast = from + size === text.length;
    let start = first;
    let spaced = false;
    while (start < size && kinds[units[start]] === LETTER) {
      let hash = 0;
      let check = 0;
      let end = start;
      let unit = units[end];
      do {
        hash = hashUnit(hash, unit);
        check = checkUnit(check, unit);
        unit = units[++end];
      } while (kinds[unit] >= LETTER);
      if (unit !== 0x20 && !(isStop(unit) && units[end + 1] <= 0x20 && (end + 1 < size || isLast))) break;
      sink.add(
        lexicon.formOfHashed(text, from + start, from + end, hash, check),
        from + start,
        from + end,
        spaced,
      );
      spaced = unit === 0x20;
      start = spaced ? end + 1 : end + 2;
    }
    return start;
  }

  #word(text: string, start: number): number {
    const characters = this.#characters;
    let end = start + 1;
    while (
      characters.kindAt(text, end) >= LETTER ||
      (isApostrophe(text.charCodeAt(end)) && characters.kindAt(text, end + 1) === LETTER)
    ) {
      end++;
    }
    const special = this.#special(text, start, end);
    if (special) return special;
    this.#sink.add(this.#lexicon.formOf(text, start, end), start, end);
    return end;
  }

  #emoji(text: string, start: number): number {
    const end = matchEnd(EMOJI, text, start);
    if (end <= start) return start + 1;
    this.#sink.add(this.#lexicon.formOf(text, start, end), start, end);
    return end;
  }

  /** Takes a token that goes on through symbols, and returns its end; or 0 if the word is an ordinary one. */
  #special(text: string, start: number, wordEnd: number): number {
    const before = text.charAt(start - 1);
    if (before === '&' && matchEnd(ESCAPED_AMPERSAND, text, start)) return wordEnd;
    let form = ADDRESS;
    let end = before === '@' ? matchEnd(HANDLE, text, start) : 0;
    if (!end && (before === '&' || before === '<' || before === '/')) {
      form = MARKUP;
      end = matchEnd(TAG_OR_ENTITY, text, start);
    }
    if (!end && wordEnd < text.length && '.:@_-+#'.includes(text[wordEnd])) {
      form = ADDRESS;
      if (text.charCodeAt(wordEnd + 1) > 0x20) end = matchEnd(ADDRESS_PATTERN, text, start);
      if (!end && wordEnd === start + 1) {
        end = matchEnd(WORD_WITH_SYMBOLS, text, start);
        if (end) form = this.#lexicon.formOf(text, start, end);
      }
    }
    if (end) this.#sink.add(form, start, end);
    return end;
  }

  #run(text: string, start: number, kind: number): number {
    const language =
      kind === IDEOGRAPH
        ? (this.#ideographs ??= this.#kanji || isJapanese(text.slice(start, start + 400)) ? 'ja' : 'zh')
        : 'th';
    if (!this.#segmenter.has(language)) {
      this.wanted = language;
      return start;
    }
    const characters = this.#characters;
    const { kinds } = characters;
    let end = start + 1;
    for (; end - start < MAX_RUN && end < text.length; end++) {
      const next = kinds[text.charCodeAt(end)] || characters.kindAt(text, end);
      if (next !== kind && next !== MARK) break;
    }
    const ends = this.#segmenter.wordEnds(text.slice(start, end), language);
    // The last words of a part may be cut short, so the next part begins with them.
    const count = end - start === MAX_RUN && ends.length > 4 ? ends.length - 2 : ends.length;
    let position = start;
    for (let i = 0; i < count; i++) {
      const wordEnd = start + ends[i];
      if (wordEnd <= position) continue;
      this.#sink.add(this.#lexicon.formOf(text, position, wordEnd), position, wordEnd);
      position = wordEnd;
    }
    return position > start ? position : end;
  }
}
