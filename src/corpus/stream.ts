import { indices, sum } from '../core/arrays.ts';
import type { Pacer } from '../core/pacer.ts';
import { type Random, shuffle } from '../core/random.ts';
import type { Corpus } from './corpus.ts';
import { CountsBuilder, documentCount, eachDocument, type SparseCounts } from './counts.ts';
import type { Encodable, TextSettings } from './text-settings.ts';
import { checkCorpus, invalidCorpus } from './validate.ts';

type Pieces = Iterable<Corpus> | AsyncIterable<Corpus>;

/** Gives the ids of words in some vocabulary. One that it lacks gets -1, or else the id from `addWord` from then on. */
export type WordMatcher = (
  words: readonly string[],
  pacer: Pacer,
  addWord?: (word: string) => number,
) => Promise<Int32Array>;

/** One document, with its words' ids in the stream's vocabulary. */
export interface Row {
  readonly words: Uint32Array;
  readonly counts: Float32Array;
}

export interface Batch {
  readonly counts: SparseCounts;
  /** Each document's place in the whole. */
  readonly places: readonly number[];
}

function rowOf({ offsets, words, counts }: Corpus, d: number, ids: Int32Array): Row {
  const [start, end] = [offsets[d], offsets[d + 1]];
  const row = { words: new Uint32Array(end - start), counts: counts.slice(start, end) };
  for (let i = start; i < end; i++) row.words[i - start] = ids[words[i]];
  return row;
}

function join(rows: readonly Row[]): SparseCounts {
  const builder = new CountsBuilder(rows.reduce((total, row) => total + row.words.length, 0));
  for (const { words, counts } of rows) {
    for (let i = 0; i < words.length; i++) builder.add(words[i], counts[i]);
    builder.endDocument();
  }
  return builder.build();
}

/** A corpus that comes in pieces, seen over one vocabulary. Its memory does not grow with its documents. */
export class Stream {
  vocabulary: string[] = [];
  /** V: each word's tokens. */
  readonly wordTotals: number[] = [];
  text: TextSettings | undefined;
  documents = 0;
  nonZeros = 0;
  tokens = 0;
  readonly #open: () => Pieces;
  readonly #pacer: Pacer;
  readonly #known: Encodable | undefined;
  readonly #createMatcher: (words: Encodable) => WordMatcher;
  #match: WordMatcher | undefined;
  /** The ids of the last piece's words, since pieces often share a vocabulary. */
  #last: { vocabulary: readonly string[]; ids: Int32Array } | undefined;

  /** The words of `known` keep their ids, and new ones follow. `createMatcher` is the one in text/match.ts. */
  constructor(
    open: () => Pieces,
    known: Encodable | undefined,
    createMatcher: (words: Encodable) => WordMatcher,
    pacer: Pacer,
  ) {
    this.#open = open;
    this.#known = known;
    this.#createMatcher = createMatcher;
    this.#pacer = pacer;
  }

  async #pieces(): Promise<Pieces> {
    const pieces: Partial<Pieces> | undefined = await Promise.resolve(this.#open());
    if (pieces && (Symbol.iterator in Object(pieces) || Symbol.asyncIterator in Object(pieces)))
      return pieces as Pieces;
    throw invalidCorpus('A stream must be a function that gives an iterable of corpora.');
  }

  /** The ids of a piece's words. New words join the vocabulary. */
  async #idsOf({ vocabulary, text }: Corpus): Promise<Int32Array> {
    if (this.#last?.vocabulary === vocabulary) return this.#last.ids;
    if (!this.#match) {
      const known = this.#known?.text;
      // Words that a model has merged by their stems stay merged, even if the new text was not stemmed.
      this.text = known?.stemmers.length && !text?.stemmers.length ? known : (text ?? known);
      const first = this.#known?.vocabulary ?? vocabulary;
      this.vocabulary = [...first];
      this.#match = this.#createMatcher({ vocabulary: first, text: this.text });
    }
    const ids = await this.#match(vocabulary, this.#pacer, (word) => this.vocabulary.push(word) - 1);
    while (this.wordTotals.length < this.vocabulary.length) this.wordTotals.push(0);
    this.#last = { vocabulary, ids };
    return ids;
  }

  /** Reads everything once, for its sizes and words. Returns an even sample of at least these sizes, or else all. */
  async scan(
    least: { documents: number; nonZeros: number },
    random: Random,
    onRow: (row: Row, piece: Corpus, d: number) => void,
  ): Promise<SparseCounts> {
    let sample: { key: number; row: Row }[] = [];
    let threshold = 1;
    let held = 0;
    for await (const piece of await this.#pieces()) {
      await checkCorpus(piece, this.#pacer);
      const ids = await this.#idsOf(piece);
      this.text ??= piece.text;
      this.documents += documentCount(piece);
      this.nonZeros += piece.words.length;
      await eachDocument(piece, this.#pacer, (d) => {
        const key = random();
        const row = rowOf(piece, d, ids);
        onRow(row, piece, d);
        for (let i = 0; i < row.words.length; i++) this.wordTotals[row.words[i]] += row.counts[i];
        if (key >= threshold || row.words.length === 0) return;
        sample.push({ key, row });
        held += row.words.length;
        if (held < 1.25 * least.nonZeros || sample.length < 1.25 * least.documents) return;
        threshold /= 1.25;
        sample = sample.filter((entry) => entry.key < threshold);
        held = sample.reduce((total, entry) => total + entry.row.words.length, 0);
      });
    }
    this.tokens = sum(this.wordTotals);
    return join(sample.map(({ row }) => row));
  }

  /** Reads everything again, as `count` batches of nearly equal size. Each piece's documents are shuffled. */
  async *batches(count: number, random: Random): AsyncGenerator<Batch> {
    const words = this.vocabulary.length;
    const changed = () =>
      invalidCorpus('The stream changed between passes. It must give the same documents each time.');
    let [rows, places]: [Row[], number[]] = [[], []];
    let first = 0;
    let done = 0;
    for await (const piece of await this.#pieces()) {
      const ids = await this.#idsOf(piece);
      const order = shuffle(random, indices(documentCount(piece)));
      if (first + order.length > this.documents) throw changed();
      for (const [i, d] of order.entries()) {
        rows.push(rowOf(piece, d, ids));
        places.push(first + d);
        if (first + i + 1 < ((done + 1) * this.documents) / count) continue;
        if (this.vocabulary.length > words) throw changed();
        yield { counts: join(rows), places };
        [rows, places] = [[], []];
        done++;
      }
      first += order.length;
    }
    if (first < this.documents) throw changed();
  }
}
