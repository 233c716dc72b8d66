import type { SparseCounts } from './counts.ts';
import { type DocumentSample, hashDocument, hashWord, Sampler } from './fingerprint.ts';
import type { Stream } from './stream.ts';

/** Up to this share of one input's documents may turn up in another by chance, as short texts do. */
export const CHANCE_OVERLAP = 0.1;

/** Samples documents as they pass, and looks among them for those of a model's samples. */
export class Recogniser {
  readonly #sampler = new Sampler();
  readonly #wordHashes: number[] = [];
  /** For each of the model's samples, the hashes that have not turned up. */
  readonly #missing: Map<DocumentSample, Set<number>>;

  constructor(samples: readonly DocumentSample[] = []) {
    this.#missing = new Map(samples.map((sample) => [sample, new Set(sample.hashes)]));
  }

  add(row: Omit<SparseCounts, 'offsets'>, vocabulary: readonly string[]): void {
    const wordHashes = this.#wordHashes;
    const { length } = row.words;
    while (wordHashes.length < vocabulary.length)
      wordHashes.push(hashWord(vocabulary[wordHashes.length]) | 0);
    this.#sampler.add(hashDocument(row, wordHashes, 0, length), length);
    for (const [{ words }, missing] of this.#missing)
      missing.delete(hashDocument(row, wordHashes, 0, length, words));
  }

  sampleOf({ documents, tokens, vocabulary }: Stream): DocumentSample {
    return { documents, tokens, words: vocabulary.length, hashes: this.#sampler.hashes };
  }

  /** How many of a sample's documents have turned up. */
  found(sample: DocumentSample): number {
    return sample.hashes.length - this.#missing.get(sample)!.size;
  }
}
