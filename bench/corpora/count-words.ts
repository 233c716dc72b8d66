// The benchmark's own plain tokeniser, so that a change to the library's does not change the corpora.
import { CountsBuilder, type SparseCounts } from '../../src/corpus/counts.ts';

export interface Counted extends SparseCounts {
  readonly vocabulary: readonly string[];
}

/** Three or more letters from a to z, which are not part of a longer word or a number. */
const WORD = /(?<![\p{L}\p{N}_])[a-z]{3,}(?![\p{L}\p{N}_])/gu;
const MIN_DOCUMENTS = 5;

/** Counts the words that are in five texts or more, and in at most `maxShare` of them. */
export function countWords(texts: readonly string[], stopWords: readonly string[], maxShare = 1): Counted {
  const wordsOf = (text: string) => text.toLowerCase().match(WORD) ?? [];
  const documentsWith = new Map<string, number>();
  let tokens = 0;
  for (const text of texts) {
    const words = wordsOf(text);
    tokens += words.length;
    for (const word of new Set(words)) documentsWith.set(word, (documentsWith.get(word) ?? 0) + 1);
  }
  for (const word of stopWords) documentsWith.delete(word);
  const vocabulary = [...documentsWith]
    .filter(([, documents]) => documents >= MIN_DOCUMENTS && documents <= maxShare * texts.length)
    .map(([word]) => word)
    .toSorted();
  const ids = new Map(vocabulary.map((word, id) => [word, id]));
  const builder = new CountsBuilder(tokens);
  for (const text of texts) {
    for (const word of wordsOf(text)) {
      const id = ids.get(word);
      if (id !== undefined) builder.add(id, 1);
    }
    builder.endDocument();
  }
  return { ...builder.build(), vocabulary };
}
