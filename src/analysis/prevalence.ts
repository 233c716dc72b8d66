import { sum } from '../core/arrays.ts';
import { WebtopicsError } from '../core/errors.ts';
import { checkOptions } from '../core/options.ts';
import { Pacer } from '../core/pacer.ts';
import type { Inference } from '../models/model-types.ts';
import { binColumn, type BinLabel, type Binning } from './bins.ts';
import { type Column, openColumn, type Provenance, textStarts } from './columns.ts';
import { type Period, periodStart } from './dates.ts';
import type { DocumentShares } from './document-shares.ts';
import { type Cell, cellMeans } from './effects/cell-means.ts';
import { describeErrors, describeRegression, describeVariable } from './effects/describe.ts';
import { PREVALENCE_OPTIONS, type PrevalenceOptions } from './effects/options.ts';
import { checkNotCluster, chooseSample } from './effects/sample.ts';
import type { Quantity } from './effects/sandwich.ts';
import { criticalValue } from './effects/significance.ts';
import { type Covariate, heldFactor, toCovariate } from './effects/variables.ts';
import { wilson } from './statistics.ts';
import { openTextShares } from './text-shares.ts';

/** The topics' mean shares in one period, range or group. */
export interface PrevalenceBin extends BinLabel {
  /** With `split`, that column's group. */
  readonly group?: string;
  /** For dates, the mean date of its texts as YYYY-MM-DD, which is where a chart puts it. */
  readonly middle?: string;
  /** The texts in it. The passages of one text count once. */
  readonly texts: number;
  /** The tokens that their shares rest on. */
  readonly tokens: number;
  /** K: each topic's mean share of a text. */
  readonly share: Float32Array;
  /** K: the ends of a 95% interval for that mean. NaN where the bin rests on a single cluster. */
  readonly low: Float32Array;
  readonly high: Float32Array;
}

/** What `prevalence` gives. */
export interface Prevalence {
  readonly column: string;
  readonly kind: 'date' | 'number' | 'group';
  readonly period?: Period;
  /** In the order of time, of size or of the labels, and then of the groups of `split`. None is empty. */
  readonly bins: PrevalenceBin[];
  /** Texts without a value, or with too few words that the model knows. */
  readonly leftOut: number;
  /** Why the column is not read as dates, which texts are left out, or which bins have no interval. */
  readonly note?: string;
  /** The estimate in a paragraph, for a paper. */
  readonly methods: string;
}

const Z_95 = 1.96;
/** The dispersion over all texts counts as this many of a bin's own. */
const POOLED_TEXTS = 20;
/** More lines than this cannot be told apart. */
const SPLIT_GROUPS = 8;

/** The sum of squares of topic k's shares about a plain mean. A single text has none. */
function scatterOf({ variances, effectiveTexts: texts }: Quantity, k: number): number {
  return (texts - 1) * texts * variances[k] || 0;
}

/** A sum of squares in units of m (1 - m), the greatest variance that shares with mean m can have. */
const relative = (scatter: number, m: number) => (m > 0 && m < 1 ? scatter / (m * (1 - m)) : 0);

/** K: the dispersion over all bins, with one more text that has the greatest possible. */
function overallDispersion(means: readonly Quantity[], topics: number): Float64Array {
  const total = (part: (mean: Quantity) => number) => sum(means.map(part));
  const texts = total((mean) => mean.effectiveTexts);
  return new Float64Array(topics).map((_, k) => {
    const m = total((mean) => mean.effectiveTexts * mean.estimates[k]) / texts;
    const scatter = total((mean) => scatterOf(mean, k) + mean.effectiveTexts * (mean.estimates[k] - m) ** 2);
    return (relative(scatter, m) + 1) / texts;
  });
}

/**
 * Wilson's intervals, with an effective sample size of the texts divided by their dispersion: the variance of a share
 * over m (1 - m), its maximum at mean m. That is shrunk towards `pooled`, since a few texts may hold none of the rare
 * ones that are all about a topic. Clusters and adjustment can only widen them, to the regression's own.
 */
function toInterval(plain: Quantity, pooled: Float64Array, modelled?: Quantity) {
  const { estimates, effectiveTexts } = modelled ?? plain;
  const share = Float32Array.from(estimates, (mean) => Math.min(Math.max(mean, 0), 1));
  const own = plain.effectiveTexts - 1;
  const sizes = plain.estimates.map(
    (m, k) =>
      (effectiveTexts * (own + POOLED_TEXTS)) / (relative(scatterOf(plain, k), m) + POOLED_TEXTS * pooled[k]),
  );
  const critical = modelled ? criticalValue(modelled.df) : 0;
  const margin = (k: number) => (modelled ? critical * Math.sqrt(modelled.variances[k]) : 0);
  return {
    share,
    low: share.map((m, k) => Math.max(Math.min(wilson(m, sizes[k], -Z_95), m - margin(k)), 0)),
    high: share.map((m, k) => Math.min(Math.max(wilson(m, sizes[k], Z_95), m + margin(k)), 1)),
  };
}

interface Axis extends Binning {
  readonly column: Column;
  has(text: number): boolean;
}

function toAxis(column: Column, binning: Binning): Axis {
  return { ...binning, column, has: (t) => binning.binsOf[column.codes[t]]?.length > 0 };
}

