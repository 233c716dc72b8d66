import type { WordingOptions, WordsByGroup } from '../analysis/index.ts';
import { pairTexts } from '../analysis/paired-texts.ts';
import { LEAST_UNITS } from '../analysis/wording/compare-words.ts';
import { openWordings } from '../analysis/wording/index.ts';
import { Pacer } from '../core/pacer.ts';
import type { Results } from '../formats/write/results.ts';
import type { Wording } from './data.ts';
import { brief, excerpt } from './display.ts';
import type { TrendFinder } from './trends.ts';

const COMMON_WORDS = 6;

/** `wordsByGroup` as the views and the command ask it. A `cluster` of '' is none, and without one a likely column is chosen. */
export class WordingFinder {
  readonly #results: Results;
  readonly #trends: TrendFinder;
  #compare?: Promise<ReturnType<typeof openWordings>>;

  constructor(results: Results, trends: TrendFinder) {
    this.#results = results;
    this.#trends = trends;
  }

  async compare(column: string, options: WordingOptions): Promise<WordsByGroup> {
    const { model, corpus, signal: lasting } = this.#results;
    const { period, signal = lasting } = options;
    const compare = await (this.#compare ??= pairTexts(model, corpus, new Pacer(lasting)).then(openWordings));
    const cluster =
      options.cluster ?? (await this.#trends.likelySource([column], { period, least: LEAST_UNITS }, signal));
    const speakers =
      cluster === undefined ? (await this.#trends.sourceCandidates([column])).at(0) : undefined;
    return compare(column, { ...options, cluster: cluster || undefined, signal }, speakers);
  }

  /** For the views: every topic's wording, or that of `options.topic`. */
  async wordings(column: string, options: WordingOptions): Promise<Wording[]> {
    // The views share one choice of source, which may be the column that this one compares.
    const chosen = options.cluster === column ? { ...options, cluster: '' } : options;
    const { kind, period, cluster, topics, notes } = await this.compare(column, chosen);
    const note = [
      period && `Texts are grouped by ${period}.`,
      cluster && `Texts with the same "${cluster}" count as one.`,
      ...notes,
    ];
    return topics.map(({ groups, series }) => ({
      groups: groups.map(({ label, texts, tokens, words, distinctive }) => ({
        label: excerpt(label, 200),
        texts,
        tokens: Math.round(tokens),
        words: words.slice(0, COMMON_WORDS).map(({ word }) => word),
        distinctive: distinctive.map(({ word }) => word),
      })),
      series: series.map(({ word, rates }) => ({ word, rates: rates.map((rate) => rate && brief(rate, 3)) })),
      isOrdered: kind !== 'group',
      note: note.filter(Boolean).join(' '),
    }));
  }
}
