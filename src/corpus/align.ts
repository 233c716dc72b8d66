import type { Pacer } from '../core/pacer.ts';
import type { Corpus, Sequence } from './corpus.ts';
import { CountsBuilder, documentCount, eachDocument } from './counts.ts';

export function indexWords(vocabulary: readonly string[]): Map<string, number> {
  const index = new Map<string, number>();
  vocabulary.forEach((word, w) => index.set(word, w));
  return index;
}

/** By word: the words that take its place, where there are several. */
type Parts = ReadonlyMap<number, readonly number[]>;

function countParts(words: Uint32Array, parts?: Parts): number {
  return parts ? words.reduce((total, w) => total + (parts.get(w)?.length ?? 0), 0) : 0;
}

function renumberSequence(sequence: Sequence, newIds: Int32Array, parts?: Parts): Sequence {
  const tokens = new Uint32Array(sequence.tokens.length + countParts(sequence.tokens, parts));
  let read = 0;
  let kept = 0;
  const sentenceOffsets = sequence.sentenceOffsets.map((end) => {
    for (; read < end; read++) {
      const word = newIds[sequence.tokens[read]];
      if (word >= 0) tokens[kept++] = word;
      else for (const part of parts?.get(sequence.tokens[read]) ?? []) tokens[kept++] = part;
    }
    return kept;
  });
  return { ...sequence, tokens: tokens.slice(0, kept), sentenceOffsets };
}

export interface Aligned {
  readonly corpus: Corpus;
  /** D: each document's tokens that the vocabulary lacks. */
  readonly unknownTokens: Float32Array;
}

/**
 * The same documents over another vocabulary. `newIds` has each word's place there, or -1; several may share one.
 * A word without a place may have `parts` that do.
 */
export async function renumberWords(
  corpus: Corpus,
  newIds: Int32Array,
  vocabulary: readonly string[],
  pacer: Pacer,
  parts?: Parts,
): Promise<Aligned> {
  const unknownTokens = new Float32Array(documentCount(corpus));
  const { offsets, words, counts, sequence } = corpus;
  const builder = new CountsBuilder(words.length + countParts(words, parts));
  await eachDocument(corpus, pacer, (d) => {
    for (let i = offsets[d]; i < offsets[d + 1]; i++) {
      const word = newIds[words[i]];
      if (word >= 0) builder.add(word, counts[i]);
      else if (parts?.has(words[i])) for (const part of parts.get(words[i])!) builder.add(part, counts[i]);
      else unknownTokens[d] += counts[i];
    }
    builder.endDocument();
  });
  const renumbered = sequence && { sequence: renumberSequence(sequence, newIds, parts) };
  return { corpus: { ...corpus, ...builder.build(), vocabulary, ...renumbered }, unknownTokens };
}
