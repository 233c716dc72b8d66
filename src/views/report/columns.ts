// Decides which columns a report may show. The views then get rows that hold nothing else, so that no chart, table or
// note can tell more than was allowed.
import {
  type Column,
  type ColumnSummary,
  prevalenceColumns,
  readColumn,
  textStarts,
} from '../../analysis/columns.ts';
import { parseFormula } from '../../analysis/effects/formula.ts';
import { sourceCandidates } from '../../analysis/effects/likely-source.ts';
import type { Comparison } from '../../analysis/effects/options.ts';
import { sum } from '../../core/arrays.ts';
import { Pacer } from '../../core/pacer.ts';
import type { Corpus, Metadata } from '../../corpus/corpus.ts';
import { chosenColumns, type ReportOptions } from '../../formats/write/report-options.ts';
import type { Results } from '../../formats/write/results.ts';
import { shortenPaths } from './ids.ts';
import {
  hasCategoryName,
  hasPersonalName,
  haveCommonNames,
  isAddress,
  lookLikeAccounts,
  lookLikeNames,
  OUTSIDE_PATH,
} from './personal.ts';
import type { Redactor } from './removed-words.ts';

/** The most columns that are charted. */
const MAX_CHARTED = 20;
/** More groups than this, or smaller ones on average, are often people, unless the column's name says otherwise. */
const MAX_GROUPS = 30;
const TEXTS_PER_GROUP = 5;
/** A group of fewer texts is charted under a number. */
const MIN_TEXTS = 3;

/** 'full' is beside each excerpt and in the charts; 'charts' is only as the labels of means over many texts. */
export type ColumnUse = 'full' | 'charts' | 'none';

export interface ColumnPlan {
  readonly uses: ReadonlyMap<string, ColumnUse>;
  /** The columns that the charts need, shown or not. */
  readonly needed: readonly Column[];
}

const withoutFactor = (name: string) => /^factor\((.+)\)$/s.exec(name)?.[1] ?? name;

/** The columns whose values label a comparison's charts. */
export function chartedBy({ by, split }: Comparison = {}): string[] {
  return [by, split].filter((name) => name !== undefined).map(withoutFactor);
}

function usedBy(comparison: Comparison = {}): string[] {
  const { holding = [], cluster = '', formula } = comparison;
  const factors = formula ? parseFormula(formula).factors.map(({ column }) => column) : [];
  return [...chartedBy(comparison), ...holding.map(withoutFactor), cluster, ...factors];
}

const groupsOf = ({ items, values }: Column) => (items ? [...new Set(items.flat())] : values);

/** `isAsked` is for a column that the user compared by, which is then left out only on clear signs. */
function isSafeToChart(column: Column, isAsked: boolean): boolean {
  const { name, kind } = column.summary;
  if (kind === 'date') return true;
  if (kind === 'number') return !lookLikeAccounts(column.values);
  const groups = groupsOf(column);
  const identifying = groups.filter((group) => isAddress(group) || OUTSIDE_PATH.test(group));
  if (10 * identifying.length > groups.length || lookLikeAccounts(groups) || haveCommonNames(groups))
    return false;
  const areFew = groups.length <= Math.min(MAX_GROUPS, Math.max(2, sum(column.uses) / TEXTS_PER_GROUP));
  return hasCategoryName(name) || (!lookLikeNames(groups) && (isAsked || areFew));
}

export async function planColumns(results: Results, options: ReportOptions): Promise<ColumnPlan> {
  const { corpus, source, comparison, signal } = results;
  const asked = chartedBy(comparison);
  // A record's title is in its metadata too, but is shown as part of its text.
  const summaries = (await prevalenceColumns(corpus, { signal })).filter(
    ({ name }) => !source?.textColumns?.includes(name),
  );
  const chosen = chosenColumns(
    summaries.map(({ name }) => name),
    options,
  );
  const helping = new Set([...usedBy(comparison), ...sourceCandidates(summaries)]);
  const rank = ({ name, kind }: ColumnSummary) =>
    asked.includes(name) ? -2 : chosen.includes(name) ? -1 : ['date', 'group', 'number'].indexOf(kind);
  const uses = new Map<string, ColumnUse>(
    summaries.map(({ name }) => [name, chosen.includes(name) ? 'full' : 'none']),
  );
  const starts = textStarts(corpus);
  const needed: Column[] = [];
  let charted = 0;
  for (const { name, kind } of summaries.toSorted((a, b) => rank(a) - rank(b))) {
    const isChosen = chosen.includes(name);
    const mayChart = kind !== 'none' && (isChosen || (charted < MAX_CHARTED && !hasPersonalName(name)));
    if (!mayChart && !helping.has(name)) continue;
    const column = await readColumn(corpus, name, starts, new Pacer(signal));
    const isCharted = mayChart && (isChosen || isSafeToChart(column, asked.includes(name)));
    if (isCharted) charted++;
    if (isCharted && !isChosen) uses.set(name, 'charts');
    if (isCharted || helping.has(name)) needed.push(column);
  }
  return { uses, needed };
}

