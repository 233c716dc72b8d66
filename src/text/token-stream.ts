import { WebtopicsError } from '../core/errors.ts';
import type { Metadata, Passages } from '../corpus/corpus.ts';
import { hashText } from '../corpus/hash-text.ts';
import type { NoticeTally } from './boilerplate/notices.ts';
import { readTie } from './compounds.ts';
import type { Lexicon } from './lexicon.ts';
import type { TokenSink } from './scanner.ts';
import { ADJACENT, isAbbreviation, readGap } from './sentences.ts';
import { AFTER_BREAK, FORM_BITS } from './token-bits.ts';

/** A growing array of whole numbers from 0 to 2^32 - 1. */
export class IntList {
  values = new Uint32Array(16);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) this.#grow();
    this.values[this.length++] = value;
  }

  #grow(): void {
    const values = new Uint32Array(2 * this.length);
    values.set(this.values);
    this.values = values;
  }

  view(): Uint32Array {
    return this.values.subarray(0, this.length);
  }

  copy(): Uint32Array {
    return this.values.slice(0, this.length);
  }
}

const MAX_TOKENS = 1e9;
/** Text without full stops is cut into sentences of this many tokens, so that it still makes passages. */
const MAX_SENTENCE = 250;

/** All N tokens of D documents, kept or not. Later steps change tokens' forms in place and never move them. */
export interface TokenStream {
  readonly lexicon: Lexicon;
  /** N: a form, with the bits of token-bits.ts. */
  readonly tokens: Uint32Array;
  /** D + 1: each document's tokens. */
  readonly bounds: Uint32Array;
  /** As in Sequence, but counting every token. */
  readonly sentenceOffsets: Uint32Array;
  readonly documentOffsets: Uint32Array;
  readonly sentenceSpans?: Uint32Array;
  /** N x 2, when asked for: where each token starts and ends in its text. */
  readonly tokenSpans?: Uint32Array;
  /** The positions of the tokens that were read with TIE_BITS. */
  readonly tied?: Uint32Array;
  readonly texts: number;
  readonly ids: readonly string[];
  readonly textHashes?: Uint32Array;
  readonly metadata?: readonly Metadata[];
  readonly passages?: Passages;
  /** The notices and placeholders that were made boilerplate as they were read. */
  readonly notices?: NoticeTally;
}

export interface CuttingOptions {
  /** The size of a passage, which also bounds a sentence's. */
  readonly passageWords?: number;
  readonly cutPassages?: boolean;
  readonly locate?: boolean;
}

/** Gathers the tokens of text after text into sentences and documents. */
export class TokenStreamBuilder implements TokenSink {
  readonly #lexicon: Lexicon;
  readonly #maxSentence: number;
  readonly #passageWords: number | undefined;
  readonly #tokens = new IntList();
  readonly #abbreviations = new Map<number, boolean>();
  readonly #tied = new IntList();
  readonly #tokenSpans: IntList | undefined;
  readonly #sentenceOffsets = new IntList();
  readonly #sentenceSpans = new IntList();
  readonly #documentOffsets = new IntList();
  readonly #passageSources = new IntList();
  readonly #passageSpans = new IntList();
  readonly #textHashes = new IntList();
  readonly #ids: string[] = [];
  readonly #metadata: (Metadata | undefined)[] = [];
  #texts = 0;
  #text = '';
  #sentenceStart = 0;
  #sentenceTokens = 0;
  #lastEnd = 0;

  constructor(lexicon: Lexicon, { passageWords, cutPassages, locate }: CuttingOptions) {
    this.#lexicon = lexicon;
    this.#maxSentence = Math.min(MAX_SENTENCE, passageWords ?? MAX_SENTENCE);
    this.#passageWords = cutPassages ? passageWords : undefined;
    this.#tokenSpans = locate ? new IntList() : undefined;
    this.#sentenceOffsets.push(0);
    this.#documentOffsets.push(0);
  }

  beginText(text: string): void {
    this.#text = text;
    this.#sentenceStart = text.length - text.trimStart().length;
  }

  add(token: number, start: number, end: number, spaced = false): void {
    const count = this.#sentenceTokens;
    const follows = spaced && count !== this.#maxSentence;
    this.#tokens.push(token | (count === 0 ? AFTER_BREAK : follows ? 0 : this.#crossGap(start, token)));
    this.#tokenSpans?.push(start);
    this.#tokenSpans?.push(end);
    this.#sentenceTokens++;
    this.#lastEnd = end;
  }

