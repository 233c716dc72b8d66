import { wordTopics } from '../analysis/index.ts';
import { indices, largest } from '../core/arrays.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { topTopic } from '../formats/write/rows.ts';
import { evidenceOf } from '../models/evidence.ts';
import type { Model } from '../models/model-types.ts';
import { createEncoder, type Encoder } from '../text/index.ts';
import type { CardColumns, DocumentCard, DocumentPage, MarkedText, SentenceRow, Share } from './data.ts';
import { brief, excerpt, EXCERPT_LENGTH, sliceText } from './display.ts';

/** One for each colour in the style sheet. */
const MAIN_TOPICS = 5;
const MIN_SHARE = 0.03;
const SENTENCE_LENGTH = 600;
const MAX_COLUMNS = 12;
const VALUE_LENGTH = 80;
const TITLE_LENGTH = 160;
/** How many of its words are listed for a document that has only counts. */
const COUNTED_WORDS = 200;

/** The largest of K shares. */
function mainShares(shares: ArrayLike<number>): Share[] {
  return largest(shares, MAIN_TOPICS)
    .filter((k, rank) => rank === 0 || shares[k] >= MIN_SHARE)
    .map((k) => [k, brief(shares[k])]);
}

/** The text of the input at a position, if it is available. */
export type TextAt = (position: number) => string | undefined;

const pageCount = (text: string, length: number) => Math.max(Math.round(text.length / length), 1);

/** Where a page starts. Pages have about `length` characters, and end between words. */
function pageStart(text: string, page: number, length: number): number {
  if (page === 0) return 0;
  if (page >= pageCount(text, length)) return text.length;
  return page * length + text.slice(page * length, page * length + 100).search(/[\s。！？，]/) + 1;
}

/** The page that holds a position of a text. */
export function pageAt(text: string, at: number, length: number): number {
  const page = Math.min(Math.floor(at / length), pageCount(text, length) - 1);
  return at < pageStart(text, page, length) ? page - 1 : page;
}

/** Turns a fit's documents into cards and pages for display. */
export class DocumentReader {
  readonly heads: CardColumns;
  readonly #model: Model;
  readonly #corpus: Corpus;
  readonly #textAt: TextAt;
  readonly #encoder: Encoder;
  /** For each duplicate that the fit ignored, the document that it repeats. */
  readonly #originals: ReadonlyMap<number, number>;

  constructor(model: Model, corpus: Corpus, textAt: TextAt, heads: CardColumns) {
    this.#model = model;
    this.#corpus = corpus;
    this.#textAt = textAt;
    this.heads = heads;
    this.#encoder = createEncoder(model);
    this.#originals = new Map(corpus.duplicates);
  }

  /** The document whose topics stand for this one's, as in documents.csv. */
  original(d: number): number {
    return this.#originals.get(d) ?? d;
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

  /** Its title and id, which a search covers too. */
  heading(d: number): string {
    const { title } = this.heads;
    return `${title === undefined ? '' : String(this.#corpus.metadata?.[d][title] ?? '')}\n${this.#textId(d)}`;
  }

  #textId(d: number): string {
    return this.#corpus.passages ? this.#corpus.ids[d].replace(/#\d+$/, '') : this.#corpus.ids[d];
  }

  /** The first columns, and those that head the card wherever they are. */
  #cells(d: number): DocumentCard['metadata'] {
    const { title, date, groups } = this.heads;
    const id = this.#textId(d);
    return Object.entries(this.#corpus.metadata?.[d] ?? {})
      .filter(([, value]) => value !== null && value !== '' && value !== id)
      .filter(([name], place) => place < MAX_COLUMNS || [title, date, ...groups].includes(name))
      .map(([name, value]) => [
        excerpt(name, VALUE_LENGTH),
        excerpt([value].flat().join(', '), name === title ? TITLE_LENGTH : VALUE_LENGTH),
      ]);
  }

  /** `share` is shown in place of the main topic's, and the excerpt is from around position `at`. */
  card(d: number, { share, at }: { share?: Share; at?: number } = {}): DocumentCard {
    const original = this.original(d);
    const idOf = (document: number) => excerpt(this.#corpus.ids[document], TITLE_LENGTH);
    return {
      document: d,
      id: idOf(d),
      metadata: this.#cells(d),
      excerpt: excerpt(this.text(d), EXCERPT_LENGTH, at),
      tokens: this.#model.documentLengths[original],
      share: share ?? this.#shares(original)[0],
      ...(original !== d && { duplicateOf: idOf(original) }),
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
    let opening = d;
    while (passages && opening > 0 && passages.sources[opening - 1] === passages.sources[d]) opening--;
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
      const top = topTopic(sentenceTopic.subarray(s * K, (s + 1) * K));
      rows.push({
        number: s - documentOffsets[opening] + 1,
        ...(words.length > 0 && { top: [top, brief(sentenceTopic[s * K + top])] as const }),
        text: excerpt(text, SENTENCE_LENGTH),
        shares: shares.map(([k]) => brief(sentenceTopic[s * K + k])),
        attention: indices(slots).map((slot) => brief(attention[s * slots + slot])),
      });
    }
    return rows;
  }

  /** A page past the end gives the last. */
  async page(d: number, wanted: number, length: number): Promise<DocumentPage> {
    const original = this.original(d);
    const [own, card, shares] = [this.#ownText(d), this.card(d), this.#shares(original)];
    const common = { card, shares, tokens: card.tokens };
    if (own === undefined) {
      const { text, tokens } = this.#counted(d);
      const sentences = this.#sentences(d, shares, 0, length);
      return { ...common, text, marks: await this.#marks(text, d, tokens), page: 0, pages: 1, sentences };
    }
    const pages = pageCount(own, length);
    const page = Math.min(wanted, pages - 1);
    const [from, to] = [pageStart(own, page, length), pageStart(own, page + 1, length)];
    const text = sliceText(own, from, to);
    const marks = shares.length > 0 ? await this.#marks(text, original) : [];
    const sentences = original === d ? this.#sentences(d, shares, from, to) : undefined;
    return { ...common, text, marks, page, pages, sentences };
  }

  /** A typed word's place in the vocabulary, found as in a text, or why it has none. */
  async findWord(typed: string): Promise<number | string> {
    const exact = this.#model.vocabulary.indexOf(typed);
    if (exact >= 0) return exact;
    const tokens = this.#model.text?.ownTokenizer ? [] : await this.#encoder.locate(typed);
    if (tokens.length > 1) return `The model reads “${typed}” as ${tokens.length} words. Type one of them.`;
    const token = tokens.at(0);
    if (token && token.word >= 0) return token.word;
    return token?.reason === 'stop-word'
      ? `“${typed}” was removed as a stop word, so it is in no topic.`
      : `“${typed}” is not among the model’s words. The texts lack it, or it was removed as too rare, too common, too short or a number.`;
  }

  /** The topics of a new text. */
  async infer(text: string): Promise<MarkedText> {
    const { docTopic, knownTokens, unknownTokens, status } = await this.#model.infer([text]);
    const read = { text, tokens: knownTokens[0], unknownTokens: unknownTokens[0] };
    if (status[0] !== 'ok') return { ...read, marks: [], shares: [] };
    return { ...read, marks: await this.#marks(text, docTopic), shares: mainShares(docTopic) };
  }
}
