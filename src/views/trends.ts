// Answers a comparison with what the Trends view, the report and the command `effects` show.
import {
  type Column,
  type ColumnSummary,
  openColumn,
  prevalenceColumns,
  textStarts,
} from '../analysis/columns.ts';
import { parseFormula, writeFactor } from '../analysis/effects/formula.ts';
import { type Contrast, type Effects, estimateEffects } from '../analysis/effects/index.ts';
import { likelySource, sourceCandidates, type SourceNeeds } from '../analysis/effects/likely-source.ts';
import type { Comparison } from '../analysis/effects/options.ts';
import { heldFactor } from '../analysis/effects/variables.ts';
import { prevalence } from '../analysis/prevalence.ts';
import { median } from '../analysis/statistics.ts';
import { indices, largest } from '../core/arrays.ts';
import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import type { Results } from '../formats/write/results.ts';
import type { Differences, Trend, TrendBin } from './data.ts';
import { brief, excerpt } from './display.ts';

/** With more groups than this, their differences are not listed. */
const MAX_CONTRASTED = 24;
/** A step between a curve's points is a gap if it is this many times their usual one. */
const GAP_STEPS = 2.5;

const short = (value: number) => (Number.isNaN(value) ? null : brief(value));
const labelOf = (value: string | number) => excerpt(String(value), 200);
const sentences = (...parts: unknown[]) => parts.filter(Boolean).join(' ');

/** The methods of means and of their differences, without the sentences that both have. */
function joinMethods(ofMeans: string, ofDifferences: string): string {
  const all = ofDifferences.split(/(?<=\.) (?=[A-Z])/);
  const regression = ofMeans.includes(all[0]) ? 'the same' : 'a second';
  const added = all.filter((sentence) => !ofMeans.includes(sentence));
  return sentences(ofMeans, `Differences between groups come from ${regression} regression.`, ...added);
}

/** Rows that are in the order of the topics, as one list of K for each question. */
function byQuestion<Row>(rows: readonly Row[], topics: number): Row[][] {
  const questions = rows.length / topics;
  return indices(questions).map((q) => indices(topics).map((k) => rows[k * questions + q]));
}

function differencesOf(
  effects: Effects,
  column: string,
  topics: number,
  held: readonly string[],
): Differences {
  const pairs = byQuestion(
    effects.contrasts.filter((row) => row.column === column),
    topics,
  ).map((rows) => {
    const each = (field: keyof Contrast) => rows.map((row) => short(row[field] as number));
    return {
      level: labelOf(rows[0].level),
      reference: labelOf(rows[0].reference),
      estimate: rows.map(({ estimate }) => brief(estimate)),
      low: each('low'),
      high: each('high'),
      adjustedP: each('adjustedP'),
    };
  });
  return { column, pairs, holding: held, cluster: effects.cluster };
}

/** Gives a curve's points positions, which break it where its group has no texts for a long stretch. */
function withGaps(bins: readonly TrendBin[]): TrendBin[] {
  const placeOf = ({ start, value }: TrendBin) => value ?? Date.parse(start!);
  return [...new Set(bins.map(({ group }) => group))].flatMap((group) => {
    const own = bins.filter((bin) => bin.group === group);
    const steps = own.slice(1).map((bin, i) => placeOf(bin) - placeOf(own[i]));
    const longest = GAP_STEPS * median(steps);
    let position = 0;
    return own.map((bin, i) => ({ ...bin, position: (position += steps[i - 1] > longest ? 2 : 1) }));
  });
}

/** A regression's adjusted curve for one of its columns, split by the first groups that it interacts with. */
export function trendOfEffects(effects: Effects, column: string, kind: Trend['kind'], topics: number): Trend {
  const own = effects.curves.filter((point) => point.column === column);
  const { factors } = parseFormula(effects.formula);
  const isGroups = kind === 'group' || factors.some((each) => each.column === column && each.as === 'groups');
  const split = own.find((point) => point.split !== undefined)?.split;
  const bins = byQuestion(
    own.filter((point) => point.split === split),
    topics,
  ).map((rows): TrendBin => {
    const { value, group } = rows[0];
    return {
      label: labelOf(value),
      ...(group !== undefined && { group: labelOf(group) }),
      ...(!isGroups && (typeof value === 'string' ? { start: value } : { value })),
      share: rows.map(({ estimate }) => brief(estimate)),
      low: rows.map(({ low }) => short(low)),
      high: rows.map(({ high }) => short(high)),
    };
  });
  const others = (...names: unknown[]) =>
    factors.map((each) => each.column).filter((name) => !names.includes(name));
  const compared = isGroups ? column : split;
  const hasContrasts = effects.contrasts.some((row) => row.column === compared);
  return {
    column,
    kind: isGroups ? 'group' : kind,
    split,
    holding: others(column, split),
    cluster: effects.cluster,
    formula: effects.formula,
    bins: isGroups ? bins : withGaps(bins),
    ...(compared !== undefined &&
      hasContrasts && {
        differences: differencesOf(effects, compared, topics, others(compared)),
      }),
    note: sentences(...effects.notes),
    methods: effects.methods,
  };
}

export class TrendFinder {
  readonly #results: Results;
  readonly #columns = new Map<string, Promise<Column>>();
  #summaries?: Promise<ColumnSummary[]>;
  #starts?: number[];

  constructor(results: Results) {
    this.#results = results;
  }

