import { indices, sum } from '../core/arrays.ts';
import { checkChoice, checkKeys } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { evidenceOf } from '../models/evidence.ts';
import type { Inference } from '../models/model-types.ts';
import { checkCorpusOf, unpairedCorpus } from '../models/pairing.ts';
import { type Column, columnNames, type Provenance, readColumn, textStarts } from './columns.ts';
import type { DocumentShares } from './document-shares.ts';
import { choosePeriod, describePeriod, type Period, PERIODS, periodStart } from './dates.ts';
import { wilson } from './statistics.ts';

export interface PrevalenceOptions {
  /** For dates. By default the shortest that gives at most 60 bins, with several texts in each. */
  readonly period?: Period;
  readonly signal?: AbortSignal;
}

export interface PrevalenceBin {
  /** A group's value, or a period such as "2020 Q3". */
  readonly label: string;
  /** For dates, the period's first day as YYYY-MM-DD. */
  readonly start?: string;
  /** The texts in it. The passages of one text count once. */
  readonly texts: number;
  /** The tokens that their shares rest on. */
  readonly tokens: number;
  /** K: each topic's mean share of a text. */
  readonly share: Float32Array;
  /** K: the ends of a 95% interval for that mean. */
  readonly low: Float32Array;
  readonly high: Float32Array;
}

export interface Prevalence {
  readonly column: string;
  readonly kind: 'date' | 'group';
  readonly period?: Period;
  /** In the order of time, or of the labels. None is empty. */
  readonly bins: PrevalenceBin[];
  /** Texts without a value, or with too few words that the model knows. */
  readonly leftOut: number;
  /** Why the column is not read as dates, or which values are left out. */
  readonly note?: string;
}

interface Binning {
  readonly period?: Period;
  readonly labels: Pick<PrevalenceBin, 'label' | 'start'>[];
  /** The bin of each of the column's values. */
  readonly binOf: readonly (number | undefined)[];
}

function binValues({ values, dates, codes }: Column, wanted?: Period): Binning {
  function positions<T>(keys: readonly (T | undefined)[], sorted: readonly T[]) {
    const index = new Map<T | undefined, number>(sorted.map((key, bin) => [key, bin]));
    return keys.map((key) => index.get(key));
  }
  if (!dates) {
    const numeric = values.every((value) => Number.isFinite(Number(value)));
    const collator = new Intl.Collator('en', { numeric: true });
    const sorted = values.toSorted((a, b) => (numeric ? Number(a) - Number(b) : collator.compare(a, b)));
    return { labels: sorted.map((label) => ({ label })), binOf: positions(values, sorted) };
  }
  const days = new Map(
    dates.filter((date) => !!date).map((d) => [d.year * 1e4 + (d.month ?? 0) * 100 + (d.day ?? 0), d]),
  );
  const period = choosePeriod([...days.values()], codes.filter((code) => dates[code]).length, wanted);
  const times = dates.map((date) => date && periodStart(date, period));
  const sorted = [...new Set(times)].filter((time) => time !== undefined).toSorted((a, b) => a - b);
  return {
    period,
    labels: sorted.map((time) => describePeriod(time, period)),
    binOf: positions(times, sorted),
  };
}

/** Sums over texts of each topic's share, and of its square. */
class Moments {
  texts = 0;
  readonly sums: Float64Array;
  readonly squares: Float64Array;

  constructor(topics: number) {
    [this.sums, this.squares] = [new Float64Array(topics), new Float64Array(topics)];
  }

  add(shares: Float64Array): void {
    this.texts++;
    for (let k = 0; k < shares.length; k++) {
      this.sums[k] += shares[k];
      this.squares[k] += shares[k] * shares[k];
    }
  }

  /**
   * The variance of topic k's share divided by m (1 - m), its maximum at mean m. It is shrunk towards
   * `prior`, which counts as `weight` texts: a few texts may hold none of the rare ones that are all about a topic.
   */
  dispersion(k: number, prior: number, weight: number): number {
    const m = this.sums[k] / this.texts;
    const scatter = m > 0 && m < 1 ? Math.max(this.squares[k] - this.sums[k] * m, 0) / (m * (1 - m)) : 0;
    return (scatter + weight * prior) / (this.texts - 1 + weight);
  }
}

const Z_95 = 1.96;
const POOLED_TEXTS = 20;

