import type { Stability } from '../../analysis/index.ts';
import type { DocumentCard, DocumentPage, Explorer, Overview, Trend, WordBar } from '../data.ts';
import { excerpt, searchPattern } from '../ranking.ts';

/** Every answer that a report can give. Documents are named by their place in `pages`. */
export interface Snapshot {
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
  /** One for each of the overview's columns; null where it has none. */
  readonly trends: readonly (Trend | null)[];
}

export function exploreSnapshot({
  overview,
  words,
  map,
  typical,
  pages,
  similar,
  trends,
}: Snapshot): Explorer {
  const list = (cards: DocumentCard[], count: number) => ({
    cards: cards.slice(0, count),
    more: cards.length > count,
  });
  return {
    words: async (topic) => words[topic],
    map: async () => map,
    typical: async (topic, count) =>
      list(
        typical[topic].map(([d, share]) => ({ ...pages[d].card, share: [topic, share] })),
        count,
      ),
    async find(query, count) {
      const pattern = searchPattern(query);
      const found = pages.filter(({ text, card }) => pattern.test(text) || pattern.test(card.id));
      return list(
        found.map(({ text, card }) => ({ ...card, excerpt: excerpt(text, 320, text.search(pattern)) })),
        count,
      );
    },
    page: async (document) => pages[document],
    similar: async (document) => similar.at(document)?.map((d) => pages[d].card) ?? [],
    trend: async (column) => trends[overview.columns.findIndex(({ name }) => name === column)]!,
  };
}
