import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import type { SparseCounts } from '../../corpus/counts.ts';
import { MAX_COUNT } from '../../corpus/validate.ts';
import type { Source } from './bytes.ts';
import { at, badInput, type Context, LineTally, quoted } from './context.ts';
import { checkLimit, INPUT_LIMITS } from './limits.ts';
import { linesOf } from './text.ts';

const [SPACE, ZERO] = [32, 48];
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const COLON = 58;
const BATCH_ENTRIES = 500_000;

/** Reads the numbers of a line from left to right, without cutting it into strings. */
class NumberScanner {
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

/** The documents of LDA-C files over `words` words, `batchSize` at a time. */
export async function* ldacBatches(
  sources: readonly Source[],
  words: number,
  batchSize: number,
  context: Context,
): AsyncGenerator<Entries> {
  let batch = new Entries();
  for (const source of sources) {
    const scanner = new NumberScanner(source.name, 'LDA-C, such as "2 0:3 17:1"');
    const blank = new LineTally();
    for await (const { lines, first } of linesOf(source, context)) {
      for (let i = 0; i < lines.length; i++) {
        scanner.start(lines[i], first + i);
        if (!scanner.more()) {
          blank.add(first + i);
          continue;
        }
        addDocument(scanner, words, batch);
        if (!batch.isFull(batchSize)) continue;
        yield batch;
        batch = new Entries();
      }
    }
    blank.report(context, source.name, 'skipped', 'blank line', ' (an empty document is "0")');
  }
  if (batch.documents > 0) yield batch;
}

function addDocument(scanner: NumberScanner, words: number, batch: Entries): void {
  const stated = scanner.number();
  let found = 0;
  for (; scanner.more(); found++)
    batch.add(batch.documents, scanner.index('words', 0, words, COLON), scanner.count());
  if (found !== stated) {
    throw badInput(
      scanner.place,
      `it announces ${counted(stated, 'word')} but holds ${found}. Fix this line, and check that the file is whole.`,
    );
  }
  if (++batch.documents > INPUT_LIMITS.documents) checkLimit('documents', batch.documents, scanner.place);
}

const BANNER = /^%%MatrixMarket\s+matrix\s+coordinate\s+(real|double|integer|pattern)\s+general\s*$/i;

/** A file's entries go back to a document whose batch has ended. */
export class UnsortedEntries extends Error {}

/**
 * The documents of UCI or Matrix Market files, `batchSize` at a time. Both are three sizes (rows, columns, entries)
 * and then `row column count`, from 1. `words` is the vocabulary's size, or Infinity without one.
 */
export async function* coordinateBatches(
  sources: readonly Source[],
  words: number,
  batchSize: number,
  context: Context,
): AsyncGenerator<Entries> {
  let batch = new Entries();
  for (const source of sources) batch = yield* readCoordinates(source, words, batch, batchSize, context);
  if (batch.documents > 0) yield batch;
}

/** Adds one file to `batch`, and returns the last batch, which is not yet full. */
async function* readCoordinates(
  source: Source,
  words: number,
  batch: Entries,
  batchSize: number,
  context: Context,
): AsyncGenerator<Entries, Entries> {
  const { name } = source;
  const scanner = new NumberScanner(name, 'three sizes, and then lines of "document word count"');
  const sizes: number[] = [];
  let pattern = false;
  let transposed = false;
  let documents = 0;
  let columns = 0;
  let found = 0;
  /** The file's document that the batch's first would be. */
  let origin = -batch.documents;

  /** Takes the documents before `end` into the batch, and yields each batch that this fills. */
  function* reach(end: number): Generator<Entries> {
    while (origin + batch.documents < end) {
      batch.documents = Math.min(end - origin, batchSize);
      if (!batch.isFull(batchSize)) return;
      yield batch;
      origin += batch.documents;
      batch = new Entries();
      batch.words = columns;
    }
  }
  const readSizes = () => {
    while (sizes.length < 3 && scanner.more()) {
      const size = scanner.number();
      if (!Number.isInteger(size) || size < 0)
        throw badInput(scanner.place, `${size} is not a valid size. Fix the header.`);
      sizes.push(size);
    }
    if (sizes.length < 3) return;
    transposed = sizes[0] === words && sizes[1] !== words;
    if (transposed)
      context.note(
        `${name}: its ${counted(words, 'row')} match the vocabulary, so its columns are the documents.`,
      );
    [documents, columns] = transposed ? [sizes[1], sizes[0]] : sizes;
    checkLimit('documents', batch.documents + documents, scanner.place);
    checkLimit('words', columns, scanner.place);
    if (columns > words) {
      throw badInput(
        scanner.place,
        say`it has ${counted(columns, 'word')}, but the vocabulary has ${words}. Check that they belong together. To use another vocabulary, give ${option('vocabulary')}.`,
      );
    }
    batch.words = Math.max(batch.words, columns);
  };

  for await (const { lines, first } of linesOf(source, context)) {
    for (let i = 0; i < lines.length; i++) {
      const text = lines[i];
      if (text[0] === '%') {
        if (!/^%%MatrixMarket/i.test(text)) continue;
        const field = BANNER.exec(text)?.[1];
        const problem = `${quoted(text.slice(15))} is not a table of counts. Save it as a sparse "coordinate real general" matrix.`;
        if (!field) throw badInput(at(name, first + i), problem);
        pattern = field.toLowerCase() === 'pattern';
        continue;
      }
      scanner.start(text, first + i);
      if (!scanner.more()) continue;
      if (sizes.length < 3) readSizes();
      else {
        const early = transposed ? scanner.index('words', 1, columns) : 0;
        const document = scanner.index('documents', 1, documents);
        const word = transposed ? early : scanner.index('words', 1, columns);
        if (document < origin) throw new UnsortedEntries();
        if (document > origin + batch.documents) for (const full of reach(document)) yield full;
        batch.add(document - origin, word, pattern ? 1 : scanner.count());
        found++;
      }
      if (scanner.more()) throw scanner.unexpected();
    }
  }
  if (sizes.length < 3) throw badInput(name, 'it ends before its three sizes. Check that the file is whole.');
  if (found !== sizes[2]) {
    throw badInput(
      name,
      `its header announces ${counted(sizes[2], 'count')}, but it holds ${found}. Check that the file is whole.`,
    );
  }
  yield* reach(documents);
  return batch;
}
