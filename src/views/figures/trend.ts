import * as Plot from '@observablehq/plot';
import { counted } from '../../core/units.ts';
import type { Adjustments, Trend } from '../data.ts';
import { percent } from '../display.ts';
import { ACCENT, seriesColour, SURFACE } from './colours.ts';
import { type Figure, percentTick } from './figure.ts';
import { labelMargin } from './labels.ts';

/** The most groups, and the most dots on lines, that are drawn. */
const MAX_GROUPS = 24;
const MAX_DOTS = 120;
/** With more groups than this, they are ranked by their share. */
const FEW_GROUPS = 12;

/** One topic's means. `stretch` numbers the runs of periods that have no gap. */
export function pointsOf({ bins }: Trend, topic: number) {
  const groups = [...new Set(bins.map(({ group }) => group))].toSorted((a = '', b = '') =>
    a.localeCompare(b, 'en', { numeric: true }),
  );
  const last = new Map<string | undefined, { position: number; stretch: number }>();
  return bins.map(
    ({ label, group, start, middle = start, value, position = 0, texts, share, low, high }, bin) => {
      const before = last.get(group);
      const stretch = before && position - before.position <= 1 ? before.stretch : bin;
      last.set(group, { position, stretch });
      return {
        label,
        group,
        place: groups.indexOf(group),
        colour: group === undefined ? ACCENT : seriesColour(groups.indexOf(group), groups.length),
        texts,
        x: middle ? new Date(middle) : value,
        stretch,
        share: share[topic],
        low: low[topic],
        high: high[topic],
      };
    },
  );
}

export type Point = ReturnType<typeof pointsOf>[number];

export const interval = ({ low, high }: Point) =>
  low === null || high === null ? 'no interval' : `${percent(low)} to ${percent(high)}`;

export const pointName = ({ label, group }: Point) => (group === undefined ? label : `${label}, ${group}`);

const title = (point: Point) =>
  `${pointName(point)}: ${percent(point.share)}\n${interval(point)}${point.texts ? `, ${counted(point.texts, 'text')}` : ''}`;

/** The points that no line reaches. */
export function isolated(points: readonly Point[]): Point[] {
  const lengths = new Map<number, number>();
  for (const { stretch } of points) lengths.set(stretch, (lengths.get(stretch) ?? 0) + 1);
  return points.filter(({ stretch }) => lengths.get(stretch) === 1);
}

/** A band would hide an interval whose neighbours have none. So where any is missing, all are drawn as bars. */
export function intervalsOf(points: readonly Point[]): { band: readonly Point[]; bars: readonly Point[] } {
  const given = points.filter(({ low }) => low !== null);
  return given.length < points.length ? { band: [], bars: given } : { band: points, bars: isolated(points) };
}

const isThin = ({ texts = Infinity, low }: Point) => texts <= 2 || low === null;

const SHARE = { label: 'Share of a text', tickFormat: percentTick, grid: true, zero: true, nice: true };
/** Hollow without an interval, or it would look exact. */
export const DOT = {
  stroke: 'colour',
  fill: ({ low, colour }: Pick<Point, 'low' | 'colour'>) => (low === null ? SURFACE : colour),
};
export const INTERVAL_BAR = { strokeOpacity: 0.3, strokeWidth: 7 };

/** An interval that is far wider than the means are high runs off the chart, so that they stay readable. */
export function shareScale(points: readonly Point[]) {
  const most = (values: number[]) => values.reduce((a, b) => Math.max(a, b), 0);
  const highest = most(points.map(({ share }) => share));
  const top = Math.min(most(points.map(({ share, high }) => high ?? share)), 2 * highest);
  return { ...SHARE, domain: [-most(points.map(({ share }) => -share)), top || 0.01], clamp: true };
}

function alongAxis(points: Point[], { column, kind, formula }: Trend, width: number): Plot.PlotOptions {
  const at = { x: 'x', y: 'share' };
  const span = { x: 'x', y1: 'low', y2: 'high' };
  const { band, bars } = intervalsOf(points);
  const areYears = kind === 'date' && typeof points[0].x === 'number';
  return {
    marginLeft: 44,
    marginTop: 28,
    marginBottom: 40,
    x: {
      label: kind === 'date' ? null : column,
      ticks: width / 90,
      inset: 6,
      ...(areYears && { tickFormat: 'd' }),
    },
    y: shareScale(points),
    color: { type: 'identity' },
    marks: [
      Plot.areaY(band, { ...span, z: 'stretch', fill: 'colour', fillOpacity: 0.16 }),
      Plot.ruleX(bars, { ...span, stroke: 'colour', ...INTERVAL_BAR, strokeWidth: 4 }),
      Plot.lineY(points, { ...at, z: 'stretch', stroke: 'colour', strokeWidth: 2 }),
      Plot.dot(formula || points.length > MAX_DOTS ? isolated(points) : points, {
        ...at,
        fill: (point: Point) => (isThin(point) ? SURFACE : point.colour),
        stroke: 'colour',
        r: 2.5,
      }),
      Plot.tip(points, Plot.pointerX({ ...at, title })),
    ],
  };
}