  /** Ends the sentence if the gap before the next token does, and returns the bits that the gap gives that token. */
  #crossGap(nextStart: number, next: number): number {
    const full = this.#sentenceTokens === this.#maxSentence;
    const size = nextStart - this.#lastEnd;
    if (!full && size <= 2) {
      // The commonest gaps, told without making a string: none, a space, a comma or semicolon, and a full stop.
      const unit = this.#text.charCodeAt(this.#lastEnd);
      if (size === 0 || (size === 1 && unit === 0x20)) return 0;
      const isSpaced = this.#text.charCodeAt(nextStart - 1) === 0x20;
      if (size === 1 ? unit === 0xff0c : isSpaced && (unit === 0x2c || unit === 0x3b)) return AFTER_BREAK;
      if (size === 1 ? unit === 0x3002 : isSpaced && unit === 0x2e && !this.#followsAbbreviation()) {
        this.#endSentence(this.#lastEnd + 1);
        this.#sentenceStart = nextStart;
        return AFTER_BREAK;
      }
    }
    const gap = this.#text.slice(this.#lastEnd, nextStart);
    const last = this.#tokens.values[this.#tokens.length - 1];
    const tie = full ? 0 : readTie(gap, this.#text.charCodeAt(this.#lastEnd - 1), last, next, this.#lexicon);
    if (tie) {
      this.#tied.push(this.#tokens.length);
      return tie;
    }
    const found = readGap(gap, this.#lexicon.forms[last & FORM_BITS].spelling);
    if (found < 0 && !full) return found === ADJACENT ? 0 : AFTER_BREAK;
    const offset = found < 0 ? Math.max(0, gap.search(/\s/)) : found;
    this.#endSentence(this.#lastEnd + offset);
    this.#sentenceStart = nextStart - gap.slice(offset).trimStart().length;
    return AFTER_BREAK;
  }

  #followsAbbreviation(): boolean {
    const form = this.#tokens.values[this.#tokens.length - 1] & FORM_BITS;
    let found = this.#abbreviations.get(form);
    if (found === undefined)
      this.#abbreviations.set(form, (found = isAbbreviation(this.#lexicon.forms[form].spelling)));
    return found;
  }

  #endSentence(end: number): void {
    this.#sentenceOffsets.push(this.#tokens.length);
    this.#sentenceSpans.push(this.#sentenceStart);
    this.#sentenceSpans.push(end);
    this.#sentenceTokens = 0;
  }

  endText(id: string | undefined, metadata: Metadata | undefined): void {
    if (this.#sentenceTokens > 0) this.#endSentence(Math.max(this.#lastEnd, this.#text.trimEnd().length));
    if (this.#tokens.length > MAX_TOKENS) {
      throw new WebtopicsError('too-large', `A corpus holds at most ${MAX_TOKENS} tokens. Use fewer texts.`);
    }
    const name = id ?? String(this.#texts + 1);
    let first = this.#documentOffsets.values[this.#documentOffsets.length - 1];
    const ends = this.#documentEnds(first);
    const hash = hashText(this.#text);
    for (const [part, end] of ends.entries()) {
      this.#ids.push(ends.length > 1 ? `${name}#${part + 1}` : name);
      this.#textHashes.push(hash);
      this.#metadata.push(metadata);
      this.#documentOffsets.push(end);
      if (this.#passageWords === undefined) continue;
      const spans = this.#sentenceSpans.values;
      this.#passageSources.push(this.#texts);
      this.#passageSpans.push(end > first ? spans[2 * first] : 0);
      this.#passageSpans.push(end > first ? spans[2 * end - 1] : 0);
      first = end;
    }
    this.#texts++;
    this.#text = '';
  }

  /** The sentence at which each of the text's documents ends. Passages are made even, so none is a stub. */
  #documentEnds(first: number): number[] {
    const offsets = this.#sentenceOffsets.values;
    const last = this.#sentenceOffsets.length - 1;
    if (this.#passageWords === undefined) return [last];
    const total = offsets[last] - offsets[first];
    const size = total / Math.max(1, Math.round(total / this.#passageWords));
    const partOf = (s: number) => Math.floor(((offsets[s] + offsets[s + 1]) / 2 - offsets[first]) / size);
    const ends: number[] = [];
    for (let s = first + 1; s < last; s++) if (partOf(s) > partOf(s - 1)) ends.push(s);
    return [...ends, last];
  }

  build(): TokenStream {
    const sentenceOffsets = this.#sentenceOffsets.view();
    const documentOffsets = this.#documentOffsets.copy();
    return {
      lexicon: this.#lexicon,
      tokens: this.#tokens.view(),
      bounds: documentOffsets.map((sentence) => sentenceOffsets[sentence]),
      sentenceOffsets,
      documentOffsets,
      sentenceSpans: this.#sentenceSpans.copy(),
      tokenSpans: this.#tokenSpans?.view(),
      tied: this.#tied.view(),
      texts: this.#texts,
      ids: this.#ids,
      textHashes: this.#textHashes.copy(),
      metadata: this.#metadata.some(Boolean) ? this.#metadata.map((row) => row ?? {}) : undefined,
      passages:
        this.#passageWords === undefined
          ? undefined
          : { sources: this.#passageSources.copy(), spans: this.#passageSpans.copy() },
    };
  }
}