/** The texts of each pair of a bin and a group that has any. A text with a list is in several. */
async function fillCells(texts: Int32Array, by: Axis, split: Axis | undefined, pacer: Pacer) {
  const groups = split?.labels.length ?? 1;
  const members = new Map<number, number[]>();
  await pacer.each(texts.length, 4096, (start, end) => {
    for (const t of texts.subarray(start, end))
      for (const bin of by.binsOf[by.column.codes[t]])
        for (const group of split ? split.binsOf[split.column.codes[t]] : [0]) {
          const key = bin * groups + group;
          if (!members.has(key)) members.set(key, []);
          members.get(key)!.push(t);
        }
  });
  return [...members.keys()]
    .toSorted((a, b) => a - b)
    .map((key) => {
      const bin = {
        ...by.labels[Math.floor(key / groups)],
        ...(split && { group: split.labels[key % groups].label }),
      };
      const cell: Cell = {
        name: [bin.label, bin.group ?? []].flat().join(', '),
        texts: Int32Array.from(members.get(key)!),
      };
      return { ...cell, bin };
    });
}

function meanDate({ dates, codes }: Column, texts: Int32Array): string {
  const mean = sum(Float64Array.from(texts, (t) => periodStart(dates![codes[t]]!, 'day'))) / texts.length;
  return new Date(mean).toISOString().slice(0, 10);
}

function checkColumns(name: string, { split, holding = [], cluster }: PrevalenceOptions): void {
  const names = [name, split ?? [], holding].flat();
  const repeated = names.find((each, i) => names.indexOf(each) < i);
  if (repeated !== undefined)
    throw new WebtopicsError(
      'invalid-option',
      `"${repeated}" is used twice. Compare by it, split by it or hold it constant.`,
    );
  for (const compared of [name, split]) if (compared !== undefined) checkNotCluster(compared, cluster);
}

/**
 * Each topic's mean share by the date, number or group in a metadata column, from the regression of `estimateEffects`.
 * A text counts once, however long and however cut. The shares are a model's own, or the result of `model.infer`.
 *
 * @example
 * const { bins } = await prevalence(model, corpus, 'party', { cluster: 'speaker' });
 * for (const { label, share, low, high } of bins) console.log(label, share[0], low[0], high[0]);
 */
export async function prevalence(
  source: DocumentShares | Inference,
  corpus: Provenance,
  name: string,
  options: PrevalenceOptions = {},
): Promise<Prevalence> {
  checkColumns(name, checkOptions('prevalence', PREVALENCE_OPTIONS, options));
  const { cluster } = options;
  const pacer = new Pacer(options.signal);
  const starts = textStarts(corpus);
  const open = (each: string) => openColumn(corpus, each, starts, pacer);
  const column = await open(name);
  const shares = await openTextShares(source, corpus, pacer);
  const second = options.split === undefined ? undefined : await open(options.split);
  const split = second && toAxis(second, binColumn(second, undefined, SPLIT_GROUPS));
  const by = toAxis(column, binColumn(column, options.period));
  const axes = split ? [by, split] : [by];
  const held: Covariate[] = [];
  for (const each of [options.holding ?? []].flat()) {
    const opened = await open(each);
    held.push(toCovariate(opened, heldFactor(opened.summary)));
  }

  const sample = await chooseSample(corpus, shares, [...axes, ...held], cluster, pacer);
  const cells = await fillCells(sample.texts, by, split, pacer);
  const compared = axes.map((axis) => axis.column.summary.name);
  const means = await cellMeans({ shares, cells, name: compared.join(' by '), held, sample }, pacer);
  const pooled = overallDispersion(means.plain, shares.topics);
  const bins: PrevalenceBin[] = [];
  await pacer.each(cells.length, 1, (c) => {
    const { bin, texts } = cells[c];
    const tokens = sum(Float64Array.from(texts, (t) => shares.tokens[t]));
    bins.push({
      ...bin,
      ...(column.dates && { middle: meanDate(column, texts) }),
      texts: texts.length,
      tokens,
      ...toInterval(means.plain[c], pooled, means.modelled?.[c]),
    });
  });

  const alone = bins.filter(({ low }) => Number.isNaN(low[0])).length;
  const note = [
    ...axes.flatMap((axis) => [axis.column.summary.note, axis.note]),
    ...sample.notes,
    alone > 0 &&
      `${alone} of the ${bins.length} means ${alone > 1 ? 'rest' : 'rests'} on a single ${cluster ? `value of "${cluster}"` : 'text'}, which gives no interval.`,
  ]
    .filter(Boolean)
    .join(' ');
  const { period } = by;
  const grouping = `${compared.join(' by ')} (${cells.length} groups${period ? `, with dates by ${period}` : ''})`;
  const methods = [
    describeRegression(
      [grouping, ...means.variables.map(describeVariable)],
      sample.texts.length,
      corpus.passages !== undefined,
    ),
    sample.leftOut > 0 && sample.notes[0],
    held.length > 0 && 'Means are predictions averaged over all texts.',
    describeErrors(cluster, sample.clusters),
    `The 95% intervals of means are Wilson’s, with a dispersion shrunk towards that of all texts${means.modelled ? ', widened to the regression’s where those are wider' : ''}.`,
  ];
  return {
    column: name,
    kind: column.summary.kind as Prevalence['kind'],
    ...(period && { period }),
    bins,
    leftOut: sample.leftOut,
    ...(note && { note }),
    methods: methods.filter(Boolean).join(' '),
  };
}