function byGroup(points: Point[], labels: string[], series: number, width: number): Plot.PlotOptions {
  const at = {
    x: 'share',
    y: (point: Point) => labels.indexOf(point.label) + (0.7 * (point.place + 0.5)) / series - 0.35,
  };
  const { margin, tickFormat } = labelMargin(labels, width * 0.42);
  return {
    marginLeft: margin,
    marginTop: 40,
    marginBottom: 6,
    x: { ...shareScale(points), axis: 'top', ticks: width / 110 },
    y: {
      label: null,
      tickSize: 0,
      ticks: [...labels.keys()],
      tickFormat: (row: number) => tickFormat(labels[row]),
      domain: [labels.length - 0.5, -0.5],
    },
    color: { type: 'identity' },
    marks: [
      Plot.ruleY(
        points.filter(({ low }) => low !== null),
        { y: at.y, x1: 'low', x2: 'high', stroke: 'colour', ...INTERVAL_BAR },
      ),
      Plot.dot(points, { ...at, ...DOT, r: 4 }),
      Plot.tip(points, Plot.pointerY({ ...at, title })),
    ],
  };
}

/**
 * The groups to draw, with a sentence on them if some are left out. Of too many it takes the largest. Where sizes are
 * much alike, as for countries that each speak once a year, it takes the highest shares.
 */
export function chooseGroups(points: readonly Point[]): { labels: string[]; note?: string } {
  const totals = new Map<string, { label: string; texts: number; mass: number }>();
  for (const { label, texts = 1, share } of points) {
    const before = totals.get(label) ?? { texts: 0, mass: 0 };
    totals.set(label, { label, texts: before.texts + texts, mass: before.mass + texts * share });
  }
  const groups = [...totals.values()];
  if (groups.length <= FEW_GROUPS) return { labels: [...totals.keys()] };
  const bySize = groups.toSorted((a, b) => b.texts - a.texts);
  const least = Math.ceil(bySize[0].texts / 2);
  const alike = bySize.filter(({ texts }) => texts >= least);
  const areAlike = alike.length > MAX_GROUPS;
  const labels = (areAlike ? alike : bySize.slice(0, MAX_GROUPS))
    .toSorted((a, b) => b.mass / b.texts - a.mass / a.texts)
    .slice(0, MAX_GROUPS)
    .map(({ label }) => label);
  if (labels.length === groups.length) return { labels };
  const which = areAlike
    ? `the highest shares${alike.length < groups.length ? ` among those of ${least} texts or more` : ''}`
    : 'the most texts';
  return { labels, note: `These are the ${labels.length} of ${groups.length} groups that have ${which}.` };
}

/** What was held constant and what counts together, in sentences. */
export function describeAdjustments({ holding, cluster }: Adjustments): string {
  const held = new Intl.ListFormat('en-GB').format(holding);
  return [held && `Held constant: ${held}.`, cluster && `Texts with the same ${cluster} count together.`]
    .filter(Boolean)
    .join(' ');
}

export interface TrendSubject {
  readonly topic: number;
  readonly name: string;
  readonly language?: string;
}

/** What a chart of this trend shows, whichever topics it has. */
export function describeTrend(trend: Trend, points: readonly Point[], onGroups?: string): string {
  const { formula } = trend;
  const [bottom, top] = shareScale(points).domain;
  const caption = [
    `The topic’s ${formula ? 'predicted' : 'mean'} share of a text, with a pale 95% interval.`,
    formula && `The regression is on ${formula}.`,
    describeAdjustments(trend),
    onGroups,
    trend.note,
    trend.period && 'Each point lies at the mean date of its texts.',
    points.some(({ low, high }) => (low ?? 0) < bottom || (high ?? 0) > top) &&
      'An interval that meets the edge is cut off there.',
  ];
  return caption.filter(Boolean).join(' ');
}

export function trendFigure(trend: Trend, { topic, name, language }: TrendSubject): Figure {
  const { column, split, kind, formula } = trend;
  const points = pointsOf(trend, topic);
  const groups = kind === 'group' ? chooseGroups(points) : undefined;
  const series = [...new Map(points.map((point) => [point.place, point])).values()].toSorted(
    (a, b) => a.place - b.place,
  );
  const hasHollow = groups
    ? points.some(({ low }) => low === null)
    : !formula && points.length <= MAX_DOTS && points.some(isThin);
  const columns = split === undefined ? [column] : [column, split];
  return {
    name: `topic-${topic}-by-${columns.join('-and-')}`,
    title: `Topic ${topic} (${name}) by ${columns.join(' and ')}`,
    caption:
      describeTrend(trend, points, groups?.note) +
      (hasHollow ? ' A hollow dot has no interval, or rests on one or two texts.' : ''),
    legend: series.flatMap(({ group, colour }) => (group === undefined ? [] : { label: group, colour })),
    language,
    height: groups ? 50 + (14 + 12 * series.length) * groups.labels.length : 300,
    plot: (width) =>
      groups
        ? byGroup(
            points.filter(({ label }) => groups.labels.includes(label)),
            groups.labels,
            series.length,
            width,
          )
        : alongAxis(points, trend, width),
    table: () => ({
      columns: [...columns, ...(formula ? [] : ['texts']), 'share', 'low', 'high'],
      rows: points.map(({ label, group, texts, share, low, high }) =>
        [label, group, texts, share, low, high].filter((cell) => cell !== undefined),
      ),
    }),
  };
}
