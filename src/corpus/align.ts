import { Pacer } from '../core/pacer.ts';
import type { Corpus, Sequence } from './corpus.ts';
import { CountsBuilder, documentCount, eachDocument } from './counts.ts';

export function indexWords(vocabulary: readonly string[]): Map<string, number> {
  const index = new Map<string, number>();
  vocabulary.forEach((word, w) => index.set(word, w));
  return index;
}

function renumberSequence(sequence: Sequence, newIds: Int32Array): Sequence {
  const tokens = new Uint32Array(sequence.tokens.length);
  let [read, kept] = [0, 0];
  const sentenceOffsets = sequence.sentenceOffsets.map((end) => {
    for (; read < end; read++) {
      const word = newIds[sequence.tokens[read]];
      if (word >= 0) tokens[kept++] = word;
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

/** The same documents over another vocabulary, with words matched by their spelling. */
export async function alignCorpus(
  corpus: Corpus,
  vocabulary: readonly string[],
  pacer = new Pacer(),
): Promise<Aligned> {
  const unknownTokens = new Float32Array(documentCount(corpus));
  const same = corpus.vocabulary.length === vocabulary.length;
  if (same && corpus.vocabulary.every((word, w) => word === vocabulary[w])) return { corpus, unknownTokens };

  const index = indexWords(vocabulary);
  const newIds = Int32Array.from(corpus.vocabulary, (word) => index.get(word) ?? -1);
  const { offsets, words, counts, sequence } = corpus;
  const builder = new CountsBuilder(words.length);
  await eachDocument(corpus, pacer, (d) => {
    for (let i = offsets[d]; i < offsets[d + 1]; i++) {
      const word = newIds[words[i]];
      if (word >= 0) builder.add(word, counts[i]);
      else unknownTokens[d] += counts[i];
    }
    builder.endDocument();
  });
  const renumbered = sequence && { sequence: renumberSequence(sequence, newIds) };
  return { corpus: { ...corpus, ...builder.build(), vocabulary, ...renumbered }, unknownTokens };
}
