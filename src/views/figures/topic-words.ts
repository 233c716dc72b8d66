import { barX } from '@observablehq/plot';
import type { WordBar } from '../data.ts';
import { brief, rankWords } from '../display.ts';
import { ACCENT, LINE } from './colours.ts';
import { type Figure, percentTick } from './figure.ts';
import { labelMargin } from './labels.ts';

export interface TopicWords {
  readonly topic: number;
  readonly name: string;
  /** The topic's share of all tokens. */
  readonly size: number;
  readonly bars: readonly WordBar[];
  readonly relevance: number;
  readonly language?: string;
}

export function topicWordsFigure({ topic, name, size, bars, relevance, language }: TopicWords): Figure {
  const ranked = rankWords(bars, relevance).map((bar) => ({ ...bar, own: brief(bar.weight * size, 6) }));
  const words = ranked.map(({ word }) => word);
  const order =
    relevance === 1
      ? 'their probability in the topic'
      : `relevance at λ = ${brief(relevance)} (Sievert and Shirley, 2014)`;
  return {
    name: `topic-${topic}-words`,
    title: `Topic ${topic}: ${name}`,
    caption: `Words are ordered by ${order}.`,
    legend: [
      { label: 'Uses in this topic', colour: ACCENT },
      { label: 'Uses in other topics', colour: LINE },
    ],
    language,
    height: 44 + 17 * ranked.length,
    plot(width) {
      const { margin, tickFormat } = labelMargin(words, width / 3);
      return {
        marginLeft: margin,
        marginTop: 4,
        marginBottom: 40,
        x: { label: 'Share of all words in the corpus', tickFormat: percentTick, ticks: 6, nice: true },
        y: { type: 'band', label: null, domain: words, tickFormat, tickSize: 0, padding: 0.25 },
        marks: [
          barX(ranked, { x: 'overall', y: 'word', fill: LINE }),
          barX(ranked, { x: 'own', y: 'word', fill: ACCENT }),
        ],
      };
    },
    table: () => ({
      columns: ['topic', 'word', 'probability_in_topic', 'corpus_share_in_topic', 'corpus_share'],
      rows: ranked.map(({ word, weight, own, overall }) => [topic, word, weight, own, overall]),
    }),
  };
}
