import type { Stability } from '../../analysis/index.ts';
import type { DocumentPage, Explorer, Overview, Trend, WordBar } from '../data.ts';
import { exploreFindings, type Findings } from './findings.ts';
import { excerpt, firstCards, searchPattern } from '../display.ts';

/** The data embedded in a report. Documents are numbered by their position in `pages`. */
export interface Snapshot {
  readonly findings: Findings;
  readonly overview: Overview;
  readonly names: readonly string[];
  readonly stability?: Stability;
  readonly excerpted?: string;
  /** Whether the documents are a sample of a streamed input. */
  readonly sampled: boolean;
  /** K each. */
  readonly words: readonly (readonly WordBar[])[];
  readonly map: readonly (readonly [number, number])[];
  readonly typical: readonly (readonly (readonly [document: number, share: number])[])[];
  readonly pages: readonly DocumentPage[];
  readonly similar: readonly (readonly number[])[];
  readonly trends: readonly (readonly [column: string, trend: Trend])[];
  /** The one to show first. */
  readonly column?: string;
}

export function exploreSnapshot({
  words,
  map,
  typical,
  pages,
  similar,
  trends,
  findings,
}: Snapshot): Explorer {
  return {
    ...exploreFindings(findings),
    words: async (topic) => words[topic],
    map: async () => map,
    async typical(topic, count) {
      const cards = typical[topic].map(([d, share]) => ({
        ...pages[d].card,
        share: [topic, share] as const,
      }));
      return firstCards(cards, count);
    },
    async find(query, count) {
      const pattern = searchPattern(query);
      const cards = pages
        .filter(({ text, card }) => pattern.test(text) || pattern.test(card.id))
        .map(({ text, card }) => ({ ...card, excerpt: excerpt(text, 320, text.search(pattern)) }));
      return firstCards(cards, count);
    },
    page: async (document) => pages[document],
    similar: async (document) => similar.at(document)?.map((d) => pages[d].card) ?? [],
    trend: async (column) => new Map(trends).get(column)!,
  };
}
