import { hasColumn } from '../../analysis/columns.ts';
import { parseFormula } from '../../analysis/effects/formula.ts';
import { type Effects, estimateEffects } from '../../analysis/effects/index.ts';
import { type Comparison, COMPARISON_OPTIONS } from '../../analysis/effects/options.ts';
import { indices } from '../../core/arrays.ts';
import { checkInteger } from '../../core/checks.ts';
import { checkOptions } from '../../core/options.ts';
import type { Results } from '../../formats/write/results.ts';
import type { Differences, Trend } from '../../views/data.ts';
import { differenceFigure } from '../../views/figures/difference.ts';
import { type Figure, fileStem } from '../../views/figures/figure.ts';
import { trendFigure } from '../../views/figures/trend.ts';
import { trendGridFigure } from '../../views/figures/trend-grid.ts';
import { describeSubset } from '../../views/methods.ts';
import { reportFile } from '../../views/report.ts';
import { chartedBy } from '../../views/report/columns.ts';
import { TrendFinder, trendOfEffects } from '../../views/trends.ts';
import { describeEffects, describeMeans, effectTables, meansTable } from '../effect-tables.ts';
import { misuse } from '../errors.ts';
import { type FindingFlags, noteOnSource, openFinding } from '../findings.ts';
import { parseNumber, splitItems } from '../flags.ts';
import type { Job } from '../job.ts';
import { projectFile } from '../project-file.ts';
import { requireFolder } from '../stored-fit.ts';

interface Flags extends FindingFlags {
  readonly by?: string;
  readonly reference?: readonly string[];
  readonly topic?: string;
  readonly report?: true;
}

/** Past these numbers of topics and of pairs of groups, charts are not written for each. */
const MAX_CHARTS = 30;
const MAX_PAIRS = 15;
const SAMPLED = 'These estimates are of a random sample of the texts.';

interface Answer {
  readonly trends: readonly Trend[];
  /** Of a formula, the first column that has a chart. */
  readonly first?: string;
  readonly effects?: Effects;
  readonly differences: readonly Differences[];
  readonly notes: readonly string[];
  readonly methods: string;
}

async function readComparison(job: Job, { by, reference = [] }: Flags): Promise<Comparison> {
  const given = await job.options<Omit<Comparison, 'cluster'> & { cluster?: string | false }>(
    COMPARISON_OPTIONS,
  );
  const options = { ...given, cluster: given.cluster === false ? '' : given.cluster };
  checkOptions('effects', COMPARISON_OPTIONS, options);
  if ((by === undefined) === (given.formula === undefined))
    throw misuse('Give either --by COLUMN, or a --formula such as "party + s(year)".');
  if (by === undefined && (given.split ?? given.holding ?? given.period) !== undefined)
    throw misuse('--split, --holding and --period go with --by. In a formula, add columns with + or *.');
  const pairs = reference.map((text) => {
    const match = /^([^=]+)=(.*)$/s.exec(text);
    if (match) return match.slice(1);
    throw misuse(`--reference takes a column and its group, such as party=Whig, but is "${text}".`);
  });
  return { by, ...options, ...(pairs.length > 0 && { reference: Object.fromEntries(pairs) }) };
}

async function byFormula(
  results: Results,
  { formula = '', cluster, reference, adjust }: Comparison,
): Promise<Answer> {
  const { model, corpus, signal } = results;
  const options = { formula, cluster: cluster || undefined, reference, adjust, signal };
  const effects = await estimateEffects(model, corpus, options);
  const finder = new TrendFinder(results);
  const columns = parseFormula(formula).factors.map(({ column }) => column);
  const trends: Trend[] = [];
  for (const column of columns)
    trends.push(trendOfEffects(effects, column, await finder.kindOf(column), model.topics));
  const compared = trends.find(({ kind }) => kind === 'group') ?? trends[0];
  const source =
    cluster === undefined && (await finder.likelySource([compared.column], { holding: columns }, signal));
  const advice = `Many texts share a value of "${source}". If that is their speaker or source, these intervals are too narrow: add --cluster ${source}.`;
  return {
    effects,
    first: (trends.find(({ bins }) => bins.length > 0) ?? trends[0]).column,
    // Groups are drawn by their differences, which take one chart for all topics.
    trends: trends.filter(({ kind, bins }) => kind !== 'group' && bins.length > 0),
    differences: trends.flatMap(({ kind, differences }) => (kind === 'group' ? (differences ?? []) : [])),
    notes: [...effects.notes, ...(source ? [advice] : [])],
    methods: effects.methods,
  };
}

