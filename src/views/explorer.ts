import {
  type Comparison,
  similarDocuments,
  topicMap,
  type TypicalDocument,
  typicalDocuments,
  labelAgreement,
  type WordingOptions,
} from '../analysis/index.ts';
import { indices } from '../core/arrays.ts';
import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import { documentCount } from '../corpus/counts.ts';
import { relevantWords } from '../formats/write/ldavis.ts';
import type { Results } from '../formats/write/results.ts';
import { cardColumns } from './card-columns.ts';
import type {
  DocumentCard,
  DocumentList,
  Explorer,
  Links,
  SearchResults,
  Trend,
  WordBar,
  Wording,
  WordUses,
} from './data.ts';
import { brief, rankWords, RELEVANCE_STEPS } from './display.ts';
import { columnsOf } from './overview.ts';
import { DocumentReader, pageAt, type TextAt } from './reading.ts';
import { findMatches, type Matches } from './search/find.ts';
import { Query } from './search/query.ts';
import { findLinks } from './links.ts';
import { TrendFinder } from './trends.ts';
import { usesOfWord } from './word-uses.ts';
import { WordingFinder } from './wordings.ts';

const PAGE = 4000;
export const SIMILAR = 5;
/** A text's best passage goes before other texts' second best if it has this part of the very best one's share. */
const LEADING_SHARE = 0.5;

/** Answers the views' questions from a model and its corpus. */
export class FitExplorer implements Explorer {
  readonly trends: TrendFinder;
  readonly byGroup: WordingFinder;
  readonly #results: Results;
  readonly #textAt: TextAt;
  #reader?: Promise<DocumentReader>;
  #relevant?: ReturnType<typeof relevantWords>;
  #lastSearch?: { typed: string; control: AbortController; matches: Promise<Matches> };
  #lastWording?: AbortController;
  #lastTrend?: AbortController;
  #map?: ReturnType<typeof topicMap>;

  constructor(results: Results, textAt: TextAt) {
    this.#results = results;
    this.trends = new TrendFinder(results);
    this.byGroup = new WordingFinder(results, this.trends);
    this.#textAt = textAt;
  }

  reader(): Promise<DocumentReader> {
    const { model, corpus } = this.#results;
    return (this.#reader ??= columnsOf(this.#results).then(
      (columns) => new DocumentReader(model, corpus, this.#textAt, cardColumns(columns)),
    ));
  }

