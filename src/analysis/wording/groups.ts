// A column's groups, and the units of evidence in them.
import { sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import { binColumn, type BinLabel, type Binning } from '../bins.ts';
import { openColumn, readColumn } from '../columns.ts';
import type { Period } from '../dates.ts';
import { checkNotCluster, chooseSample } from '../effects/sample.ts';
import type { PairedTexts } from '../paired-texts.ts';
import { LEAST_UNITS } from './compare-words.ts';
import type { Units } from './tallies.ts';

/** Words need more texts than shares do, so dates and numbers get fewer bins than in a trend. */
const MOST_BINS = { date: 25, number: 12, group: undefined };

const TEXTS_PER_PERIOD = 25;
const FEWEST_PERIODS = 4;

/** Joins equal runs of neighbouring periods, where they have too few texts for their words to be told from chance. */
function joinPeriods(binning: Binning, texts: number): Binning {
  const { labels, binsOf } = binning;
  const run = Math.min(
    Math.ceil((TEXTS_PER_PERIOD * labels.length) / texts),
    Math.floor(labels.length / FEWEST_PERIODS),
  );
  if (run < 2) return binning;
  const positionOf = (bin: number) => Math.floor((labels[bin].position! - labels[0].position!) / run);
  const positions = [...new Set(labels.map((_, bin) => positionOf(bin)))];
  const joined = positions.map((position) => {
    const parts = labels.filter((_, bin) => positionOf(bin) === position);
    const [first, last] = [parts[0].label, parts.at(-1)!.label];
    const years = /^(\d+)(?:–\d+)? (?:\d+–)?(\d+)$/.exec(`${first} ${last}`);
    const label = parts.length === 1 ? first : years ? `${years[1]}–${years[2]}` : `${first} to ${last}`;
    return { label, start: parts[0].start, position };
  });
  return {
    labels: joined,
    binsOf: binsOf.map((bins) => bins.map((bin) => positions.indexOf(positionOf(bin)))),
  };
}

interface Choices {
  readonly period?: Period;
  readonly cluster?: string;
  /** Without `cluster`: a column that may name speakers. It is used if it has more values than there are groups. */
  readonly speakers?: string;
}

export async function groupTexts(
  { corpus, shares }: PairedTexts,
  name: string,
  { period, cluster, speakers }: Choices,
  pacer: Pacer,
) {
  checkNotCluster(name, cluster);
  const { starts } = shares;
  const column = await openColumn(corpus, name, starts, pacer);
  const kind = column.summary.kind as 'date' | 'number' | 'group';
  const fine = binColumn(column, period, MOST_BINS[kind]);
  const binning = kind === 'date' && !period ? joinPeriods(fine, sum(column.uses)) : fine;
  const binsOf = (t: number) => binning.binsOf[column.codes[t]] ?? [];
  const sample = await chooseSample(
    corpus,
    shares,
    [{ column, has: (t) => binsOf(t).length > 0, isPartial: binning.isPartial }],
    cluster,
    pacer,
  );

  const named = speakers === undefined ? undefined : await readColumn(corpus, speakers, starts, pacer);
  const watched = named && named.values.length > binning.labels.length ? named : undefined;

  const speakerOf: number[] = [];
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
      if (watched) speakerOf.push(watched.codes[t]);
      return unitBins.push(b) - 1;
    });
    for (let d = starts[t]; d < starts[t + 1]; d++) offsets[d + 1] = members.push(...own);
  }
  await pacer.each(sample.texts.length, 4096, (start, end) =>
    sample.texts.subarray(start, end).forEach(addText),
  );
  for (let d = 1; d < offsets.length; d++) offsets[d] ||= offsets[d - 1];

  const groups: (BinLabel & { texts: number })[] = [];
  const places = bins.map(({ texts }, b) =>
    texts > 0 ? groups.push({ ...binning.labels[b], texts }) - 1 : -1,
  );
  const units: Units = {
    groups: groups.length,
    groupOf: unitBins.map((b) => places[b]),
    offsets,
    members,
    ...(watched && { speakerOf }),
  };
  return {
    kind,
    ...(binning.period && { period: binning.period }),
    groups,
    units,
    /** The groups with too few units for any word to set them apart. */
    small: bins.filter((bin) => bin.texts > 0 && bin.units < LEAST_UNITS).length,
    leftOut: sample.leftOut,
    clusters: sample.clusters,
    // Its later notes are about intervals.
    notes: [
      column.summary.note,
      binning.note,
      sample.leftOut > 0 && sample.notes[0],
      watched && `Words that come mostly from one value of "${speakers}" are left out.`,
    ].flatMap((note) => note || []),
  };
}