async function byColumn(results: Results, by: string, comparison: Comparison): Promise<Answer> {
  const { trend, effects } = await new TrendFinder(results).compare(by, comparison, results.signal);
  const chosen = comparison.cluster === undefined ? noteOnSource(trend.cluster) : [];
  return {
    effects,
    trends: trend.bins.length > 0 ? [trend] : [],
    differences: trend.differences ? [trend.differences] : [],
    notes: [trend.note, ...chosen].filter(Boolean),
    methods: trend.methods,
  };
}

/** Groups such as "A+" and "A-", or long ones that start alike, would otherwise get one file. */
function withDistinctNames(figures: readonly Figure[]): Figure[] {
  const stems = figures.map(({ name }) => fileStem(name).toLowerCase());
  return figures.map((figure, f) =>
    stems.indexOf(stems[f]) < f ? { ...figure, name: `${f}-${figure.name}` } : figure,
  );
}

export async function effects(job: Job, path: string, flags: Flags): Promise<void> {
  const { terminal } = job;
  const asked = await readComparison(job, flags);
  if (flags.report) requireFolder(path);
  const { stored, model, corpus, names, language, save } = await openFinding(job, path, flags);
  const topics =
    flags.topic === undefined
      ? indices(model.topics)
      : splitItems(flags.topic).map((text) =>
          checkInteger('topic', parseNumber(text, { name: 'topic' }), 0, model.topics - 1),
        );
  const holding = asked.holding?.flatMap((text) => (hasColumn(corpus, text) ? text : splitItems(text)));
  const comparison = { ...asked, holding };
  const { by } = comparison;

  terminal.progress('Estimating effects');
  const answer = await (by === undefined
    ? byFormula(stored.results, comparison)
    : byColumn(stored.results, by, comparison));
  const { trends, effects: regression, differences, notes } = answer;
  const { sampled, source } = stored.results;
  const methods = [describeSubset(source?.where), sampled && SAMPLED, answer.methods]
    .filter(Boolean)
    .join(' ');
  const means = by === undefined ? undefined : trends.at(0);
  terminal.note(...notes);
  if (flags.json)
    await terminal.printJson({ names: model.names, ...regression, means: means?.bins, notes, methods });
  else {
    const blocks = [
      ...(means ? describeMeans(means, topics, names) : []),
      ...(regression ? describeEffects(regression, topics, names, by === undefined) : []),
      `Methods: ${methods}`,
    ];
    await terminal.print(blocks.join('\n\n'));
  }

  const charted = flags.topic === undefined && topics.length > MAX_CHARTS ? [] : topics;
  if (flags.out !== undefined && trends.length > 0 && charted.length === 0)
    terminal.note(`With over ${MAX_CHARTS} topics, choose those to chart, as in --topic 0,3,7.`);
  const figures = [
    ...differences.flatMap((each) => {
      const tested = each.pairs.filter(({ low }) => low[0] !== null);
      return tested.length > MAX_PAIRS
        ? []
        : tested.map((pair) => differenceFigure(each, pair, { names, language }));
    }),
    ...trends.flatMap((trend) =>
      charted.map((topic) => trendFigure(trend, { topic, name: names[topic], language })),
    ),
    ...(charted.length > 1
      ? trends.map((trend) => trendGridFigure(trend, charted, { names, language }))
      : []),
  ];
  const tables = regression && effectTables(regression, names);
  // The files of one comparison share the end of their names, so that another does not replace only some of them.
  const suffix = means ? `-by-${[means.column, means.split ?? []].flat().join('-and-')}` : '';
  const ofMeans = means && {
    [`means${suffix}`]: meansTable(means, names),
    ...(tables && { [`contrasts${suffix}`]: tables.contrasts }),
  };
  await save(withDistinctNames(figures), ofMeans ?? tables, { [`methods${suffix}`]: `${methods}\n` });

  if (!flags.report) return;
  const { project, folder } = stored;
  project.setComparison({ ...comparison, by: by ?? answer.first });
  // The user asked for these columns in the report, even if they name people.
  const { columns } = await reportFile(project.results()).contents();
  const compared = chartedBy(project.data.comparison);
  const shown = columns.filter(
    ({ name, use }) => use === 'full' || (use === 'none' && compared.includes(name)),
  );
  project.setReportOptions({ ...project.data.report, reportColumns: shown.map(({ name }) => name) });
  const results = { ...project.results(), signal: job.signal };
  await folder!.revise([
    reportFile(results, { stability: project.data.fit!.stability }),
    projectFile(project.data),
  ]);
}
