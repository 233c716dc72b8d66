import { dot, lineY, ruleX } from '@observablehq/plot';
import type { SearchPoint } from '../../analysis/index.ts';
import { ACCENT, MUTED } from './colours.ts';
import type { Figure } from './figure.ts';

export const SEARCH_MEASURES = [
  { key: 'perplexity', name: 'Held-out perplexity', meaning: 'Lower predicts unseen words better' },
  { key: 'coherence', name: 'Coherence', meaning: 'Higher has words that occur together more' },
  { key: 'stability', name: 'Stability', meaning: 'Higher recurs more reliably' },
] as const;

export function searchFigure(
  { key, name, meaning }: (typeof SEARCH_MEASURES)[number],
  curve: readonly SearchPoint[],
  recommended?: number,
): Figure {
  const ticks = curve.map(({ topics }) => topics);
  return {
    name: `search-${key}`,
    title: `${name} by the number of topics`,
    caption: `${meaning}.${recommended ? ` The dashed line marks the recommended number, ${recommended}.` : ''}`,
    height: 210,
    plot: () => ({
      marginLeft: 50,
      marginTop: 28,
      marginBottom: 36,
      x: { type: 'log', label: 'Topics', ticks, tickFormat: String, inset: 10 },
      y: { label: name, grid: true, ticks: 4, tickFormat: ',.5~r', nice: true },
      marks: [
        ruleX(recommended ? [recommended] : [], { stroke: MUTED, strokeDasharray: '4 3' }),
        lineY(curve, { x: 'topics', y: key, stroke: ACCENT, strokeWidth: 2 }),
        dot(curve, { x: 'topics', y: key, fill: ACCENT }),
      ],
    }),
    table: () => ({ columns: ['topics', key], rows: curve.map((point) => [point.topics, point[key]]) }),
  };
}