  #open(name: string): Promise<Column> {
    const { corpus, signal } = this.#results;
    if (!this.#columns.has(name))
      this.#columns.set(
        name,
        openColumn(corpus, name, (this.#starts ??= textStarts(corpus)), new Pacer(signal)),
      );
    return this.#columns.get(name)!;
  }

  async #openAll(names: readonly string[]): Promise<Column[]> {
    const columns: Column[] = [];
    for (const name of names) columns.push(await this.#open(name));
    return columns;
  }

  async kindOf(name: string): Promise<Trend['kind']> {
    return (await this.#open(name)).summary.kind as Trend['kind'];
  }

  async sourceCandidates(except: readonly string[]): Promise<string[]> {
    const { corpus, signal } = this.#results;
    const summaries = await (this.#summaries ??= prevalenceColumns(corpus, { signal }));
    return sourceCandidates(summaries.filter(({ name }) => !except.includes(name)));
  }

  /** The column that probably names the speakers or sources behind means by these columns. */
  async likelySource(
    names: readonly string[],
    { holding = [], ...needs }: Pick<Comparison, 'holding'> & SourceNeeds,
    signal?: AbortSignal,
  ) {
    const candidates = await this.#openAll(await this.sourceCandidates(holding));
    return likelySource(await this.#openAll(names), candidates, new Pacer(signal), needs);
  }

  /** One source for the means and their differences. A group's sources may be too few in each period, and yet many in all. */
  async #sourceOf(by: string, { split, period, holding }: Comparison, signal?: AbortSignal): Promise<string> {
    const names = split === undefined ? [by] : [by, split];
    let source = await this.likelySource(names, { period, holding }, signal);
    for (const name of split === undefined ? [] : names)
      if ((await this.kindOf(name)) === 'group')
        source ??= await this.likelySource([name], { holding: [...(holding ?? []), ...names] }, signal);
    return source ?? '';
  }

  /** The regression that compares the groups among `by` and `split`, with the rest held constant. There is none without groups. */
  async #contrast(by: string, comparison: Comparison, signal?: AbortSignal) {
    const { model, corpus } = this.#results;
    const { split, holding = [], adjust } = comparison;
    const names = [by, ...(split === undefined ? [] : [split])];
    const axes = await this.#openAll(names);
    const place = axes.findIndex(({ summary }) => summary.kind === 'group');
    const compared = axes.at(place)!;
    if (place < 0 || compared.items || compared.values.length > MAX_CONTRASTED) return undefined;

    const column = compared.summary.name;
    const held = [...axes.toSpliced(place, 1), ...(await this.#openAll(holding))].map(
      ({ summary }) => summary,
    );
    const factors = [
      { column, as: names[place] === column ? undefined : ('groups' as const) },
      ...held.map(heldFactor),
    ];
    const effects = await estimateEffects(model, corpus, {
      formula: factors.map(writeFactor).join(' + '),
      cluster: comparison.cluster || undefined,
      reference: { [column]: compared.values[largest(compared.uses, 1)[0]], ...comparison.reference },
      adjust,
      signal,
    });
    const differences = differencesOf(
      effects,
      column,
      model.topics,
      held.map(({ name }) => name),
    );
    return { effects, differences };
  }

  /** The means by `by`, without their differences. */
  async #means(by: string, comparison: Comparison, signal?: AbortSignal): Promise<Trend> {
    const { model, corpus } = this.#results;
    const { period, split, holding = [] } = comparison;
    const cluster = comparison.cluster || undefined;
    const result = await prevalence(model, corpus, by, { period, split, holding, cluster, signal });
    const { kind, period: used, note, methods } = result;
    const bins = result.bins.map(({ tokens: _tokens, group, ...bin }) => ({
      ...bin,
      label: labelOf(bin.label),
      ...(group !== undefined && { group: labelOf(group) }),
      share: Array.from(bin.share, (share) => brief(share)),
      low: Array.from(bin.low, short),
      high: Array.from(bin.high, short),
    }));
    const notes = sentences(used && `Texts are grouped by ${used}.`, note);
    return { column: by, kind, period: used, split, holding, cluster, bins, note: notes, methods };
  }

  /** A comparison's choices hold for any column, except those that name the column itself. */
  async trend(by: string, chosen: Comparison, signal?: AbortSignal): Promise<Trend> {
    const { model, corpus } = this.#results;
    const { formula, reference, adjust } = chosen;
    if (formula && parseFormula(formula).factors.some(({ column }) => column === by)) {
      const options = { formula, cluster: chosen.cluster || undefined, reference, adjust, signal };
      return trendOfEffects(
        await estimateEffects(model, corpus, options),
        by,
        await this.kindOf(by),
        model.topics,
      );
    }
    const split = chosen.split === by ? undefined : chosen.split;
    const isAsked = (chosen.by ?? by) === by && !formula;
    const comparison: Comparison = {
      ...(isAsked && { period: chosen.period, reference }),
      split,
      holding: chosen.holding?.filter((name) => name !== by && name !== split),
      cluster: chosen.cluster === by ? '' : chosen.cluster,
      adjust,
    };
    return (await this.compare(by, comparison, signal)).trend;
  }

  /** Means and their differences, with the regression that gave those. */
  async compare(
    by: string,
    asked: Comparison,
    signal?: AbortSignal,
  ): Promise<{ trend: Trend; effects?: Effects }> {
    const comparison = { ...asked, cluster: asked.cluster ?? (await this.#sourceOf(by, asked, signal)) };
    const means = await this.#means(by, comparison, signal);
    try {
      const { effects, differences } = (await this.#contrast(by, comparison, signal)) ?? {};
      const methods = effects ? joinMethods(means.methods, effects.methods) : means.methods;
      return { trend: { ...means, differences, methods }, effects };
    } catch (error) {
      if (!(error instanceof WebtopicsError) || error.code === 'aborted' || comparison.reference) throw error;
      return {
        trend: {
          ...means,
          note: sentences(means.note, `Differences between the groups are not given. ${error.message}`),
        },
      };
    }
  }
}
