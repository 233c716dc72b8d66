import { dot, line } from '@observablehq/plot';
import type { TopicLink } from '../../analysis/index.ts';
import { indices } from '../../core/arrays.ts';
import { ACCENT, MUTED, TEXT } from './colours.ts';
import type { Figure, FigureTable } from './figure.ts';
import { labelMargin } from './labels.ts';
import { describeAdjustments } from './trend.ts';

const MAX_TOPICS = 40;
const MAX_LINKS = 80;
const ROW = 24;
const ARC_POINTS = 32;
/** An arc is at most this many times as wide as it is tall. */
const WIDEST_ARC = 2;

export const NETWORK_NAME = 'network';

export function linkTable(links: readonly TopicLink[], names: readonly string[]): FigureTable {
  return {
    columns: ['topic_a', 'name_a', 'topic_b', 'name_b', 'correlation', 'low', 'high', 'ratio'],
    rows: links.map(({ topics: [a, b], correlation, low, high, ratio }) => [
      a,
      names[a],
      b,
      names[b],
      ...[correlation, low, high, ratio].map((value) => Number(value.toPrecision(4))),
    ]),
  };
}

/** The first links that fit the figure. */
function fitting(links: readonly TopicLink[]): TopicLink[] {
  const topics = new Set<number>();
  const kept: TopicLink[] = [];
  for (const link of links) {
    if (kept.length === MAX_LINKS) break;
    if (topics.size + link.topics.filter((k) => !topics.has(k)).length > MAX_TOPICS) continue;
    for (const k of link.topics) topics.add(k);
    kept.push(link);
  }
  return kept;
}

/** Joins runs of topics along the strongest links first, end to nearest end, so that linked topics lie close. */
function arrange(links: readonly TopicLink[]): number[] {
  const runs = new Map<number, number[]>();
  for (const {
    topics: [a, b],
  } of links) {
    const [first, second] = [runs.get(a) ?? [a], runs.get(b) ?? [b]];
    if (first === second) continue;
    if (first.indexOf(a) < (first.length - 1) / 2) first.reverse();
    if (second.indexOf(b) > (second.length - 1) / 2) second.reverse();
    const joined = [...first, ...second];
    for (const k of joined) runs.set(k, joined);
  }
  return [...new Set(runs.values())].flat();
}

interface Subject {
  /** K. */
  readonly names: readonly string[];
  /** The topic whose links stand out. */
  readonly chosen?: number;
  /** The column whose texts count together. */
  readonly cluster?: string;
  readonly language?: string;
}

/** The topics that occur together, as an arc diagram: unlike a scattered network, it has room for every name. */
export function networkFigure(
  links: readonly TopicLink[],
  { names, chosen, cluster, language }: Subject,
): Figure {
  const together = links.filter(({ correlation }) => correlation > 0);
  const drawn = fitting(together);
  const order = arrange(drawn);
  const labels = names.map((name, k) => `${k}  ${name}`);
  // Half ellipses, measured in rows.
  const points = drawn.toReversed().flatMap(({ topics, correlation }, arc) => {
    const [from, to] = topics.map((k) => order.indexOf(k));
    const isMarked = chosen === undefined || !order.includes(chosen) || topics.includes(chosen);
    return indices(ARC_POINTS + 1).map((step) => ({
      arc,
      x: Math.abs(to - from) * Math.sin((Math.PI * step) / ARC_POINTS),
      y: (from + to) / 2 + ((from - to) / 2) * Math.cos((Math.PI * step) / ARC_POINTS),
      width: 1 + 6 * correlation,
      colour: isMarked ? ACCENT : MUTED,
    }));
  });
  const partial =
    drawn.length < together.length
      ? ` These are ${drawn.length} of the strongest of ${together.length} links.`
      : '';
  return {
    name: NETWORK_NAME,
    title: 'Topics that occur together',
    caption:
      `An arc joins two topics that share texts more than independent topics would. Its width is their correlation. Topics without an arc are left out.${partial} ${describeAdjustments({ holding: [], cluster })}`.trim(),
    language,
    height: ROW * order.length,
    plot(width) {
      const left = labelMargin(
        order.map((k) => labels[k]),
        width * 0.5,
      );
      const longest = Math.max(...points.map(({ x }) => x));
      const rows = indices(order.length);
      return {
        marginLeft: left.margin + 6,
        marginTop: ROW / 2,
        marginBottom: ROW / 2,
        x: { axis: null, domain: [0, Math.max(longest, (width - left.margin) / (WIDEST_ARC * ROW))] },
        y: {
          domain: [order.length - 1, 0],
          ticks: rows,
          label: null,
          tickSize: 0,
          tickPadding: 12,
          tickFormat: (row: number) => left.tickFormat(labels[order[row]]),
        },
        color: { type: 'identity' },
        marks: [
          line(points, {
            x: 'x',
            y: 'y',
            z: 'arc',
            stroke: 'colour',
            strokeWidth: 'width',
            strokeOpacity: 0.55,
          }),
          dot(rows, {
            x: () => 0,
            y: rows,
            r: 4,
            fill: (row: number) => (order[row] === chosen ? ACCENT : TEXT),
          }),
        ],
      };
    },
    table: () => linkTable(drawn, names),
  };
}
