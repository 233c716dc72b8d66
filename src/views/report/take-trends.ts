import type { ColumnSummary, Comparison, Period } from '../../analysis/index.ts';
import { WebtopicsError } from '../../core/errors.ts';
import { counted } from '../../core/units.ts';
import type { Results } from '../../formats/write/results.ts';
import type { Overview, Trend } from '../data.ts';
import type { FitExplorer } from '../explorer.ts';
import type { ReportPlan } from './contents.ts';

/* These limits keep a report from growing with its corpus. */
/** Bins times topics, over all columns. */
const TREND_CELLS = 150_000;
/** The same for one trend by another period than the usual one. */
const PERIOD_CELLS = 10_000;
/** The columns of dates that get other periods. */
const DATE_COLUMNS = 2;
/** Documents times other periods, for each of those columns. The periods on either side of the usual one are always tried. */
const PERIOD_WORK = 100_000;

/** Choices that were made for one column may be refused for another, which is then shown without them. */
async function takeTrend(
  { trends }: FitExplorer,
  name: string,
  comparison: Comparison,
  signal?: AbortSignal,
): Promise<Trend> {
  try {
    return await trends.trend(name, comparison, signal);
  } catch (error) {
    if (!(error instanceof WebtopicsError) || error.code === 'aborted') throw error;
    const plain = await trends.trend(name, { cluster: '' }, signal);
    return {
      ...plain,
      note: `${plain.note} The chosen comparison could not be made. ${error.message}`.trim(),
    };
  }
}

const cellsOf = ({ bins, differences }: Trend) =>
  (bins.length + (differences?.pairs.length ?? 0)) * (bins.at(0)?.share.length ?? 0);

/** A column's trends by its other periods, the nearest to the usual one first. */
async function takeOtherPeriods(
  explorer: FitExplorer,
  { name, periods = [] }: ColumnSummary,
  usual: Period,
  { corpus, comparison = {}, signal }: Results,
): Promise<Trend[]> {
  const { formula: _formula, reference: _reference, ...choices } = comparison;
  const others: Trend[] = [];
  const distance = (period: Period) => Math.abs(periods.indexOf(period) - periods.indexOf(usual));
  const nearest = periods.filter((period) => period !== usual).toSorted((a, b) => distance(a) - distance(b));
  for (const period of nearest.slice(0, Math.max(PERIOD_WORK / corpus.ids.length, 2))) {
    const trend = await takeTrend(explorer, name, { ...choices, by: name, period }, signal);
    if (trend.period === period && cellsOf(trend) <= PERIOD_CELLS) others.push(trend);
  }
  return others;
}

/**
 * As many trends as the limits allow, the chosen one and dates first, and the overview with only their columns and
 * periods. A column's first trend is the one to show until the reader chooses a period.
 */
export async function takeTrends(
  explorer: FitExplorer,
  overview: Overview,
  results: Results,
  { uses }: ReportPlan,
) {
  const { comparison = {}, signal } = results;
  const usable = ['date', 'group', 'number']
    .flatMap((wanted) =>
      overview.columns.filter(({ name, kind }) => kind === wanted && uses.get(name) !== 'none'),
    )
    .toSorted((a, b) => Number(b.name === comparison.by) - Number(a.name === comparison.by));
  const trends: Trend[] = [];
  let room = TREND_CELLS;
  function keep(trend: Trend): void {
    if (cellsOf(trend) > room) return;
    trends.push(trend);
    room -= cellsOf(trend);
  }
  for (const { name } of usable) keep(await takeTrend(explorer, name, comparison, signal));
  const lost = usable.length - trends.length;
  for (const { column, period } of trends.filter((trend) => trend.period).slice(0, DATE_COLUMNS)) {
    const summary = usable.find(({ name }) => name === column)!;
    (await takeOtherPeriods(explorer, summary, period!, results)).forEach(keep);
  }

  const columns = overview.columns.flatMap((column) => {
    const own = trends.filter((trend) => trend.column === column.name);
    if (own.length === 0) return [];
    const periods = column.periods?.filter((period) => own.some((trend) => trend.period === period));
    return [{ ...column, periods }];
  });
  const notes = [...overview.notes];
  if (lost > 0) notes.push(`To keep this file small, the trends of ${counted(lost, 'column')} are left out.`);
  return { overview: { ...overview, columns, notes }, trends, column: comparison.by };
}