  async words(topic: number): Promise<WordBar[]> {
    const { model, signal } = this.#results;
    const { topicWord, vocabulary } = model;
    const V = vocabulary.length;
    const relevant = await (this.#relevant ??= relevantWords(model, new Pacer(signal)));
    const candidates = relevant
      .wordsOf(topic)
      .toSorted((a, b) => a - b)
      .map((w) => ({ w, weight: topicWord[topic * V + w], overall: relevant.marginal[w] }));
    const shown = new Set(
      indices(RELEVANCE_STEPS + 1).flatMap((step) => rankWords(candidates, step / RELEVANCE_STEPS)),
    );
    return candidates
      .filter((candidate) => shown.has(candidate))
      .map(({ w, weight, overall }) => ({
        word: vocabulary[w],
        weight: brief(weight, 7),
        overall: brief(overall, 7),
      }));
  }

  async uses(word: string): Promise<WordUses | string> {
    const found = await (await this.reader()).findWord(word);
    return typeof found === 'string' ? found : usesOfWord(this.#results.model, found);
  }

  async map() {
    const { model, signal } = this.#results;
    const { x, y } = await (this.#map ??= topicMap(model, { signal }));
    return x.map((_, k) => [brief(x[k]), brief(y[k])] as const);
  }

  /** For variety, each text that is much about the topic gives its best passage before any gives another. */
  async #rank(topic: number, count: number): Promise<TypicalDocument[]> {
    const { model, corpus, signal } = this.#results;
    const best = await typicalDocuments(model, topic, { count, passages: corpus.passages, signal });
    if (!corpus.passages) return best;
    const weak = best.findIndex(({ share }) => share < LEADING_SHARE * best[0].share);
    const leaders = weak < 0 ? best : best.slice(0, weak);
    if (leaders.length === count) return leaders;
    const taken = new Set(leaders.map(({ document }) => document));
    const all = await typicalDocuments(model, topic, { count, signal });
    return [...leaders, ...all.filter(({ document }) => !taken.has(document))];
  }

  async typical(topic: number, count: number): Promise<DocumentList> {
    const [reader, ranked] = [await this.reader(), await this.#rank(topic, count + 1)];
    const cards = ranked
      .slice(0, count)
      .map(({ document, share }) => reader.card(document, { share: [topic, brief(share)] }));
    return { cards, more: ranked.length > count };
  }

  /** The last search's matches are kept for "Show more". A new search ends it, so that typing does not pile up work. */
  #matches(typed: string, reader: DocumentReader): Promise<Matches> {
    if (this.#lastSearch?.typed === typed) return this.#lastSearch.matches;
    this.#lastSearch?.control.abort();
    const { corpus } = this.#results;
    const documents = {
      count: documentCount(corpus),
      text: (d: number) => reader.text(d),
      heading: (d: number) => reader.heading(d),
      source: (d: number) => corpus.passages?.sources[d] ?? d,
    };
    const control = new AbortController();
    this.#lastSearch = { typed, control, matches: findMatches(documents, new Query(typed), control.signal) };
    return this.#lastSearch.matches;
  }

  async find(typed: string, count: number): Promise<SearchResults> {
    const [reader, query] = [await this.reader(), new Query(typed)];
    const { positions, phrases, texts } = await this.#matches(typed, reader);
    const cards = positions.slice(0, count).map((d) => {
      const text = reader.text(d);
      const at = query.firstAt(text);
      return { ...reader.card(d, { at }), page: pageAt(text, at, PAGE) };
    });
    return { cards, more: positions.length > count, documents: positions.length, phrases, texts };
  }

  async page(document: number, page: number) {
    if (document >= documentCount(this.#results.corpus))
      throw new WebtopicsError('invalid-option', 'These texts have no such document.');
    return (await this.reader()).page(document, page, PAGE);
  }

  async similar(document: number): Promise<DocumentCard[]> {
    const { model, corpus } = this.#results;
    if (document >= documentCount(corpus)) return [];
    const reader = await this.reader();
    const options = { count: SIMILAR, passages: corpus.passages };
    const ranked = await similarDocuments(model, reader.original(document), options);
    return ranked.map((other) => reader.card(other.document));
  }

  /** A new question ends the last, so that stepping through the topics does not pile up work. */
  async wording(topic: number, column: string, options: WordingOptions): Promise<Wording> {
    this.#lastWording?.abort();
    const { signal } = (this.#lastWording = new AbortController());
    return (await this.byGroup.wordings(column, { ...options, topic, signal }))[0];
  }

  async links(chosen?: string): Promise<Links> {
    const { links, whyNone, notes, cluster } = await findLinks(this.#results, this.trends, chosen);
    const short = links.map(({ topics, correlation, low, high, ratio }) => ({
      topics,
      correlation: brief(correlation),
      low: brief(low),
      high: brief(high),
      ratio: brief(ratio),
    }));
    return { links: short, whyNone, notes, cluster };
  }

  agreement(column: string) {
    const { model, corpus, signal } = this.#results;
    return labelAgreement(model, corpus, column, { signal });
  }

  /** A new question ends the last. */
  trend(column: string, comparison: Comparison): Promise<Trend> {
    this.#lastTrend?.abort();
    this.#lastTrend = new AbortController();
    return this.trends.trend(column, comparison, this.#lastTrend.signal);
  }
}
