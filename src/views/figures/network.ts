import { arrow, dot } from '@observablehq/plot';
import type { TopicLink } from '../../analysis/index.ts';
import { ACCENT, MUTED, TEXT } from './colours.ts';
import type { Figure, FigureTable } from './figure.ts';
import { labelMargin } from './labels.ts';

const MAX_TOPICS = 40;
const MAX_LINKS = 80;
const ROW = 22;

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
  readonly language?: string;
}

/** The topics that occur together, as an arc diagram: unlike a scattered network, it has room for every name. */
export function networkFigure(links: readonly TopicLink[], { names, chosen, language }: Subject): Figure {
  const together = links.filter(({ correlation }) => correlation > 0);
  const drawn = fitting(together);
  const order = arrange(drawn);
  const labels = names.map((name, k) => `${k}  ${name}`);
  const arcs = drawn.toReversed().map(({ topics, correlation }) => {
    const [from, to] = topics.toSorted((a, b) => order.indexOf(a) - order.indexOf(b));
    const isMarked = chosen === undefined || !order.includes(chosen) || topics.includes(chosen);
    return { from, to, width: 1 + 9 * correlation, colour: isMarked ? ACCENT : MUTED };
  });
  const partial =
    drawn.length < together.length
      ? ` These are ${drawn.length} of the strongest of ${together.length} links.`
      : '';
  return {
    name: 'network',
    title: 'Topics that occur together',
    caption: `An arc joins two topics that share texts more than independent topics would. Its width is their correlation. Topics without an arc are left out.${partial}`,
    language,
    height: ROW * order.length + 10,
    plot(width) {
      const left = labelMargin(
        order.map((k) => labels[k]),
        width * 0.5,
      );
      const longest = Math.max(...arcs.map(({ from, to }) => order.indexOf(to) - order.indexOf(from)));
      // An arc that leaves at an angle a bulges by tan(a / 2) of half its chord.
      const bulge = Math.min((width - left.margin - 20) / ((ROW * longest) / 2), 0.95);
      return {
        marginLeft: left.margin + 6,
        marginTop: 5,
        marginBottom: 5,
        x: { axis: null, domain: [0, 1] },
        y: {
          type: 'point',
          domain: order,
          label: null,
          tickSize: 0,
          tickPadding: 12,
          tickFormat: (k: number) => left.tickFormat(labels[k]),
        },
        color: { type: 'identity' },
        marks: [
          arrow(arcs, {
            x: () => 0,
            y1: 'from',
            y2: 'to',
            bend: (360 / Math.PI) * Math.atan(bulge),
            headLength: 0,
            stroke: 'colour',
            strokeWidth: 'width',
            strokeOpacity: 0.55,
          }),
          dot(order, {
            x: () => 0,
            y: (k: number) => k,
            r: 4,
            fill: (k: number) => (k === chosen ? ACCENT : TEXT),
          }),
        ],
      };
    },
    table: () => linkTable(drawn, names),
  };
}
