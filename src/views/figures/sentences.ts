import { rectY } from '@observablehq/plot';
import type { DocumentPage, SentenceRow } from '../data.ts';
import { LINE, paler, SURFACE, TEXT } from './colours.ts';
import { type Figure, type LegendEntry, percentTick } from './figure.ts';

/** A bar for each sentence, with a part for each entry of the legend. */
function stackedBars(
  sentences: readonly SentenceRow[],
  parts: 'shares' | 'attention',
  legend: readonly LegendEntry[],
): Pick<Figure, 'legend' | 'plot' | 'table'> {
  const cells = sentences.flatMap((row) =>
    row[parts].map((y, part) => ({
      x1: row.number - 0.46,
      x2: row.number + 0.46,
      y,
      fill: legend[part].colour,
    })),
  );
  const every = Math.ceil(sentences.length / 12);
  const ticks = sentences.filter((_, s) => s % every === 0).map(({ number }) => number);
  return {
    legend,
    plot: () => ({
      marginTop: 28,
      marginBottom: 34,
      marginLeft: 44,
      x: { label: 'Sentence', tickFormat: 'd', ticks },
      y: {
        label: parts === 'shares' ? 'Share' : 'Attention',
        domain: [0, 1],
        ticks: 2,
        tickFormat: percentTick,
      },
      color: { type: 'identity' },
      marks: [rectY(cells, { x1: 'x1', x2: 'x2', y: 'y', fill: 'fill', stroke: SURFACE, strokeWidth: 0.5 })],
    }),
    table: () => ({
      columns: ['sentence', 'text', ...legend.map(({ label }) => label)],
      rows: sentences.map((row) => [row.number, row.text, ...row[parts]]),
    }),
  };
}

export function sentenceTopicsFigure(
  { card, shares, sentences = [] }: DocumentPage,
  nameOf: (topic: number) => string,
  language?: string,
): Figure {
  const legend = shares.map(([topic], rank) => ({
    label: `${topic} ${nameOf(topic)}`,
    colour: `var(--colour-${rank})`,
  }));
  return {
    name: `document-${card.document}-sentences`,
    title: `The main topics of each sentence of ${card.id}`,
    caption: 'What is left of a bar belongs to the document’s smaller topics.',
    language,
    height: 200,
    ...stackedBars(sentences, 'shares', legend),
  };
}

/** The nearer the sentence, the stronger its colour; the document is grey. */
function attentionLegend(slots: number): LegendEntry[] {
  const earlier = Array.from({ length: slots - 1 }, (_, slot) => ({
    label: slot === 0 ? 'The sentence before' : `${slot + 1} sentences back`,
    colour: paler(TEXT, 0.9 - (0.65 * slot) / (slots - 1)),
  }));
  return [...earlier, { label: 'The document', colour: LINE }];
}

export function attentionFigure({ card, sentences = [] }: DocumentPage, slots: number): Figure {
  return {
    name: `document-${card.document}-attention`,
    title: `Where each sentence of ${card.id} takes its topics from`,
    caption: 'One sentence’s attention is only a hint.',
    height: 140,
    ...stackedBars(sentences, 'attention', attentionLegend(slots)),
  };
}
