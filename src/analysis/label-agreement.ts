import { indices, sum } from '../core/arrays.ts';
import { checkKeys } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import { createRandom, shuffle } from '../core/random.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { Inference, ModelData } from '../models/model-types.ts';
import { binGroups } from './bins.ts';
import { asGroups, openColumn } from './columns.ts';
import { chooseSample } from './effects/sample.ts';
import { pairTexts } from './paired-texts.ts';
import { mean } from './statistics.ts';

/** What `labelAgreement` gives, for L labels. */
export interface LabelAgreement {
  readonly column: string;
  /** L. */
  readonly labels: string[];
  /** K rows of L: the texts with this main topic and this label. */
  readonly table: number[][];
  /** Their mutual information over the mean of their entropies: 1 where topics and labels are the same groups. */
  readonly nmi: number;
  /** The NMI with the labels shuffled. It is far above 0 where there are few texts for each topic and label. */
  readonly chance: number;
  /** The texts that were used. The passages of one text count once. */
  readonly texts: number;
  readonly leftOut: number;
  readonly notes: string[];
}

const MAX_LABELS = 2000;
/** Shuffling goes on until about so many texts and cells have been counted, or for the most rounds. */
const SHUFFLED = { work: 200_000, rounds: 20 };

function entropy(counts: readonly number[], total: number): number {
  return -sum(counts.filter((count) => count > 0).map((count) => (count / total) * Math.log(count / total)));
}

/** For pairs of whole numbers from 0: how often each occurs, with a row for each first one. */
export function crossTabulate(
  rows: readonly number[],
  columns: readonly number[],
  height: number,
  width: number,
): number[][] {
  const table = indices(height).map(() => Array<number>(width).fill(0));
  rows.forEach((row, i) => table[row][columns[i]]++);
  return table;
}

/** Normalised mutual information, as scikit-learn's default. */
export function nmiOf(table: readonly (readonly number[])[]): number {
  const rows = table.map(sum);
  const total = sum(rows);
  const columns = table[0].map((_, c) => sum(table.map((row) => row[c])));
  const apart = entropy(rows, total) + entropy(columns, total);
  return apart > 0 ? Math.max(2 - (2 * sum(table.map((row) => entropy(row, total)))) / apart, 0) : 1;
}

const refusal = (message: string) => new WebtopicsError('invalid-input', message);

/**
 * How well each text's main topic agrees with its label in a metadata column. `documents` is the model's own corpus, or
 * the result of `model.infer`.
 *
 * @example
 * const { nmi, labels, table } = await labelAgreement(model, corpus, 'party');
 */
export async function labelAgreement(
  model: ModelData,
  documents: Corpus | Inference,
  name: string,
  options: { readonly signal?: AbortSignal } = {},
): Promise<LabelAgreement> {
  checkKeys('labelAgreement', options, ['signal']);
  const pacer = new Pacer(options.signal);
  const { corpus, shares } = await pairTexts(model, documents, pacer);
  const column = asGroups(await openColumn(corpus, name, shares.starts, pacer));
  const { isList, values } = column.summary;
  if (isList) throw refusal(`"${name}" holds lists, but agreement needs one label for each text.`);
  if (values > MAX_LABELS)
    throw refusal(`"${name}" has ${values.toLocaleString('en')} different values, too many to be labels.`);
  const binning = binGroups(column);
  const labelOf = (t: number) => binning.binsOf[column.codes[t]]?.[0];
  const needed = { column, has: (t: number) => labelOf(t) !== undefined };
  const { texts, leftOut, notes } = await chooseSample(corpus, shares, [needed], undefined, pacer);

  const tops: number[] = [];
  const labels: number[] = [];
  const row = new Float64Array(model.topics);
  await pacer.each(texts.length, 256, (start, end) => {
    for (const t of texts.subarray(start, end)) {
      shares.read(t, row);
      let top = 0;
      for (let k = 1; k < row.length; k++) if (row[k] > row[top]) top = k;
      tops.push(top);
      labels.push(labelOf(t));
    }
  });
  if (new Set(labels).size < 2)
    throw refusal([`The texts with words have fewer than two labels in "${name}".`, ...notes].join(' '));

  const tabulate = () => crossTabulate(tops, labels, model.topics, binning.labels.length);
  const table = tabulate();
  const random = createRandom(1, 'labels');
  const byChance: number[] = [];
  const rounds = Math.min(Math.ceil(SHUFFLED.work / (texts.length + model.topics * values)), SHUFFLED.rounds);
  await pacer.each(rounds, 1, () => {
    shuffle(random, labels);
    byChance.push(nmiOf(tabulate()));
  });
  return {
    column: name,
    labels: binning.labels.map(({ label }) => label),
    table,
    nmi: nmiOf(table),
    chance: mean(byChance),
    texts: texts.length,
    leftOut,
    notes,
  };
}
