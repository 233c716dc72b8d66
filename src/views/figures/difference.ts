import * as Plot from '@observablehq/plot';
import { largest } from '../../core/arrays.ts';
import type { Difference, Differences } from '../data.ts';
import { ACCENT, MUTED } from './colours.ts';
import type { Figure } from './figure.ts';
import { fitLabel, labelMargin } from './labels.ts';
import { describeAdjustments, DOT, INTERVAL_BAR } from './trend.ts';

const MAX_TOPICS = 40;
export const SIGNIFICANT = 0.05;

/** A difference of shares in percentage points, with its sign. */
export function points(difference: number): string {
  return `${difference < 0 ? '-' : '+'}${Math.abs(100 * difference).toFixed(2)}`;
}

export function pointRange(low: number | null, high: number | null): string {
  return low === null || high === null || Number.isNaN(low)
    ? 'no interval'
    : `${points(low)} to ${points(high)}`;
}

export function pValue(p: number | null): string {
  return p === null || Number.isNaN(p) ? '' : p < 0.001 ? '<0.001' : p.toFixed(3);
}

/** Every topic's difference between two groups. */
export function differenceFigure(
  differences: Differences,
  pair: Difference,
  { names, language }: { readonly names: readonly string[]; readonly language?: string },
): Figure {
  const { level, reference } = pair;
  const rows = names.map((name, topic) => ({
    topic,
    label: `${topic} ${name}`,
    estimate: pair.estimate[topic],
    low: pair.low[topic],
    high: pair.high[topic],
    p: pair.adjustedP[topic],
    colour: (pair.adjustedP[topic] ?? 1) < SIGNIFICANT ? ACCENT : MUTED,
  }));
  type Row = (typeof rows)[number];
  const drawn = largest(pair.estimate.map(Math.abs), MAX_TOPICS)
    .map((topic) => rows[topic])
    .toSorted((a, b) => b.estimate - a.estimate);
  const labels = drawn.map(({ label }) => label);
  const caption = [
    `The share of a text in ${level} less that in ${reference}, with a pale 95% interval.`,
    describeAdjustments(differences),
    drawn.length < rows.length && `These are the largest ${drawn.length} of ${rows.length} differences.`,
  ];
  const at = { x: 'estimate', y: 'label' };
  const title = ({ label, estimate, low, high }: Row) =>
    `${label}\n${points(estimate)} points, ${pointRange(low, high)}`;
  return {
    title: `Topics by ${differences.column}: ${level} compared with ${reference}`,
    name: `${differences.column}-${level}-less-${reference}`,
    caption: caption.filter(Boolean).join(' '),
    legend: [
      { label: `Adjusted p under ${SIGNIFICANT}`, colour: ACCENT },
      { label: 'Not clearly different', colour: MUTED },
    ],
    language,
    height: 50 + 22 * drawn.length,
    plot(width) {
      const { margin, tickFormat } = labelMargin(labels, width * 0.42);
      return {
        marginLeft: margin,
        marginTop: 40,
        marginBottom: 6,
        x: {
          axis: 'top',
          label: `More in ${fitLabel(level, width / 4)}, in percentage points`,
          tickFormat: (value: number) => String(Number((100 * value).toPrecision(3))),
          ticks: width / 110,
          grid: true,
          nice: true,
        },
        y: { type: 'point', label: null, tickSize: 0, tickFormat, domain: labels },
        color: { type: 'identity' },
        marks: [
          Plot.ruleX([0], { stroke: MUTED }),
          Plot.ruleY(
            drawn.filter(({ low }) => low !== null),
            { y: 'label', x1: 'low', x2: 'high', stroke: 'colour', ...INTERVAL_BAR },
          ),
          Plot.dot(drawn, { ...at, ...DOT, r: 4 }),
          Plot.tip(drawn, Plot.pointerY({ ...at, title })),
        ],
      };
    },
    table: () => ({
      columns: ['topic', 'name', 'level', 'reference', 'estimate', 'low', 'high', 'adjusted_p'],
      rows: rows.map(({ topic, estimate, low, high, p }) => [
        topic,
        names[topic],
        level,
        reference,
        estimate,
        low,
        high,
        p,
      ]),
    }),
  };
}
