// Removes the sentences that a corpus was found to repeat. A model stores them as hashes, since a footer may name people.
import { hashText, mix } from '../../corpus/hash-text.ts';
import { BOILERPLATE, hashUnit } from '../lexicon.ts';
import { eachBlock, type Steps } from '../steps.ts';
import type { TokenStream } from '../token-stream.ts';
import { FORM_BITS } from '../token-bits.ts';

/** A sentence is looked up by its last tokens, since a footer often follows a name with no full stop between them. */
const TAIL = 8;

/** Hashes tokens by their spellings, which unlike their forms are the same in every stream. All numbers are alike. */
export class TokenHasher {
  readonly #stream: TokenStream;
  readonly #known: Int32Array;

  constructor(stream: TokenStream) {
    this.#stream = stream;
    this.#known = new Int32Array(stream.lexicon.forms.length);
  }

  at(position: number): number {
    const form = this.#stream.tokens[position] & FORM_BITS;
    if (this.#known[form] !== 0) return this.#known[form];
    const { spelling, dropped } = this.#stream.lexicon.forms[form];
    return (this.#known[form] = hashText(dropped === 'number' ? '0' : spelling) | 1);
  }

  /** 30 bits, which a Map holds without boxing. */
  of(start: number, end: number): number {
    let hash = end - start;
    for (let i = start; i < end; i++) hash = hashUnit(hash, this.at(i));
    return mix(hash) >>> 2;
  }

  ofTail(start: number, end: number): number {
    return this.of(Math.max(start, end - TAIL), end);
  }

  /** How a model stores these tokens: the hash of their tail, their number, and the hash of all. */
  entryOf(start: number, end: number): string {
    return [this.ofTail(start, end), end - start, this.of(start, end)].join(':');
  }
}

/** Makes boilerplate of the end of each sentence that is one of `entries`. */
export function* dropSentences(stream: TokenStream, entries: readonly string[] = []): Steps {
  if (entries.length === 0) return;
  const { tokens, sentenceOffsets } = stream;
  const hasher = new TokenHasher(stream);
  const byTail = new Map<number, number[][]>();
  for (const [tail, ...whole] of entries.map((entry) => entry.split(':').map(Number)))
    byTail.set(tail, [...(byTail.get(tail) ?? []), whole]);
  yield* eachBlock(sentenceOffsets.length - 1, (first, last) => {
    for (let s = first; s < last; s++) {
      const start = sentenceOffsets[s];
      const end = sentenceOffsets[s + 1];
      const match = byTail
        .get(hasher.ofTail(start, end))
        ?.find(([length, hash]) => length <= end - start && hasher.of(end - length, end) === hash);
      if (match) tokens.fill(BOILERPLATE, end - match[0], end);
    }
  });
}
