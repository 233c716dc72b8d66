import { cell } from '@observablehq/plot';
import { largest } from '../../core/arrays.ts';
import { ACCENT, paler } from './colours.ts';
import type { Figure } from './figure.ts';
import { axisBelow, gridOptions, ROW } from './grid.ts';
import { labelMargin } from './labels.ts';

/** What the figure needs of a topic's wording. */
export interface WordRates {
  readonly groups: readonly { readonly label: string; readonly tokens: number }[];
  readonly series: readonly { readonly word: string; readonly rates: readonly (number | null)[] }[];
}

const MAX_GROUPS = 30;
const SHADES = [0, 0.25, 0.5, 1];

interface Subject {
  readonly topic: number;
  readonly name: string;
  readonly column: string;
  /** Whether the groups have an order, as periods do, so that none may be left out. */
  readonly isOrdered: boolean;
  readonly language?: string;
}

export const wordingName = (topic: number, column: string) => `words-${topic}-by-${column}`;

/** The words that set groups apart, with how much each group uses each. */
export function wordingFigure({ groups, series }: WordRates, subject: Subject): Figure {
  const { topic, name, column, isOrdered, language } = subject;
  // Each word's row must show the group that it sets apart, however small that is.
  const peaks = new Set(
    series.map(
      ({ rates }) =>
        largest(
          rates.map((rate) => rate ?? 0),
          1,
        )[0],
    ),
  );
  const sizes = groups.map(({ tokens }, g) => (peaks.has(g) ? Number.MAX_VALUE : tokens));
  const shown = largest(sizes, isOrdered ? Infinity : MAX_GROUPS).toSorted((a, b) => a - b);
  const cells = series.flatMap(({ word, rates }) => {
    const most = Math.max(...shown.map((g) => rates[g] ?? 0));
    return shown.flatMap((g) => {
      const rate = rates[g];
      return rate === null ? [] : [{ word, g, rate, shade: most && rate / most }];
    });
  });
  type Cell = (typeof cells)[number];
  const words = series.map(({ word }) => word);
  const labels = groups.map(({ label }) => label);
  const fill = (shade: number) => paler(ACCENT, 0.09 + 0.91 * shade);
  const partial =
    shown.length < groups.length
      ? ` These are ${shown.length} of ${groups.length} groups: those that use each word most, and the largest.`
      : '';
  return {
    name: wordingName(topic, column),
    title: `Words of topic ${topic} (${name}) by ${column}`,
    caption: `Shades show each word’s share of the topic, relative to its highest. A blank has too little of the topic to tell.${partial}`,
    legend: SHADES.map((shade, i) => ({
      label: ['Unused', 'A quarter', 'Half', 'The word’s highest share'][i],
      colour: fill(shade),
    })),
    language,
    height: ROW * words.length + axisBelow(shown, labels, 0).margin,
    plot(width) {
      const left = labelMargin(words, width * 0.3);
      const below = axisBelow(shown, labels, width - left.margin);
      return {
        ...gridOptions(words, left, below),
        marks: [
          cell(cells, {
            x: 'g',
            y: 'word',
            fill: ({ shade }: Cell) => fill(shade),
            title: ({ word, g, rate }: Cell) =>
              `${word}, ${labels[g]}: ${Number((1000 * rate).toPrecision(2))} in 1,000 of the topic’s words`,
          }),
        ],
      };
    },
    table: () => ({
      columns: ['word', 'group', 'share'],
      rows: cells.map(({ word, g, rate }) => [word, labels[g], rate]),
    }),
  };
}
