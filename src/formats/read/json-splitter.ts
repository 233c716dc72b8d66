// JSON.parse does the parsing. This only finds where values end, since it needs a whole text and rounds long ids.
import { messageOf } from '../../core/errors.ts';
import { at, badInput, quoted } from './context.ts';
import { checkLimit, INPUT_LIMITS } from './limits.ts';

export interface JsonValue {
  readonly value: unknown;
  readonly line: number;
}

const [QUOTE, BACKSLASH, NEWLINE, SPACE, COMMA, ZERO, NINE, CAPITAL_N] = [34, 92, 10, 32, 44, 48, 57, 78];
const [OPEN_LIST, CLOSE_LIST, OPEN_RECORD, CLOSE_RECORD] = [91, 93, 123, 125];
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*|NaN/g;
const PLAIN = /[^"\\\n]*/y;
const SHORT_STRING = 16;
/** A number holds every integer of up to 15 digits. */
const SAFE_DIGITS = 15;

/** Keeps the digits of a long id, and takes the NaN that Python writes for a missing value as null. */
function repairToken(token: string): string {
  if (token === 'NaN') return 'null';
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}

/** Cuts JSON Lines, or one JSON list, into its values, so that neither is held whole and a fault has a line. */
export class JsonSplitter {
  /** Whether the values are the items of one list. */
  list: 'none' | 'open' | 'closed' = 'none';
  /** The characters so far of the value being read. */
  pending = 0;
  readonly #name: string;
  readonly #keeps: boolean;
  #line = 1;
  #started = false;
  /** Where the value being read began; 0 between values. */
  #valueLine = 0;
  #earlier = '';
  #depth = 0;
  #inString = false;
  #escaped = false;
  #digits = 0;
  #needsRepair = false;

  /** Unless it `keeps`, it only checks the limits, and its values are empty. */
  constructor(name: string, keeps = true) {
    this.#name = name;
    this.#keeps = keeps;
  }

  push(text: string): JsonValue[] {
    const values: JsonValue[] = [];
    let start = 0;
    for (let i = 0; i < text.length; i++) {
      if (this.#inString) {
        i = this.#skipString(text, i);
        if (this.#inString || this.#depth > 0) continue;
      } else {
        const code = text.charCodeAt(i);
        if (code === NEWLINE) this.#line++;
        if (!this.#valueLine) {
          if (!this.#begins(code, text, i)) continue;
          start = i;
        }
        if (!this.#ends(code)) continue;
        // The character that ends a bare word, such as null, is no part of it.
        if (this.#depth < 0) {
          values.push(this.#parse(text.slice(start, i)));
          if (code !== NEWLINE) i--;
          continue;
        }
      }
      values.push(this.#parse(text.slice(start, i + 1)));
    }
    if (!this.#valueLine) return values;
    checkLimit('textLength', (this.pending += text.length - start), at(this.#name, this.#valueLine));
    if (this.#keeps) this.#earlier += text.slice(start);
    return values;
  }

  end(): JsonValue[] {
    const open = this.#depth > 0 || this.#inString;
    if (!open && this.list !== 'open') return this.#valueLine ? [this.#parse('')] : [];
    throw badInput(
      at(this.#name, this.#valueLine || this.#line),
      'the JSON here is never closed. Check that the file is whole.',
    );
  }

  /** The position of the closing quote, or the end of the text. */
  #skipString(text: string, from: number): number {
    for (let i = this.#escaped ? from + 1 : from; ; i++) {
      // A regular expression is slower to start, but then several times as fast.
      if (i - from > SHORT_STRING && i < text.length) {
        PLAIN.lastIndex = i;
        PLAIN.test(text);
        i = from = PLAIN.lastIndex;
      }
      if (i >= text.length) {
        this.#escaped = i > text.length;
        return text.length;
      }
      const code = text.charCodeAt(i);
      if (code === BACKSLASH) i++;
      else if (code === QUOTE) {
        this.#inString = this.#escaped = false;
        return i;
      } else if (code === NEWLINE) {
        throw badInput(
          at(this.#name, this.#line),
          'a JSON string is not closed on its line. Close it, and write line breaks as \\n.',
        );
      }
    }
  }

  /** Whether this character, met between values, starts one. */
  #begins(code: number, text: string, position: number): boolean {
    if (code <= SPACE || code === COMMA) return false;
    const first = !this.#started;
    this.#started = true;
    if (code === OPEN_LIST && first) this.list = 'open';
    else if (code === CLOSE_LIST && this.list === 'open') this.list = 'closed';
    else if (this.list === 'closed') {
      const found = quoted(text.slice(position, position + 20));
      throw badInput(
        at(this.#name, this.#line),
        `${found} follows the end of the list. Give one list, or one record a line.`,
      );
    } else this.#valueLine = this.#line;
    return this.#valueLine > 0;
  }

  /** Whether this character, met in a value but outside its strings, ends it. */
  #ends(code: number): boolean {
    this.#digits = code >= ZERO && code <= NINE ? this.#digits + 1 : 0;
    if (this.#digits > SAFE_DIGITS || code === CAPITAL_N) this.#needsRepair = true;
    if (code === QUOTE) this.#inString = true;
    else if (code === OPEN_LIST || code === OPEN_RECORD) {
      if (++this.#depth > INPUT_LIMITS.nesting)
        checkLimit('nesting', this.#depth, at(this.#name, this.#line));
    } else if (code === CLOSE_LIST || code === CLOSE_RECORD) return --this.#depth <= 0;
    else if (this.#depth === 0 && (code === COMMA || code === NEWLINE)) return --this.#depth < 0;
    return false;
  }

  #parse(rest: string): JsonValue {
    const [text, line, needsRepair] = [this.#earlier + rest, this.#valueLine, this.#needsRepair];
    this.#earlier = '';
    this.#valueLine = this.#depth = this.pending = 0;
    this.#needsRepair = false;
    if (!this.#keeps) return { line, value: null };
    try {
      return { line, value: JSON.parse(needsRepair ? text.replace(STRING_OR_NUMBER, repairToken) : text) };
    } catch (error) {
      const problem = `the value that starts here is not JSON (${messageOf(error).replace(/\s+/g, ' ')}). Fix it or delete it.`;
      throw badInput(at(this.#name, line), problem, error);
    }
  }
}
