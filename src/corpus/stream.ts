import { indices, sum } from '../core/arrays.ts';
import type { Pacer } from '../core/pacer.ts';
import { type Random, shuffle } from '../core/random.ts';
import type { Corpus } from './corpus.ts';
import { CountsBuilder, documentCount, eachDocument, type SparseCounts } from './counts.ts';
import type { TextSettings } from './text-settings.ts';
import { checkCorpus, invalidCorpus } from './validate.ts';

type Pieces = Iterable<Corpus> | AsyncIterable<Corpus>;

/** One document, with its words' ids in the stream's vocabulary. */
interface Row {
  readonly words: Uint32Array;
  readonly counts: Float32Array;
}

export interface Batch {
  readonly counts: SparseCounts;
  /** Each document's place in the whole. */
  readonly places: readonly number[];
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
  readonly vocabulary: string[] = [];
  /** V: each word's tokens. */
  readonly wordTotals: number[] = [];
  text: TextSettings | undefined;
  documents = 0;
  nonZeros = 0;
  tokens = 0;
  readonly #open: () => Pieces;
  readonly #pacer: Pacer;
  readonly #index = new Map<string, number>();
  /** The ids of the last piece's words, since pieces often share a vocabulary. */
  #last: { vocabulary: readonly string[]; ids: Uint32Array } | undefined;

  /** `known` words keep their ids, and new ones follow. */
  constructor(open: () => Pieces, known: readonly string[], pacer: Pacer) {
    this.#open = open;
    this.#pacer = pacer;
    for (const word of known) this.#idOf(word);
  }
  async #pieces(): Promise<Pieces> {
    const pieces: Partial<Pieces> | undefined = await Promise.resolve(this.#open());
    if (pieces && (Symbol.iterator in Object(pieces) || Symbol.asyncIterator in Object(pieces)))
      return pieces as Pieces;
    throw invalidCorpus('A stream must be a function that gives an iterable of corpora.');
  }

  #idOf(word: string): number {
    const id = this.#index.get(word) ?? this.vocabulary.push(word) - 1;
    this.#index.set(word, id);
    this.wordTotals[id] ??= 0;
    return id;
  }

  #rowOf({ offsets, words, counts, vocabulary }: Corpus, d: number): Row {
    if (this.#last?.vocabulary !== vocabulary) {
      this.#last = { vocabulary, ids: Uint32Array.from(vocabulary, (word) => this.#idOf(word)) };
    }
    const [{ ids }, start, end] = [this.#last, offsets[d], offsets[d + 1]];
    const row = { words: new Uint32Array(end - start), counts: counts.slice(start, end) };
    for (let i = start; i < end; i++) row.words[i - start] = ids[words[i]];
    return row;
  }

  /** Reads everything once, for its sizes and words. Returns an even sample of at least these sizes, or else all. */
  async scan(least: { documents: number; nonZeros: number }, random: Random): Promise<SparseCounts> {
    let sample: { key: number; row: Row }[] = [];
    let [threshold, held] = [1, 0];
    for await (const piece of await this.#pieces()) {
      await checkCorpus(piece, this.#pacer);
      this.text ??= piece.text;
      this.documents += documentCount(piece);
      this.nonZeros += piece.words.length;
      await eachDocument(piece, this.#pacer, (d) => {
        const key = random();
        const row = this.#rowOf(piece, d);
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
    let [first, done] = [0, 0];
    for await (const piece of await this.#pieces()) {
      const order = shuffle(random, indices(documentCount(piece)));
      if (first + order.length > this.documents) throw changed();
      for (const [i, d] of order.entries()) {
        rows.push(this.#rowOf(piece, d));
        places.push(first + d);
        if (first + i + 1 < ((done + 1) * this.documents) / count) continue;
        if (this.vocabulary.length > words) throw changed();
        yield { counts: join(rows), places };
        [rows, places, done] = [[], [], done + 1];
      }
      first += order.length;
    }
    if (first < this.documents) throw changed();
  }
}
