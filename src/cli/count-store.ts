import { indices } from '../core/arrays.ts';
import { type Random, shuffle } from '../core/random.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { documentCount, sliceDocuments, type SparseCounts } from '../corpus/counts.ts';
import { Spool } from './spool.ts';

/** A block is large enough to read from anywhere on a disk, and small enough that a batch mixes many. */
const BLOCK_NUMBERS = 1 << 14;
const PIECE_BLOCKS = 64;

type StoredCounts = SparseCounts & Pick<Corpus, 'textHashes'>;

/**
 * A streamed corpus's counts, put aside in blocks of consecutive documents. Online learning forgets what it saw
 * long ago, so it needs them in a random order, which a file sorted by date or subject cannot give.
 */
export class CountStore {
  documents = 0;
  nonZeros = 0;
  readonly #spool = new Spool();
  /** Where each block starts, and the last ends. A block is D, D + 1 offsets, the words, the counts and any text hashes. */
  readonly #bounds = [0];

  add(counts: StoredCounts): void {
    const [{ offsets }, documents] = [counts, documentCount(counts)];
    for (let [start, end] = [0, 1]; end <= documents; end++) {
      if (end < documents && end - start + 2 * (offsets[end] - offsets[start]) < BLOCK_NUMBERS) continue;
      const block = sliceDocuments(counts, start, end);
      const hashes = counts.textHashes ? [counts.textHashes.subarray(start, end)] : [];
      for (const part of [Uint32Array.of(end - start), block.offsets, block.words, block.counts, ...hashes])
        this.#spool.append(new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
      this.#bounds.push(this.#spool.size);
      start = end;
    }
    this.documents += documents;
    this.nonZeros += counts.words.length;
  }

  /** Every document once, in pieces made of blocks from all over the input. */
  *shuffled(random: Random): Generator<StoredCounts> {
    const order = shuffle(random, indices(this.#bounds.length - 1));
    for (let first = 0; first < order.length; first += PIECE_BLOCKS) {
      const blocks = order.slice(first, first + PIECE_BLOCKS).map((block) => this.#block(block));
      const hashes = blocks.flatMap(({ textHashes }) => [...textHashes]);
      yield { ...joinCounts(blocks), ...(hashes.length > 0 && { textHashes: Uint32Array.from(hashes) }) };
    }
  }

  #block(block: number): Required<StoredCounts> {
    const { buffer } = this.#spool.read(this.#bounds[block], this.#bounds[block + 1]);
    const documents = new Uint32Array(buffer)[0];
    const offsets = new Uint32Array(buffer, 4, documents + 1);
    const words = new Uint32Array(buffer, 4 + offsets.byteLength, offsets[documents]);
    const counts = new Float32Array(buffer, words.byteOffset + words.byteLength, words.length);
    return {
      offsets,
      words,
      counts,
      textHashes: new Uint32Array(buffer, counts.byteOffset + counts.byteLength),
    };
  }
}

/** The documents of several parts, one after another. */
export function joinCounts(parts: readonly SparseCounts[]): SparseCounts {
  const size = parts.reduce((total, part) => total + part.words.length, 0);
  const [offsets, words, counts] = [[0], new Uint32Array(size), new Float32Array(size)];
  for (const part of parts) {
    const start = offsets[offsets.length - 1];
    words.set(part.words, start);
    counts.set(part.counts, start);
    for (const end of part.offsets.subarray(1)) offsets.push(start + end);
  }
  return { offsets: Uint32Array.from(offsets), words, counts };
}
