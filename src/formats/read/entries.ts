import { option, say } from '../../core/messages.ts';
import type { SparseCounts } from '../../corpus/counts.ts';
import { MAX_COUNT } from '../../corpus/validate.ts';
import { at, badInput, quoted } from './context.ts';
import { checkLimit, INPUT_LIMITS } from './limits.ts';

const [SPACE, ZERO] = [32, 48];
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
export const COLON = 58;
const BATCH_ENTRIES = 500_000;

/** Reads the numbers of a line from left to right, without cutting it into strings. */
export class NumberScanner {
  readonly #name: string;
  readonly #shape: string;
  #text = '';
  #line = 0;
  #position = 0;

  /** `shape` says what a line should be. */
  constructor(name: string, shape: string) {
    this.#name = name;
    this.#shape = shape;
  }

  get place(): string {
    return at(this.#name, this.#line);
  }

  start(text: string, line: number): void {
    this.#text = text;
    this.#line = line;
    this.#position = 0;
  }

  /** Whether anything but space is left. */
  more(): boolean {
    const text = this.#text;
    while (this.#position < text.length && text.charCodeAt(this.#position) <= SPACE) this.#position++;
    return this.#position < text.length;
  }

  /** The next number, which `ending` must follow; by default, space or the end of the line. */
  number(ending = SPACE): number {
    this.more();
    const [text, start] = [this.#text, this.#position];
    let value = 0;
    let end = start;
    let code = SPACE;
    for (; end < text.length; end++) {
      code = text.charCodeAt(end);
      if (code <= SPACE || code === COLON) break;
      value = code >= ZERO && code <= ZERO + 9 ? value * 10 + code - ZERO : Number.NaN;
    }
    if (Number.isNaN(value) && DECIMAL.test(text.slice(start, end))) value = Number(text.slice(start, end));
    if (end === start || Number.isNaN(value) || (code === COLON) !== (ending === COLON))
      throw this.unexpected();
    this.#position = end + 1;
    return value;
  }

  /** The next number as a position from 0, where the file counts from `base` and allows `size` of the things. */
  index(things: 'words' | 'documents', base: number, size: number, ending = SPACE): number {
    const index = this.number(ending) - base;
    if (Number.isInteger(index) && index >= 0 && index < size) {
      if (index >= INPUT_LIMITS[things]) checkLimit(things, index + 1, this.place);
      return index;
    }
    const range = size === Infinity ? `from ${base}` : `from ${base} to ${size - 1 + base}`;
    const remedy =
      things === 'words'
        ? say`Check that the counts and the vocabulary belong together. To use another vocabulary, give ${option('vocabulary')}.`
        : 'Fix this line or the header.';
    throw badInput(
      this.place,
      say`the ${things} are numbered ${range}, but here is ${index + base}. ${remedy}`,
    );
  }

  count(): number {
    const count = this.number();
    if (count >= 0 && count <= MAX_COUNT) return count;
    throw badInput(
      this.place,
      `a count must be from 0 to ${MAX_COUNT}, but here is ${count}. Fix this line.`,
    );
  }

  unexpected(): Error {
    const found = this.more() ? quoted(this.#text.slice(this.#position).trim()) : 'the end of the line';
    return badInput(
      this.place,
      say`expected ${this.#shape}, but found ${found}. Fix this line. If the file is of another kind, set ${option('format')}.`,
    );
  }
}

function grown<Values extends Uint32Array | Float32Array>(values: Values, larger: Values): Values {
  larger.set(values);
  return larger;
}

/** Gathers (document, word, count) in any order, when their number is not known or not to be trusted. */
export class Entries {
  /** The documents so far; the readers raise it. */
  documents = 0;
  /** One more than the largest word id, or the size that a header states. */
  words = 0;
  size = 0;
  #documents = new Uint32Array(1024);
  #words = new Uint32Array(1024);
  #counts = new Float32Array(1024);

  add(document: number, word: number, count: number): void {
    if (this.size === this.#words.length) {
      this.#documents = grown(this.#documents, new Uint32Array(2 * this.size));
      this.#words = grown(this.#words, new Uint32Array(2 * this.size));
      this.#counts = grown(this.#counts, new Float32Array(2 * this.size));
    }
    if (word >= this.words) this.words = word + 1;
    this.#documents[this.size] = document;
    this.#words[this.size] = word;
    this.#counts[this.size++] = count;
  }

  /** Whether a batch of at most `documents` is complete. One of long documents ends sooner, unless it is to hold all. */
  isFull(documents: number): boolean {
    return this.documents >= documents || (documents < Infinity && this.size >= BATCH_ENTRIES);
  }

  /** Sorted by document, by counting. A row's words stay in the file's order. */
  rows(): SparseCounts {
    const offsets = new Uint32Array(this.documents + 1);
    for (let i = 0; i < this.size; i++) offsets[this.#documents[i] + 1]++;
    for (let d = 0; d < this.documents; d++) offsets[d + 1] += offsets[d];
    const next = offsets.slice();
    const [words, counts] = [new Uint32Array(this.size), new Float32Array(this.size)];
    for (let i = 0; i < this.size; i++) {
      const target = next[this.#documents[i]]++;
      words[target] = this.#words[i];
      counts[target] = this.#counts[i];
    }
    return { offsets, words, counts };
  }
}
