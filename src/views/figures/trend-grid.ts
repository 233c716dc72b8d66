import * as Plot from '@observablehq/plot';
import type { Trend } from '../data.ts';
import { LINE } from './colours.ts';
import { type Figure, percentTick } from './figure.ts';
import { fitLabel, labelMargin } from './labels.ts';
import {
  chooseGroups,
  describeTrend,
  INTERVAL_BAR,
  intervalsOf,
  isolated,
  type Point,
  pointsOf,
  shareScale,
  trendFigure,
} from './trend.ts';

const COLUMNS = 3;

/** Several topics' trends as small charts on one scale. */
export function trendGridFigure(
  trend: Trend,
  topics: readonly number[],
  { names, language }: { readonly names: readonly string[]; readonly language?: string },
): Figure {
  const single = (topic: number) => trendFigure(trend, { topic, name: names[topic] });
  const { legend = [] } = single(topics[0]);
  const by = [trend.column, ...(trend.split === undefined ? [] : [trend.split])];
  const panels = topics.map((topic, i) => ({ topic, fx: i % COLUMNS, fy: Math.floor(i / COLUMNS) }));
  const groups = trend.kind === 'group' ? chooseGroups(pointsOf(trend, topics[0])) : undefined;
  const labels = groups?.labels;
  const rows = Math.ceil(topics.length / COLUMNS);
  const height = 60 + rows * (labels ? 40 + 15 * labels.length : 120);

  function plot(width: number): Plot.PlotOptions {
    const inPanels = (choose: (points: Point[]) => readonly Point[]) =>
      panels.flatMap(({ topic, fx, fy }) =>
        choose(pointsOf(trend, topic)).map((point) => ({ ...point, fx, fy })),
      );
    const points = inPanels((all) => all.filter(({ label }) => labels?.includes(label) ?? true));
    const { margin, tickFormat } = labelMargin(labels ?? ['100%'], width / 4);
    const facet = { fx: 'fx', fy: 'fy' };
    const share = { ...shareScale(points), ticks: 3, tickFormat: percentTick };
    const heading = ({ topic }: { topic: number }) =>
      fitLabel(`${topic} ${names[topic]}`, (width - margin) / COLUMNS - 24);
    const common = {
      marginLeft: margin + 6,
      marginTop: 20,
      marginBottom: 40,
      fx: { axis: null, padding: 0.1 },
      fy: { axis: null, paddingInner: (30 * rows) / (height - 50), paddingOuter: 0 },
      color: { type: 'identity' as const },
    };
    const frames = [
      Plot.frame({ stroke: LINE }),
      Plot.text(panels, { ...facet, text: heading, frameAnchor: 'top-left', dy: -15 }),
    ];
    if (labels) {
      const withInterval = points.filter(({ low }) => low !== null);
      return {
        ...common,
        x: { ...share, insetRight: 10 },
        y: { type: 'point', label: null, domain: labels, tickFormat, tickSize: 0 },
        marks: [
          frames,
          Plot.ruleY(withInterval, {
            ...facet,
            y: 'label',
            x1: 'low',
            x2: 'high',
            stroke: 'colour',
            ...INTERVAL_BAR,
          }),
          Plot.dot(points, { ...facet, x: 'share', y: 'label', fill: 'colour' }),
        ],
      };
    }
    const at = { ...facet, x: 'x', y: 'share' };
    const span = { ...facet, x: 'x', y1: 'low', y2: 'high' };
    const alone = inPanels(isolated);
    const areYears = trend.kind === 'date' && typeof points[0].x === 'number';
    return {
      ...common,
      x: { label: trend.column, ticks: 3, inset: 6, ...(areYears && { tickFormat: 'd' }) },
      y: { ...share, label: null },
      marks: [
        frames,
        Plot.areaY(
          inPanels((all) => intervalsOf(all).band),
          { ...span, z: 'stretch', fill: 'colour', fillOpacity: 0.16 },
        ),
        Plot.ruleX(
          inPanels((all) => intervalsOf(all).bars),
          { ...span, stroke: 'colour', ...INTERVAL_BAR, strokeWidth: 3 },
        ),
        Plot.lineY(points, { ...at, z: 'stretch', stroke: 'colour' }),
        Plot.dot(alone, { ...at, fill: 'colour', r: 1.5 }),
      ],
    };
  }
  return {
    name: `topics-by-${by.join('-and-')}`,
    title: `Each topic’s share of a text, by ${by.join(' and ')}`,
    caption: describeTrend(
      trend,
      topics.flatMap((topic) => pointsOf(trend, topic)),
      groups?.note?.replace('highest shares', `highest shares of topic ${topics[0]}`),
    ),
    legend,
    language,
    height,
    plot,
    table() {
      const tables = topics.map((topic) => single(topic).table());
      return {
        columns: ['topic', 'name', ...tables[0].columns],
        rows: topics.flatMap((topic, i) => tables[i].rows.map((row) => [topic, names[topic], ...row])),
      };
    },
  };
}
