import { type Period, prevalence, similarDocuments, topicMap, typicalDocuments } from '../analysis/index.ts';
import { indices } from '../core/arrays.ts';
import { Pacer } from '../core/pacer.ts';
import { counted } from '../core/units.ts';
import { documentCount } from '../corpus/counts.ts';
import { relevantWords } from '../formats/write/ldavis.ts';
import type { Results } from '../formats/write/results.ts';
import type { DocumentCard, DocumentList, Explorer, Share, Trend, WordBar } from './data.ts';
import { brief, excerpt, firstCards, rankWords, RELEVANCE_STEPS, searchPattern } from './display.ts';
import { DocumentReader, mainShares, type TextAt } from './reading.ts';

const PAGE = 4000;
export const SIMILAR = 5;

/** Answers the views' questions from a model and its corpus. */
export class FitExplorer implements Explorer {
  readonly reading: DocumentReader;
  readonly #results: Results;
  #relevant?: ReturnType<typeof relevantWords>;
  /** Each word's main topics, by its id. */
  readonly #mainTopics = new Map<number, Share[]>();
  #map?: ReturnType<typeof topicMap>;

  constructor(results: Results, textAt: TextAt) {
    this.#results = results;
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

  async trend(column: string, period?: Period): Promise<Trend> {
    const { model, corpus, signal } = this.#results;
    const result = await prevalence(model, corpus, column, { period, signal });
    const { kind, bins, leftOut, note, period: used } = result;
    const short = (values: Float32Array) => Array.from(values, (value) => brief(value, 3));
    const notes = [
      used && `Texts are grouped by ${used}.`,
      leftOut > 0 && `Left out for lack of a value or of words: ${counted(leftOut, 'text')}.`,
      note,
    ];
    return {
      kind,
      period: used,
      note: notes.filter(Boolean).join(' '),
      bins: bins.map((bin) => ({
        ...bin,
        label: excerpt(bin.label, 200),
        share: short(bin.share),
        low: short(bin.low),
        high: short(bin.high),
      })),
    };
  }
}
