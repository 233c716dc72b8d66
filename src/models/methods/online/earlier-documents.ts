import { sum } from '../../../core/arrays.ts';
import { counted } from '../../../core/units.ts';
import type { Corpus } from '../../../corpus/corpus.ts';
import { hashCounts, hashWord, textHashesOf } from '../../../corpus/fingerprint.ts';
import { type HashKind, SeenDocuments, type StoredDocuments } from '../../../corpus/seen-documents.ts';
import type { Row, Stream } from '../../../corpus/stream.ts';
import type { ModelData } from '../../model-types.ts';

/** Documents of more distinct words than this count as equally long. */
const LONG = 64;

/** What an online fit keeps of the model that it is given. */
export interface Earlier {
  /** Whether the stream holds just the documents that the model last saw, so that their fit goes on. */
  readonly isSameStream: boolean;
  /** Rows of V x K: the counts of other documents than the stream's, which stay as they are. */
  readonly counts?: Float32Array;
  /** The sizes of those other documents. */
  readonly documents: number;
  readonly tokens: number;
  /** Those documents and the stream's. */
  readonly seen: StoredDocuments;
}

/** The model's documents that the stream holds again. */
interface Overlap {
  readonly documents: number;
  /** Each word's tokens in them. Absent where their number is estimated from a sample. */
  readonly wordTotals?: Float64Array;
}

/** Hashes a stream's documents as they pass, and looks among them for those that a model has seen. */
export class Recogniser {
  readonly streamed = new SeenDocuments();
  readonly #model: ModelData | undefined;
  /** The model's documents that have not turned up. */
  readonly #missing: SeenDocuments;
  readonly #wordHashes: number[] = [];
  readonly #foundWords: Float64Array;
  /** By their number of distinct words: the stream's documents, and those that the model has seen. */
  readonly #lengths = { all: new Float64Array(LONG + 1), found: new Float64Array(LONG + 1) };

  constructor(model?: ModelData) {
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
      return { overlap: { documents: 0 }, seen: before.store() };
    }
    const others = this.#missing;
    const hashed = before.documents.texts + before.documents.counts;
    const documents = Math.min(Math.round((hashed * found) / kept), before.documents[this.kind]);
    others.documents[this.kind] -= documents;
    for (const [hash, copies] of others.copies) if (copies === 0) others.copies.delete(hash);
    others.addAll(this.streamed);
    const wordTotals = before.isSample ? undefined : this.#foundWords;
    return { overlap: { documents, wordTotals }, seen: others.store() };
  }
}

/** A number that tells streams apart by their words' totals, and not by their order. */
export function totalsFingerprint({ wordTotals }: Stream): number {
  return wordTotals.reduce((total, count, w) => total + count * (Math.imul(w + 1, 0x9e3779b1) >>> 16), 0);
}

function sawLast({ training, state = {}, wordCounts, topics: K }: ModelData, stream: Stream): boolean {
  if (state.fingerprint !== undefined)
    return (
      state.streamDocuments === stream.documents &&
      Math.abs(state.fingerprint / totalsFingerprint(stream) - 1) < 1e-11
    );
  // Under the other methods a word's counts add up to its total in the corpus.
  const gaps = stream.wordTotals.map((count, w) =>
    Math.abs(count - sum(wordCounts.subarray(w * K, (w + 1) * K))),
  );
  return training.documents === stream.documents && sum(gaps) < 1e-4 * stream.tokens;
}

/** A model's counts without those of some of its documents. Each word gives up its tokens in proportion from every topic. */
function without({ wordCounts, topics: K, training }: ModelData, { documents, wordTotals }: Overlap) {
  if (documents === 0) return { counts: wordCounts, tokens: training.tokens };
  if (documents >= training.documents) return { tokens: 0 };
  const counts = wordCounts.slice();
  let removed = 0;
  for (let w = 0; w < counts.length / K; w++) {
    const row = counts.subarray(w * K, (w + 1) * K);
    const total = sum(row);
    const tokens = wordTotals ? Math.min(wordTotals[w], total) : (total * documents) / training.documents;
    if (tokens > 0) for (let k = 0; k < K; k++) row[k] *= 1 - tokens / total;
    removed += tokens;
  }
  return { counts, tokens: Math.max(training.tokens - removed, 0) };
}

/** What is left of a model once the documents that the stream holds again are taken out, so that none counts twice. */
export function earlierOf(from: ModelData | undefined, stream: Stream, recogniser: Recogniser): Earlier {
  if (!from) return { isSameStream: false, documents: 0, tokens: 0, seen: recogniser.streamed.store() };
  const { training, earlierCounts, state = {} } = from;
  if (sawLast(from, stream)) {
    return {
      isSameStream: true,
      counts: earlierCounts,
      documents: earlierCounts ? training.documents - stream.documents : 0,
      tokens: earlierCounts ? training.tokens - (state.streamTokens ?? stream.tokens) : 0,
      seen: (earlierCounts && state.seen) || recogniser.streamed.store(),
    };
  }
  const { overlap, seen } = recogniser.finish();
  const documents = Math.max(training.documents - overlap.documents, 0);
  return { isSameStream: false, ...without(from, overlap), documents, seen };
}

/** Notes on what an update did with the model's documents. `kind` is how the stream's were hashed. */
export function describeUpdate(from: ModelData, stream: Stream, earlier: Earlier, kind: HashKind): string[] {
  if (earlier.isSameStream)
    return ['These are the documents that the model last saw, so they were not added a second time.'];
  const stored = from.state?.seen;
  const words = counted(stream.vocabulary.length - from.vocabulary.length, 'new word');
  const again = Math.min(from.training.documents - earlier.documents, stream.documents);
  const about = earlier.documents > 0 && new SeenDocuments(stored).isSample ? 'about ' : '';
  const added = `Added ${counted(stream.documents - again, 'document')} and ${words} to the model, which now rests on ${counted(earlier.documents + stream.documents, 'document')}.`;
  const notes = [
    again > 0
      ? `${added} It had seen ${about}${again.toLocaleString('en')} of those given, which ${again === 1 ? 'counts' : 'count'} once.`
      : added,
  ];
  const unknown = from.training.documents - (stored?.documents[kind] ?? 0);
  if (unknown <= 0) return notes;
  const other = kind === 'texts' ? 'counts' : 'texts';
  const cause = stored?.documents[other]
    ? `it saw them as ${other} and these are ${kind}`
    : 'an earlier release fitted them';
  return [
    ...notes,
    `The model cannot recognise ${unknown.toLocaleString('en')} of its documents, because ${cause}. Any of them that were given again now count twice. If the input holds them all, fit again with the option "replace".`,
  ];
}
