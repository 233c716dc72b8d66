// Every fit writes a report, so what it works out in advance is limited in time as well as in size.
import type { ColumnSummary } from '../../analysis/index.ts';
import { WebtopicsError } from '../../core/errors.ts';
import type { Results } from '../../formats/write/results.ts';
import type { Trend, Wording } from '../data.ts';
import type { FitExplorer } from '../explorer.ts';
import { holdsLabels } from '../findings.ts';
import type { Findings, Stored } from './findings.ts';

/** Over all columns: groups times topics, and the corpus's non-zeros times topics. */
const WORDING_CELLS = 1000;
const WORDING_WORK = 4e7;
const WORDING_COLUMNS = 4;
/** Over the other periods of a column of dates: groups times topics. Their work is limited as above. */
const PERIOD_CELLS = 1500;
/** Over all columns: labels times topics. */
const AGREEMENT_CELLS = 20_000;
const MAX_TOPICS_LINKED = 500;
const MAX_LINKS = 2000;
/** Dates and numbers make at most about this many groups. */
const ORDERED_GROUPS = 25;

const leftOut = (command: string) =>
  `To keep this report small and quick to make, this is left out. The workbench shows it, and so does the command “webtopics ${command}”.`;

/** A column that cannot answer must not cost the reader the whole report. */
async function orRefusal<T>(answer: Promise<T>): Promise<Stored<T>> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof WebtopicsError && error.code !== 'aborted') return error.message;
    throw error;
  }
}

async function takeWordings(
  explorer: FitExplorer,
  { model, corpus, comparison }: Results,
  columns: readonly ColumnSummary[],
) {
  const cellsOf = ({ kind, values }: ColumnSummary) =>
    model.topics * (kind === 'group' ? values : Math.min(values, ORDERED_GROUPS));
  const rank = (column: ColumnSummary) =>
    column.name === comparison?.by ? -1 : column.kind === 'date' ? 0 : cellsOf(column);
  const wordings: [string, Stored<Wording[]>][] = [];
  let cells = WORDING_CELLS;
  let turns = Math.min(WORDING_WORK / (corpus.counts.length * model.topics), WORDING_COLUMNS);
  for (const column of columns.filter(({ kind }) => kind !== 'none').toSorted((a, b) => rank(a) - rank(b))) {
    const fits = turns >= 1 && cellsOf(column) <= cells;
    wordings.push([
      column.name,
      fits
        ? await orRefusal(explorer.byGroup.wordings(column.name, { cluster: comparison?.cluster }))
        : leftOut('words'),
    ]);
    if (!fits) continue;
    cells -= cellsOf(column);
    turns--;
  }
  return wordings;
}

/** The wording by the periods that Trends offers, for the first column of dates whose wording the report holds. */
async function takePeriods(
  explorer: FitExplorer,
  { model, corpus, comparison }: Results,
  trends: readonly Trend[],
  held: Findings['wordings'],
): Promise<Findings['periods']> {
  const dated = trends.filter(({ column, period }) => period && Array.isArray(new Map(held).get(column)));
  const taken: Findings['periods'][number][] = [];
  let cells = PERIOD_CELLS;
  let turns = WORDING_WORK / (corpus.counts.length * model.topics);
  for (const { column, period, bins } of dated.filter((trend) => trend.column === dated[0].column)) {
    if (turns < 1 || bins.length * model.topics > cells) continue;
    const wordings = await orRefusal(
      explorer.byGroup.wordings(column, { period, cluster: comparison?.cluster }),
    );
    turns--;
    if (typeof wordings === 'string') continue;
    taken.push({ column, period: period!, wordings });
    cells -= bins.length * model.topics;
  }
  return taken;
}

async function takeAgreements(explorer: FitExplorer, topics: number, columns: readonly ColumnSummary[]) {
  const agreements: Findings['agreements'][number][] = [];
  let cells = AGREEMENT_CELLS;
  for (const { name, values } of columns.filter(holdsLabels)) {
    const fits = values * topics <= cells;
    agreements.push([name, fits ? await orRefusal(explorer.agreement(name)) : leftOut('agreement')]);
    if (fits) cells -= values * topics;
  }
  return agreements;
}

export async function takeFindings(
  explorer: FitExplorer,
  results: Results,
  columns: readonly ColumnSummary[],
  trends: readonly Trend[],
): Promise<Findings> {
  const { topics } = results.model;
  const links =
    topics <= MAX_TOPICS_LINKED ? await orRefusal(explorer.links(results.comparison?.cluster)) : undefined;
  const wordings = await takeWordings(explorer, results, columns);
  return {
    links:
      typeof links === 'string' || (links && links.links.length <= MAX_LINKS)
        ? links
        : leftOut('correlations'),
    wordings,
    periods: await takePeriods(explorer, results, trends, wordings),
    agreements: await takeAgreements(explorer, topics, columns),
  };
}
