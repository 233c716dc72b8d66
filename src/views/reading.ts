import { wordTopics } from '../analysis/index.ts';
import { indices, largest } from '../core/arrays.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { evidenceOf } from '../models/evidence.ts';
import type { Model } from '../models/model-types.ts';
import { createEncoder, type Encoder } from '../text/index.ts';
import type { DocumentCard, DocumentPage, MarkedText, SentenceRow, Share } from './data.ts';
import { brief, excerpt, sliceText } from './display.ts';

/** One for each colour in the style sheet. */
const MAIN_TOPICS = 5;
const MIN_SHARE = 0.03;
const EXCERPT_LENGTH = 320;
const SENTENCE_LENGTH = 600;
const MAX_COLUMNS = 12;
const VALUE_LENGTH = 80;
/** How many of its words are listed for a document that has only counts. */
const COUNTED_WORDS = 200;

/** The largest of K shares. */
export function mainShares(shares: ArrayLike<number>): Share[] {
  return largest(shares, MAIN_TOPICS)
    .filter((k, rank) => rank === 0 || shares[k] >= MIN_SHARE)
    .map((k) => [k, brief(shares[k])]);
}

/** The text of the input at a position, if it is available. */
export type TextAt = (position: number) => string | undefined;

/** Turns a fit's documents into cards and pages for display. */
export class DocumentReader {
  readonly #model: Model;
  readonly #corpus: Corpus;
  readonly #textAt: TextAt;
  readonly #encoder: Encoder;

  constructor(model: Model, corpus: Corpus, textAt: TextAt) {
    [this.#model, this.#corpus, this.#textAt, this.#encoder] = [model, corpus, textAt, createEncoder(model)];
  }

  #shares(d: number): Share[] {
    const { topics: K, docTopic, documentLengths } = this.#model;
    return evidenceOf(documentLengths[d]) === 'ok' ? mainShares(docTopic.subarray(d * K, (d + 1) * K)) : [];
  }

  #ownText(d: number): string | undefined {
    const { passages } = this.#corpus;
    if (!passages) return this.#textAt(d);
    return this.#textAt(passages.sources[d])?.slice(passages.spans[2 * d], passages.spans[2 * d + 1]);
  }

  /** A document known only by its counts: its commonest words, written out. */
  #counted(d: number) {
    const { offsets, words, counts, vocabulary } = this.#corpus;
    let text = '';
    const tokens = largest(counts.subarray(offsets[d], offsets[d + 1]), COUNTED_WORDS).map((i) => {
      const [word, count, start] = [words[offsets[d] + i], counts[offsets[d] + i], text.length];
      const spelling = excerpt(vocabulary[word], VALUE_LENGTH);
      text += `${spelling}${count === 1 ? '' : ` ×${brief(count)}`}, `;
      return { word, start, end: start + spelling.length };
    });
    return { text: text.slice(0, -2), tokens };
  }

  text(d: number): string {
    return this.#ownText(d) ?? this.#counted(d).text;
  }

  /** `share` is shown in place of the main topic's, and the excerpt is from around position `at`. */
  card(d: number, { share, at }: { share?: Share; at?: number } = {}): DocumentCard {
    const own = this.#corpus.passages ? this.#corpus.ids[d].replace(/#\d+$/, '') : this.#corpus.ids[d];
    const cells = Object.entries(this.#corpus.metadata?.[d] ?? {}).filter(
      ([, value]) => value !== null && value !== '' && value !== own,
    );
    return {
      document: d,
      id: excerpt(this.#corpus.ids[d], 2 * VALUE_LENGTH),
      metadata: cells
        .slice(0, MAX_COLUMNS)
        .map(([name, value]) => [excerpt(name, VALUE_LENGTH), excerpt(String(value), VALUE_LENGTH)]),
      excerpt: excerpt(this.text(d), EXCERPT_LENGTH, at),
      tokens: this.#model.documentLengths[d],
      share: share ?? this.#shares(d)[0],
    };
  }

  /** `document` is a position or K shares. Without `tokens`, they are found in the text. */
  async #marks(
    text: string,
    document: number | Float32Array,
    tokens?: readonly { word: number; start: number; end: number }[],
  ) {
    // A custom tokeniser is not available here, so its texts go unmarked.
    const located = tokens ?? (this.#model.text?.ownTokenizer ? [] : await this.#encoder.locate(text));
    return wordTopics(this.#model, document, located)
      .filter(({ topic }) => topic >= 0)
      .map(({ start, end, topic }) => [start, end, topic] as const);
  }

  /** The sentences of document d that start from `from` up to `to` in its text. */
  #sentences(d: number, shares: readonly Share[], from: number, to: number): SentenceRow[] | undefined {
    const { topics: K, sentenceTopic, attention, meanAttention } = this.#model;
    const { sequence, passages, vocabulary } = this.#corpus;
    if (!sequence || !sentenceTopic || !attention || !meanAttention) return undefined;
    const { documentOffsets, sentenceOffsets, sentenceSpans, tokens } = sequence;
    const [first, slots, origin] = [documentOffsets[d], meanAttention.length, passages?.spans[2 * d] ?? 0];
    const own = sentenceSpans && this.#ownText(d);
    const rows: SentenceRow[] = [];
    let start = 0;
    for (let s = first; s < documentOffsets[d + 1] && start < to; s++) {
      if (own) start = sentenceSpans[2 * s] - origin;
      if (start < from || start >= to) continue;
      const words = tokens.subarray(sentenceOffsets[s], sentenceOffsets[s + 1]);
      const text = own
        ? own.slice(start, sentenceSpans[2 * s + 1] - origin)
        : Array.from(words, (w) => vocabulary[w]).join(' ');
      start += text.length;
      rows.push({
        number: s - first + 1,
        text: excerpt(text, SENTENCE_LENGTH),
        shares: shares.map(([k]) => brief(sentenceTopic[s * K + k])),
        attention: indices(slots).map((slot) => brief(attention[s * slots + slot])),
      });
    }
    return rows;
  }

  /** Pages have about `length` characters, and end between words. */
  async page(d: number, page: number, length: number): Promise<DocumentPage> {
    const [own, card, shares] = [this.#ownText(d), this.card(d), this.#shares(d)];
    const common = { card, shares, tokens: card.tokens };
    if (own === undefined) {
      const { text, tokens } = this.#counted(d);
      const sentences = this.#sentences(d, shares, 0, length);
      return { ...common, text, marks: await this.#marks(text, d, tokens), pages: 1, sentences };
    }
    const pages = Math.max(Math.round(own.length / length), 1);
    function boundary(n: number): number {
      if (n === 0 || n >= pages) return n === 0 ? 0 : own!.length;
      return n * length + own!.slice(n * length, n * length + 100).search(/[\s。！？，]/) + 1;
    }
    const [from, to] = [boundary(page), boundary(page + 1)];
    const text = sliceText(own, from, to);
    const marks = shares.length > 0 ? await this.#marks(text, d) : [];
    return { ...common, text, marks, pages, sentences: this.#sentences(d, shares, from, to) };
  }

  /** The topics of a new text. */
  async infer(text: string): Promise<MarkedText> {
    const { docTopic, knownTokens, unknownTokens, status } = await this.#model.infer([text]);
    const read = { text, tokens: knownTokens[0], unknownTokens: unknownTokens[0] };
    if (status[0] !== 'ok') return { ...read, marks: [], shares: [] };
    return { ...read, marks: await this.#marks(text, docTopic), shares: mainShares(docTopic) };
  }
}
