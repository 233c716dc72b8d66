// Hashes by which a model recognises its documents again: of their texts, and of their words' spellings and counts.
import type { Pacer } from '../core/pacer.ts';
import type { Corpus } from './corpus.ts';
import { documentCount, eachDocument } from './counts.ts';
import { mix } from './hash-text.ts';
import type { SeenDocuments } from './seen-documents.ts';

/** Of a corpus's documents in their order. */
export interface Fingerprint {
  readonly counts: number;
  /** Only for a corpus that was built from text. */
  readonly texts?: number;
  readonly tokens: number;
}

export function hashWord(word: string): number {
  let hash = 1;
  for (let i = 0; i < word.length; i++) hash = mix(hash + word.charCodeAt(i));
  return hash;
}

/** The hash of the non-zeros start..end, in whatever order. */
export function hashCounts(
  { words, counts }: Pick<Corpus, 'words' | 'counts'>,
  wordHashes: ArrayLike<number>,
  start: number,
  end: number,
): number {
  let hash = 0;
  for (let i = start; i < end; i++)
    hash = (hash + Math.imul(wordHashes[words[i]], (counts[i] * 1024) | 1)) | 0;
  return mix(hash);
}

/** A corpus's text hashes, unless its documents were changed by hand so that they no longer go with them. */
export function textHashesOf(corpus: Corpus): Uint32Array | undefined {
  return corpus.textHashes?.length === documentCount(corpus) ? corpus.textHashes : undefined;
}

/** Also adds each document to `seen`. */
export async function fingerprint(corpus: Corpus, pacer: Pacer, seen?: SeenDocuments): Promise<Fingerprint> {
  const { offsets, vocabulary } = corpus;
  const wordHashes = Int32Array.from(vocabulary, hashWord);
  const textHashes = textHashesOf(corpus);
  let counts = 0;
  let texts = 0;
  let tokens = 0;
  await eachDocument(corpus, pacer, (d) => {
    const hash = hashCounts(corpus, wordHashes, offsets[d], offsets[d + 1]);
    counts = mix(counts + hash + 1);
    if (textHashes) texts = mix(texts + textHashes[d] + 1);
    for (let i = offsets[d]; i < offsets[d + 1]; i++) tokens += corpus.counts[i];
    seen?.add(textHashes?.[d] ?? hash, textHashes ? 'texts' : 'counts');
  });
  return { counts, ...(textHashes && { texts }), tokens };
}
