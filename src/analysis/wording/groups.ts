// A column's groups, and the units of evidence in them.
import type { Pacer } from '../../core/pacer.ts';
import { binColumn, type BinLabel } from '../bins.ts';
import { openColumn } from '../columns.ts';
import type { Period } from '../dates.ts';
import { checkNotCluster, chooseSample } from '../effects/sample.ts';
import type { PairedTexts } from '../paired-texts.ts';
import { LEAST_UNITS, type Units } from './compare-words.ts';

/** Words need more texts than shares do, so dates and numbers get fewer bins than in a trend. */
const MOST_BINS = { date: 25, number: 12, group: undefined };

export async function groupTexts(
  { corpus, shares }: PairedTexts,
  name: string,
  { period, cluster }: { readonly period?: Period; readonly cluster?: string },
  pacer: Pacer,
) {
  checkNotCluster(name, cluster);
  const { starts } = shares;
  const column = await openColumn(corpus, name, starts, pacer);
  const kind = column.summary.kind as 'date' | 'number' | 'group';
  const binning = binColumn(column, period, MOST_BINS[kind]);
  const binsOf = (t: number) => binning.binsOf[column.codes[t]] ?? [];
  const sample = await chooseSample(corpus, shares, [{ column, has: (t) => binsOf(t).length > 0 }], cluster, pacer);

  const bins = binning.labels.map(() => ({ texts: 0, units: 0, unitOf: new Map<number, number>() }));
  const unitBins: number[] = [];
  const members: number[] = [];
  const offsets = new Uint32Array(corpus.ids.length + 1);
  function addText(t: number): void {
    const source = sample.clusterOf?.[t];
    const own = binsOf(t).map((b) => {
      const bin = bins[b];
      bin.texts++;
      const known = source === undefined ? undefined : bin.unitOf.get(source);
      if (known !== undefined) return known;
      bin.units++;
      if (source !== undefined) bin.unitOf.set(source, unitBins.length);
      return unitBins.push(b) - 1;
    });
    for (let d = starts[t]; d < starts[t + 1]; d++) offsets[d + 1] = members.push(...own);
  }
  await pacer.each(sample.texts.length, 4096, (start, end) => sample.texts.subarray(start, end).forEach(addText));
  for (let d = 1; d < offsets.length; d++) offsets[d] ||= offsets[d - 1];

  const groups: (BinLabel & { texts: number })[] = [];
  const places = bins.map(({ texts }, b) => (texts > 0 ? groups.push({ ...binning.labels[b], texts }) - 1 : -1));
  const units: Units = { groups: groups.length, groupOf: unitBins.map((b) => places[b]), offsets, members };
  return {
    kind,
    ...(binning.period && { period: binning.period }),
    groups,
    units,
    /** The groups with too few units for any word to set them apart. */
    small: bins.filter((bin) => bin.texts > 0 && bin.units < LEAST_UNITS).length,
    leftOut: sample.leftOut,
    // Its later notes are about intervals.
    notes: [column.summary.note, binning.note, sample.leftOut > 0 && sample.notes[0]].flatMap((note) => note || []),
  };
}
