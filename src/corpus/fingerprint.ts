// Hashes by which a model recognises its documents again. They go by the words' spelling and counts, not by their ids.
import type { Pacer } from '../core/pacer.ts';
import type { Corpus } from './corpus.ts';
import { eachDocument } from './counts.ts';

const SAMPLE_SIZE = 256;

/** Some documents that a model was fitted on. */
export interface DocumentSample {
  readonly documents: number;
  readonly tokens: number;
  /** The hashes take in only the model's first so many words: those that it knew then. */
  readonly words: number;
  readonly hashes: readonly number[];
}

/** MurmurHash3's last step, which spreads every bit over all. */
function mix(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

export function hashWord(word: string): number {
  let hash = 1;
  for (let i = 0; i < word.length; i++) hash = mix(hash + word.charCodeAt(i));
  return hash;
}

/** The hash of the non-zeros start..end, in whatever order. Words from `limit` on are left out. */
export function hashDocument(
  { words, counts }: Pick<Corpus, 'words' | 'counts'>,
  wordHashes: ArrayLike<number>,
  start: number,
  end: number,
  limit = wordHashes.length,
): number {
  let hash = 0;
  for (let i = start; i < end; i++)
    if (words[i] < limit) hash = (hash + Math.imul(wordHashes[words[i]], (counts[i] * 1024) | 1)) | 0;
  return mix(hash);
}

/** Keeps the hashes of a few documents. It favours long ones, since short texts are often equal by chance. */
export class Sampler {
  #priorities = new Map<number, number>();
  #least = 0;

  add(hash: number, distinctWords: number): void {
    const priority = distinctWords ** 3 / (hash + 1);
    if (priority <= this.#least) return;
    this.#priorities.set(hash, priority);
    if (this.#priorities.size < 2 * SAMPLE_SIZE) return;
    const best = this.#best();
    this.#priorities = new Map(best);
    this.#least = best[SAMPLE_SIZE - 1][1];
  }

  #best(): [hash: number, priority: number][] {
    return [...this.#priorities].toSorted(([, a], [, b]) => b - a).slice(0, SAMPLE_SIZE);
  }

  get hashes(): number[] {
    return this.#best().map(([hash]) => hash);
  }
}

/** A hash of all the documents in their order, and those of a sample. */
export async function fingerprint(
  corpus: Corpus,
  pacer: Pacer,
): Promise<{ inOrder: number; hashes: number[] }> {
  const { offsets, vocabulary } = corpus;
  const wordHashes = Int32Array.from(vocabulary, hashWord);
  const sampler = new Sampler();
  let inOrder = 0;
  await eachDocument(corpus, pacer, (d) => {
    const hash = hashDocument(corpus, wordHashes, offsets[d], offsets[d + 1]);
    inOrder = mix(inOrder + hash + 1);
    sampler.add(hash, offsets[d + 1] - offsets[d]);
  });
  return { inOrder, hashes: sampler.hashes };
}
