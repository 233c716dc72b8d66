// What the command `effects` prints, and its CSV files.
import { parseFormula } from '../analysis/effects/formula.ts';
import type { Effects, TestedEstimate } from '../analysis/index.ts';
import type { Trend } from '../views/data.ts';
import { pointRange, points, pValue } from '../views/figures/difference.ts';
import type { FigureTable } from '../views/figures/figure.ts';
import { describeAdjustments, interval, pointName, pointsOf } from '../views/figures/trend.ts';
import { formatTable, percent } from './terminal.ts';

/** More blocks than this are left to the files. */
const MAX_BLOCKS = 15;

const snakeCase = (field: string) => field.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function toTable<Row extends { topic: number }>(
  rows: readonly Row[],
  fields: (keyof Row & string)[],
  names: readonly string[],
): FigureTable {
  const cell = (value: unknown) => (Number.isNaN(value) ? null : (value as string | number | undefined));
  return {
    columns: ['topic', 'name', ...fields.map(snakeCase)],
    rows: rows.map((row) => [row.topic, names[row.topic], ...fields.map((field) => cell(row[field]))]),
  };
}

export function effectTables({ coefficients, contrasts, curves }: Effects, names: readonly string[]) {
  const estimate = ['estimate', 'standardError', 'low', 'high'] as const;
  const test = [...estimate, 'df', 'p', 'adjustedP'] as const;
  return {
    coefficients: toTable(coefficients, ['term', ...test], names),
    contrasts: toTable(contrasts, ['column', 'level', 'reference', ...test], names),
    curves: toTable(curves, ['column', 'value', 'split', 'group', ...estimate], names),
  };
}

export function meansTable(trend: Trend, names: readonly string[]): FigureTable {
  const rows = names.flatMap((_, topic) =>
    pointsOf(trend, topic).map((point) => ({ ...point, topic, value: point.label })),
  );
  return toTable(
    rows,
    ['value', ...(trend.split === undefined ? [] : (['group'] as const)), 'texts', 'share', 'low', 'high'],
    names,
  );
}

/** Every mean of a few topics, or else where each topic is lowest and highest. */
export function describeMeans(trend: Trend, topics: readonly number[], names: readonly string[]): string[] {
  const by = [trend.column, trend.split ?? []].flat().join(' and ');
  const heading = (subject: string) => `${subject} by ${by}. ${describeAdjustments(trend)}`.trim();
  if (topics.length < names.length) {
    return topics.map((topic) => {
      const rows = pointsOf(trend, topic).map((point) => [
        percent(point.share),
        interval(point),
        String(point.texts),
        pointName(point),
      ]);
      return `${heading(`Topic ${topic} (${names[topic]})`)}\n${formatTable([['Share', '95% interval', 'Texts', by], ...rows])}`;
    });
  }
  const rows = topics.map((topic) => {
    const ranked = pointsOf(trend, topic).toSorted((a, b) => a.share - b.share);
    const [lowest, highest] = [ranked[0], ranked.at(-1)!];
    return [
      String(topic),
      percent(lowest.share),
      percent(highest.share),
      `${names[topic]}: most in ${pointName(highest)}`,
    ];
  });
  return [`${heading('Mean shares')}\n${formatTable([['Topic', 'Lowest', 'Highest', 'Name'], ...rows])}`];
}

/** A table for each contrast and, with `slopes`, for each straight line. A curve's coefficients mean nothing alone. */
export function describeEffects(
  effects: Effects,
  topics: readonly number[],
  names: readonly string[],
  slopes: boolean,
): string[] {
  const blocks = new Map<string, TestedEstimate[]>();
  function add(heading: string, row: TestedEstimate): void {
    if (!blocks.has(heading)) blocks.set(heading, []);
    if (topics.includes(row.topic)) blocks.get(heading)!.push(row);
  }
  const { factors } = parseFormula(effects.formula);
  const columns = factors.map(({ column }) => column);
  for (const row of effects.contrasts) {
    const held = describeAdjustments({ holding: columns.filter((column) => column !== row.column) });
    add(`${row.column}: ${row.level} less ${row.reference}, in percentage points. ${held}`.trim(), row);
  }
  for (const row of slopes ? effects.coefficients : [])
    if (row.term !== '(Intercept)' && !/(?:^|:)s\(.*\)\[\d+\]/.test(row.term) && !/^[^:]*\]$/.test(row.term))
      add(`The coefficient of ${row.term}, in percentage points.`, row);

  const clustered = describeAdjustments({ holding: [], cluster: effects.cluster });
  const tables = [...blocks].slice(0, MAX_BLOCKS).map(([heading, rows]) => {
    if (rows.every(({ p }) => Number.isNaN(p)))
      return `${heading} It rests on a single text or source, so it has no test.`;
    const cells = rows
      .toSorted((a, b) => b.estimate - a.estimate)
      .map(({ topic, estimate, low, high, adjustedP }) => [
        String(topic),
        points(estimate),
        pointRange(low, high),
        pValue(adjustedP),
        names[topic],
      ]);
    return `${`${heading} ${clustered}`.trim()}\n${formatTable([['Topic', 'Estimate', '95% interval', 'Adjusted p', 'Name'], ...cells])}`;
  });
  const hasCurve = slopes && factors.some(({ as }) => as === 'smooth');
  const rest = [
    blocks.size > MAX_BLOCKS && `${blocks.size - MAX_BLOCKS} more tables`,
    hasCurve && 'the curves',
  ].filter(Boolean);
  return rest.length > 0 ? [...tables, `--out and --json give ${rest.join(' and ')}.`] : tables;
}
