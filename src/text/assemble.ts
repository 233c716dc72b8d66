import type { Corpus } from '../corpus/corpus.ts';
import { CountsBuilder } from '../corpus/counts.ts';
import { eachRow, type Steps } from './steps.ts';
import { FORM_BITS } from './token-bits.ts';
import type { TokenStream } from './token-stream.ts';

/** Sorts distinct ids in place. `marks` has a clear bit for every id; reading them in order beats sorting, but for a few. */
function sortIds(ids: Uint32Array, marks: Int32Array): void {
  if (ids.length * 32 < marks.length) return void ids.sort();
  for (let i = 0; i < ids.length; i++) marks[ids[i] >>> 5] |= 1 << ids[i];
  for (let at = 0, found = 0; found < ids.length; marks[at++] = 0)
    for (let bits = marks[at]; bits !== 0; bits &= bits - 1)
      ids[found++] = 32 * at + 31 - Math.clz32(bits & -bits);
}

/** The stream as a corpus. `wordOf` gives each form's place in the vocabulary, or a negative number. It uses the stream up. */
export function* assemble(
  stream: TokenStream,
  wordOf: Int32Array,
  vocabulary: readonly string[],
): Steps<Corpus> {
  const { tokens, documentOffsets, sentenceSpans, ids, textHashes, metadata, passages } = stream;
  const sentenceOffsets = new Uint32Array(stream.sentenceOffsets.length);
  let kept = 0;
  yield* eachRow(stream.sentenceOffsets, (start, end, sentence) => {
    let size = kept;
    for (let i = start; i < end; i++) {
      const word = wordOf[tokens[i] & FORM_BITS];
      // Without a branch, which half the tokens would mispredict.
      tokens[size] = word;
      size += ~word >>> 31;
    }
    sentenceOffsets[sentence + 1] = kept = size;
  });

  const builder = new CountsBuilder(kept);
  const counts = new Uint32Array(vocabulary.length);
  const present = new Uint32Array(Math.min(kept, vocabulary.length));
  const marks = new Int32Array(Math.ceil(vocabulary.length / 32));
  let distinct = 0;
  const count = (start: number, end: number) => {
    for (let i = start; i < end; i++) if (counts[tokens[i]]++ === 0) present[distinct++] = tokens[i];
  };
  const bounds = documentOffsets.map((sentence) => sentenceOffsets[sentence]);
  yield* eachRow(bounds, count, () => {
    sortIds(present.subarray(0, distinct), marks);
    for (let i = 0; i < distinct; i++) {
      builder.add(present[i], counts[present[i]]);
      counts[present[i]] = 0;
    }
    builder.endDocument();
    distinct = 0;
  });

  return {
    ...builder.build(),
    vocabulary,
    ids,
    ...(textHashes && { textHashes }),
    ...(metadata && { metadata }),
    ...(passages && { passages }),
    sequence: {
      tokens: tokens.slice(0, kept),
      sentenceOffsets,
      documentOffsets,
      ...(sentenceSpans && { sentenceSpans }),
    },
  };
}
