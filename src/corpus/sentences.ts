import type { Pacer } from '../core/pacer.ts';
import type { Random } from '../core/random.ts';
import type { Sequence } from './corpus.ts';
import { CountsBuilder, type SparseCounts } from './counts.ts';
import type { TokenSplit } from './split.ts';

/** Counts with a row for each sentence, of the tokens for whose position `wordAt` gives an id from 0 up. */
export async function countSentences(
  { tokens, sentenceOffsets }: Sequence,
  pacer: Pacer,
  wordAt = (t: number) => tokens[t],
): Promise<SparseCounts> {
  const builder = new CountsBuilder(tokens.length);
  await pacer.each(sentenceOffsets.length - 1, 1024, (start, end) => {
    for (let s = start; s < end; s++) {
      for (let t = sentenceOffsets[s]; t < sentenceOffsets[s + 1]; t++)
        if (wordAt(t) >= 0) builder.add(wordAt(t), 1);
      builder.endDocument();
    }
  });
  return builder.build();
}

/** The same split by sentence: of a word's occurrences in a document, as many as `split` hid are hidden, at random. */
export async function splitSentences(
  sequence: Sequence,
  split: TokenSplit,
  words: number,
  random: Random,
  pacer: Pacer,
): Promise<TokenSplit> {
  const { tokens, sentenceOffsets, documentOffsets } = sequence;
  const { offsets, words: hiddenWords, counts } = split.hidden;
  const [left, wanted] = [new Uint32Array(words), new Uint32Array(words)];
  const isHidden = new Uint8Array(tokens.length);
  await pacer.each(documentOffsets.length - 1, 64, (first, last) => {
    for (let d = first; d < last; d++) {
      const [start, end] = [sentenceOffsets[documentOffsets[d]], sentenceOffsets[documentOffsets[d + 1]]];
      for (let i = offsets[d]; i < offsets[d + 1]; i++) wanted[hiddenWords[i]] = counts[i];
      for (let t = start; t < end; t++) left[tokens[t]]++;
      for (let t = start; t < end; t++) {
        if (random() * left[tokens[t]]-- >= wanted[tokens[t]]) continue;
        wanted[tokens[t]]--;
        isHidden[t] = 1;
      }
    }
  });
  return {
    kept: await countSentences(sequence, pacer, (t) => (isHidden[t] ? -1 : tokens[t])),
    hidden: await countSentences(sequence, pacer, (t) => (isHidden[t] ? tokens[t] : -1)),
  };
}
