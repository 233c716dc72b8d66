import { sum } from '../core/arrays.ts';
import type { Corpus } from './corpus.ts';
import { hashCounts, hashWord, textHashesOf } from './fingerprint.ts';
import { coverage, type HashKind, SeenDocuments, type StoredDocuments } from './seen-documents.ts';
import type { Row } from './stream.ts';
import type { Encodable } from './text-settings.ts';

/** Documents of more distinct words than this count as equally long. */
const LONG = 64;

/** The parts of a model that tell which documents it has learned from. */
type Learned = Encodable & { readonly state?: { readonly seen?: StoredDocuments } };

/** The model's documents that the stream holds again. */
export interface Overlap {
  readonly documents: number;
  /** The stream's documents whose hashes were found. */
  readonly recognised: number;
  /** Each word's tokens in them. Absent where their number is estimated from a sample. */
  readonly wordTotals?: Float64Array;
}

/** Hashes a stream's documents as they pass, and looks among them for those that a model has seen. */
export class Recogniser {
  readonly streamed = new SeenDocuments();
  readonly #model: Learned | undefined;
  /** The model's documents that have not turned up. */
  readonly #missing: SeenDocuments;
  readonly #wordHashes: number[] = [];
  readonly #foundWords: Float64Array;
  /** By their number of distinct words: the stream's documents, and those that the model has seen. */
  readonly #lengths = { all: new Float64Array(LONG + 1), found: new Float64Array(LONG + 1) };

  constructor(model?: Learned) {
    this.#model = model;
    this.#missing = new SeenDocuments(model?.state?.seen);
    this.#foundWords = new Float64Array(model?.vocabulary.length ?? 0);
  }

  /** `row` is document d of the piece, over the stream's vocabulary. */
  add(row: Row, vocabulary: readonly string[], piece: Corpus, d: number): void {
    const textHash = textHashesOf(piece)?.[d];
    const hash = textHash ?? this.#hashCounts(row, vocabulary);
    this.streamed.add(hash, textHash === undefined ? 'counts' : 'texts');
    const length = Math.min(row.words.length, LONG);
    this.#lengths.all[length]++;

    const left = this.#missing.copies.get(hash);
    // A text's passages share its hash. If it was cut in another way, all of them stand for all of the model's.
    const isCutAnew = textHash !== undefined && piece.text?.passageWords !== this.#model?.text?.passageWords;
    if (left === undefined || (left === 0 && !isCutAnew)) return;
    this.#missing.copies.set(hash, isCutAnew ? 0 : left - 1);
    this.#lengths.found[length]++;
    for (const [i, w] of row.words.entries())
      if (w < this.#foundWords.length) this.#foundWords[w] += row.counts[i];
  }

  #hashCounts(row: Row, vocabulary: readonly string[]): number {
    const wordHashes = this.#wordHashes;
    while (wordHashes.length < vocabulary.length)
      wordHashes.push(hashWord(vocabulary[wordHashes.length]) | 0);
    return hashCounts(row, wordHashes, 0, row.words.length);
  }

  get kind(): HashKind {
    return this.streamed.documents.texts > 0 ? 'texts' : 'counts';
  }

  /** Short documents often have equal counts by chance. Then few of the matches are among the stream's longer ones. */
  #areMatchesShort(): boolean {
    const { all, found } = this.#lengths;
    let from = LONG;
    while (from > 0 && sum(all.subarray(from)) < sum(all) / 4) from--;
    return sum(found.subarray(from)) / sum(all.subarray(from)) < sum(found) / sum(all) / 3;
  }

  /** Once the stream has passed: what it holds again, and the model's documents together with its own. */
  finish(): { overlap: Overlap; seen: StoredDocuments } {
    const before = new SeenDocuments(this.#model?.state?.seen);
    const kept = sum([...before.copies.values()]);
    const found = kept - sum([...this.#missing.copies.values()]);
    const collisions = before.expectedCollisions(sum(this.#lengths.all));
    const isChance =
      found <= kept / 2 &&
      (found <= collisions + 4 * Math.sqrt(collisions) ||
        (this.kind === 'counts' && this.#areMatchesShort()));
    if (isChance) {
      before.addAll(this.streamed);
      return { overlap: { documents: 0, recognised: 0 }, seen: before.store() };
    }
    const others = this.#missing;
    const hashed = before.documents.texts + before.documents.counts;
    const documents = Math.min(Math.round((hashed * found) / kept), before.documents[this.kind]);
    others.documents[this.kind] -= documents;
    for (const [hash, copies] of others.copies) if (copies === 0) others.copies.delete(hash);
    others.addAll(this.streamed);
    const wordTotals = coverage(before) < 1 ? undefined : this.#foundWords;
    return { overlap: { documents, recognised: sum(this.#lengths.found), wordTotals }, seen: others.store() };
  }
}
