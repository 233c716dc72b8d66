import {
  type Comparison,
  similarDocuments,
  topicMap,
  typicalDocuments,
  labelAgreement,
  topicCorrelations,
  type WordingOptions,
} from '../analysis/index.ts';
import { indices } from '../core/arrays.ts';
import { Pacer } from '../core/pacer.ts';
import { documentCount } from '../corpus/counts.ts';
import { relevantWords } from '../formats/write/ldavis.ts';
import type { Results } from '../formats/write/results.ts';
import type { DocumentCard, DocumentList, Explorer, Links, Share, Trend, WordBar, Wording } from './data.ts';
import { brief, firstCards, rankWords, RELEVANCE_STEPS, searchPattern } from './display.ts';
import { DocumentReader, mainShares, type TextAt } from './reading.ts';
import { TrendFinder } from './trends.ts';
import { WordingFinder } from './wordings.ts';

const PAGE = 4000;
export const SIMILAR = 5;

/** Answers the views' questions from a model and its corpus. */
export class FitExplorer implements Explorer {
  readonly reading: DocumentReader;
  readonly trends: TrendFinder;
  readonly byGroup: WordingFinder;
  readonly #results: Results;
  #relevant?: ReturnType<typeof relevantWords>;
  /** Each word's main topics, by its id. */
  readonly #mainTopics = new Map<number, Share[]>();
  #lastWording?: AbortController;
  #lastTrend?: AbortController;
  #map?: ReturnType<typeof topicMap>;

  constructor(results: Results, textAt: TextAt) {
    this.#results = results;
    this.trends = new TrendFinder(results);
    this.byGroup = new WordingFinder(results, this.trends);
    this.reading = new DocumentReader(results.model, results.corpus, textAt);
  }

  #mainTopicsOf(w: number, overall: number): Share[] {
    const { topicWord, topicSizes, vocabulary } = this.#results.model;
    const share = (size: number, k: number) => (size * topicWord[k * vocabulary.length + w]) / overall;
    if (!this.#mainTopics.has(w)) this.#mainTopics.set(w, mainShares(topicSizes.map(share)));
    return this.#mainTopics.get(w)!;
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
        topics: this.#mainTopicsOf(w, overall),
      }));
  }

  async map() {
    const { model, signal } = this.#results;
    const { x, y } = await (this.#map ??= topicMap(model, { signal }));
    return x.map((_, k) => [brief(x[k]), brief(y[k])] as const);
  }

  async typical(topic: number, count: number): Promise<DocumentList> {
    const { model, corpus, signal } = this.#results;
    // One passage of each text gives variety, but only where there are enough texts.
    const passages = (corpus.summary?.texts ?? 0) > count ? corpus.passages : undefined;
    const ranked = await typicalDocuments(model, topic, { count: count + 1, passages, signal });
    const cards = ranked
      .slice(0, count)
      .map(({ document, share }) => this.reading.card(document, { share: [topic, brief(share)] }));
    return { cards, more: ranked.length > count };
  }

  async find(query: string, count: number): Promise<DocumentList> {
    const { corpus } = this.#results;
    const [pattern, pacer] = [searchPattern(query), new Pacer()];
    const cards: DocumentCard[] = [];
    for (let d = 0; d < documentCount(corpus) && cards.length <= count; d++) {
      const at = this.reading.text(d).search(pattern);
      if (at >= 0 || pattern.test(corpus.ids[d])) cards.push(this.reading.card(d, { at }));
      if (d % 256 === 0 && pacer.due) await pacer.pause();
    }
    return firstCards(cards, count);
  }

  page(document: number, page: number) {
    return this.reading.page(document, page, PAGE);
  }

  async similar(document: number): Promise<DocumentCard[]> {
    const { model, corpus } = this.#results;
    const ranked = await similarDocuments(model, document, { count: SIMILAR, passages: corpus.passages });
    return ranked.map((other) => this.reading.card(other.document));
  }

  /** A new question ends the last, so that stepping through the topics does not pile up work. */
  async wording(topic: number, column: string, options: WordingOptions): Promise<Wording> {
    this.#lastWording?.abort();
    const { signal } = (this.#lastWording = new AbortController());
    return (await this.byGroup.wordings(column, { ...options, topic, signal }))[0];
  }

  async links(cluster?: string): Promise<Links> {
    const { model, corpus, signal } = this.#results;
    const { links, whyNone, notes } = await topicCorrelations(model, corpus, {
      cluster: cluster || undefined,
      signal,
    });
    const short = links.map(({ topics, correlation, low, high, ratio }) => ({
      topics,
      correlation: brief(correlation),
      low: brief(low),
      high: brief(high),
      ratio: brief(ratio),
    }));
    const counting = cluster ? [`Texts with the same "${cluster}" count as one.`] : [];
    return { links: short, whyNone, notes: [...counting, ...notes] };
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