/** An inference in the form of a model's own rows. Its corpus says which documents they are of. */
function sharesOf(source: DocumentShares | Inference): DocumentShares & { readonly corpus?: Corpus } {
  if ('documentLengths' in source) return source;
  const { docTopic, knownTokens, unknownTokens, corpus } = source;
  return {
    topics: docTopic.length / knownTokens.length || 1,
    docTopic,
    documentLengths: knownTokens,
    unknownTokens,
    corpus,
  };
}

async function openColumn(model: DocumentShares, corpus: Provenance, name: string, pacer: Pacer) {
  if (!corpus.metadata?.some((row) => Object.hasOwn(row ?? {}, name))) {
    const names = columnNames(corpus);
    const remedy = names.length > 0 ? `It has ${names.join(', ')}.` : 'Give its documents metadata.';
    throw new WebtopicsError('invalid-option', `The corpus has no column "${name}". ${remedy}`);
  }
  const [rows, documents] = [model.docTopic.length / model.topics, corpus.metadata.length];
  if (rows !== documents) {
    throw unpairedCorpus(documents, rows);
  }
  if ('counts' in corpus) await checkCorpusOf(model, corpus as Corpus, pacer);
  const starts = textStarts(corpus);
  const column = await readColumn(corpus, name, starts, pacer);
  const { kind, note } = column.summary;
  if (kind !== 'none') return { column, kind, starts };
  throw new WebtopicsError('invalid-input', `The column "${name}" holds neither dates nor groups. ${note}`);
}

/**
 * Each topic's mean share by the date or group in a metadata column. A text counts once, however long and however
 * cut. The intervals are Wilson's, with an effective sample size of the texts divided by their dispersion.
 * The shares are a model's own, or the result of `model.infer`.
 */
export async function prevalence(
  source: DocumentShares | Inference,
  corpus: Provenance,
  name: string,
  options: PrevalenceOptions = {},
): Promise<Prevalence> {
  checkKeys('prevalence', options, ['period', 'signal']);
  if (options.period !== undefined) checkChoice('period', options.period, PERIODS);
  const model = sharesOf(source);
  const { topics: K, docTopic, documentLengths, unknownTokens } = model;
  const pacer = new Pacer(options.signal);
  const { column, kind, starts } = await openColumn(model, corpus, name, pacer);
  const { note } = column.summary;
  if (options.period && kind !== 'date') {
    const remedy = note ?? 'Leave out the period.';
    throw new WebtopicsError('invalid-option', `"${name}" holds no dates. ${remedy}`);
  }
  const { period, labels, binOf } = binValues(column, options.period);

  const [all, byBin] = [new Moments(K), labels.map(() => new Moments(K))];
  const shares = new Float64Array(K);
  const binTokens = new Float64Array(labels.length);
  await pacer.each(column.codes.length, 256, (start, end) => {
    for (let t = start; t < end; t++) {
      const [bin, tokens] = [binOf[column.codes[t]], sum(documentLengths.subarray(starts[t], starts[t + 1]))];
      const unknown = unknownTokens && sum(unknownTokens.subarray(starts[t], starts[t + 1]));
      if (bin === undefined || evidenceOf(tokens, unknown) !== 'ok') continue;
      binTokens[bin] += tokens;
      shares.fill(0);
      for (let d = starts[t]; d < starts[t + 1]; d++) {
        const weight = documentLengths[d] / tokens;
        for (let k = 0; k < K; k++) shares[k] += weight * docTopic[d * K + k];
      }
      all.add(shares);
      byBin[bin].add(shares);
    }
  });

  const pooled = indices(K).map((k) => all.dispersion(k, 1, 1));
  const bins: PrevalenceBin[] = [];
  await pacer.each(labels.length, 1, (bin) => {
    const moments = byBin[bin];
    const { texts } = moments;
    if (texts === 0) return;
    const share = Float32Array.from(moments.sums, (total) => total / texts);
    const [low, high] = [-Z_95, Z_95].map((z) =>
      share.map((m, k) => wilson(m, texts / moments.dispersion(k, pooled[k], POOLED_TEXTS), z)),
    );
    bins.push({ ...labels[bin], texts, tokens: binTokens[bin], share, low, high });
  });
  const leftOut = column.codes.length - all.texts;
  return { column: name, kind, ...(period && { period }), bins, leftOut, ...(note && { note }) };
}