/** What stands for each of a column's values; undefined where the value itself may. */
function standIns(column: Column, use: ColumnUse, redactor: Redactor): (string | undefined)[] {
  const { values, uses, items, dates, numbers } = column;
  if (use === 'full') {
    const shortened = shortenPaths(values, false);
    return values.map((value, v) => (shortened[v] === value ? undefined : shortened[v]));
  }
  // Notes quote the stray values among dates and numbers.
  if (dates || numbers)
    return values.map((value, v) => {
      const isRead = dates ? dates[v] !== undefined : Number.isFinite(numbers![v]);
      return isRead || value === 'NA' ? undefined : 'other';
    });
  const lists = items ?? values.map((value) => [value]);
  const texts = new Map<string, number>();
  lists.forEach((list, v) => list.forEach((group) => texts.set(group, (texts.get(group) ?? 0) + uses[v])));
  const labels = new Map<string, string>();
  for (const [group, count] of texts) {
    const isShown = use === 'charts' && count >= MIN_TEXTS && !isAddress(group) && !OUTSIDE_PATH.test(group);
    if (!isShown || redactor.words(group) !== group) labels.set(group, `unnamed group ${labels.size + 1}`);
  }
  if (!items) return values.map((value) => labels.get(value));
  return items.map((list) => JSON.stringify(list.map((group) => labels.get(group) ?? group)));
}

/**
 * The rows that the charts are made from, and the comparison in their terms. A column that is not shown has numbers for
 * its groups, so that texts of one speaker still count together and every figure is that of the workbench.
 */
export async function rowsForCharts(
  { corpus, comparison, signal }: Results,
  { uses, needed }: ColumnPlan,
  redactor: Redactor,
): Promise<{ metadata?: Metadata[]; comparison?: Comparison }> {
  if (needed.length === 0) return {};
  const order = [...uses.keys()];
  const columns = needed
    .toSorted((a, b) => order.indexOf(a.summary.name) - order.indexOf(b.summary.name))
    .map((column) => ({
      ...column,
      name: column.summary.name,
      standIns: standIns(column, uses.get(column.summary.name)!, redactor),
    }));
  const starts = textStarts(corpus);
  const metadata: Metadata[] = [];
  await new Pacer(signal).each(starts.length - 1, 256, (first, end) => {
    for (let t = first; t < end; t++) {
      const given = corpus.metadata![starts[t]];
      const row = Object.fromEntries(
        columns.map(({ name, codes, standIns: labels }) => [
          name,
          codes[t] < 0 ? null : (labels[codes[t]] ?? given[name]),
        ]),
      );
      while (metadata.length < starts[t + 1]) metadata.push(row);
    }
  });
  if (!comparison) return { metadata };

  const ifShown = (name?: string) => (name && uses.get(withoutFactor(name)) !== 'none' ? name : undefined);
  const reference = Object.entries(comparison.reference ?? {}).map(([name, group]) => {
    const column = columns.find((each) => each.name === name);
    return [name, column?.standIns[column.values.indexOf(String(group))] ?? group] as const;
  });
  const by = ifShown(comparison.by);
  return {
    metadata,
    comparison: {
      ...comparison,
      by,
      split: ifShown(comparison.split),
      period: by === comparison.by ? comparison.period : undefined,
      reference: comparison.reference && by === comparison.by ? Object.fromEntries(reference) : undefined,
    },
  };
}

/** The rows that the cards of excerpts are made from. */
export function rowsForCards(corpus: Corpus, { uses }: ColumnPlan): Metadata[] | undefined {
  const { metadata = [] } = corpus;
  const names = [...uses.keys()].filter((name) => uses.get(name) === 'full');
  if (names.length === 0) return undefined;
  const columns = names.map((name) => {
    const cells = metadata.map((row) => (Object.hasOwn(row, name) ? row[name] : null));
    const shortened = shortenPaths(
      cells.map((cell) => (typeof cell === 'string' ? cell : '')),
      false,
    );
    return cells.map((cell, d) => shortened[d] || cell);
  });
  return metadata.map((_, d) => Object.fromEntries(names.map((name, c) => [name, columns[c][d]])));
}
