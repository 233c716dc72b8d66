// Which column names the texts' speakers or sources, for a reader who has not said.
import { sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import { binColumn } from '../bins.ts';
import type { Column, ColumnSummary } from '../columns.ts';
import type { Period } from '../dates.ts';
import { MIN_CLUSTERS } from './sample.ts';

const CANDIDATES = 5;
/** The sources that the mean of an average text must rest on: few if they keep to their groups, and otherwise many. */
const SOURCES_IF_NESTED = 2.5;
const SOURCES_IF_CROSSED = 10;
const MANY_SOURCES = 20;
/** The share of texts that may lack a source. */
const MOST_BLANK = 0.5;
/** Sources keep to their groups if knowing the source removes this share of the mistakes in guessing a text's group. */
const NESTED = 0.8;

/** The columns that may be sources, those with the most values first. */
export function sourceCandidates(columns: readonly ColumnSummary[]): string[] {
  return columns
    .filter(({ kind, values, isList }) => kind === 'group' && !isList && values >= MIN_CLUSTERS)
    .toSorted((a, b) => b.values - a.values)
    .slice(0, CANDIDATES)
    .map(({ name }) => name);
}

/** The texts of each pair of a source and a key, under source * keys + key. A source or key of -1 is none. */
async function countPairs(sources: Int32Array, keyOf: Int32Array, keys: number, pacer: Pacer) {
  const pairs = new Map<number, number>();
  await pacer.each(sources.length, 4096, (start, end) => {
    for (let t = start; t < end; t++) {
      const pair = sources[t] * keys + keyOf[t];
      if (keyOf[t] >= 0 && sources[t] >= 0) pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
    }
  });
  return pairs;
}

async function keepsToGroups(source: Column, { codes, uses }: Column, pacer: Pacer): Promise<boolean> {
  const commonest = new Float64Array(source.values.length);
  const sizes = new Float64Array(uses.length);
  for (const [pair, texts] of await countPairs(source.codes, codes, uses.length, pacer)) {
    const s = Math.floor(pair / uses.length);
    commonest[s] = Math.max(commonest[s], texts);
    sizes[pair % uses.length] += texts;
  }
  const largest = sizes.reduce((most, texts) => Math.max(most, texts));
  return sum(sizes) - sum(commonest) <= (1 - NESTED) * (sum(sizes) - largest);
}

/** The sources in a text's cell, averaged over the texts, so that many rare groups do not outweigh the large ones. */
function sourcesPerCell(pairs: ReadonlyMap<number, number>, keys: number): number {
  const sources = new Map<number, number>();
  for (const pair of pairs.keys()) sources.set(pair % keys, (sources.get(pair % keys) ?? 0) + 1);
  let [all, weighted] = [0, 0];
  for (const [pair, texts] of pairs) {
    all += texts;
    weighted += texts * sources.get(pair % keys)!;
  }
  return all && weighted / all;
}

export interface SourceNeeds {
  readonly period?: Period;
  /** The sources that each group needs, if more than a mean does. */
  readonly least?: number;
}

/**
 * Texts that share a value of the column are probably not independent, and there are enough such values behind each
 * mean by `compared` to tell. With nothing compared, all the texts make one mean.
 */
export async function likelySource(
  compared: readonly Column[],
  candidates: readonly Column[],
  pacer: Pacer,
  { period, least = SOURCES_IF_NESTED }: SourceNeeds = {},
): Promise<string | undefined> {
  if (candidates.length === 0) return undefined;
  const cellOf = new Int32Array(candidates[0].codes.length);
  let keys = 1;
  compared.forEach((column, c) => {
    const { labels, binsOf } = binColumn(column, c === 0 ? period : undefined);
    column.codes.forEach((code, t) => {
      const bin = binsOf[code]?.at(0);
      cellOf[t] = bin === undefined || cellOf[t] < 0 ? -1 : cellOf[t] * labels.length + bin;
    });
    keys *= labels.length;
  });
  async function serves(source: Column): Promise<boolean> {
    const isMostlyBlank = sum(source.uses) < (1 - MOST_BLANK) * cellOf.length;
    if (isMostlyBlank || compared.some(({ summary }) => summary.name === source.summary.name)) return false;
    const sources = sourcesPerCell(await countPairs(source.codes, cellOf, keys, pacer), keys);
    if (sources >= SOURCES_IF_CROSSED && source.values.length >= MANY_SOURCES) return true;
    for (const column of sources < least ? [] : compared)
      if (column.summary.kind === 'group' && (await keepsToGroups(source, column, pacer))) return true;
    return false;
  }
  let chosen: Column | undefined;
  for (const source of candidates) {
    // Speakers of one country are not independent either, so a wider source is better while there are many of them.
    const isBetter =
      !chosen || (source.values.length >= MANY_SOURCES && (await keepsToGroups(chosen, source, pacer)));
    if (isBetter && (await serves(source))) chosen = source;
  }
  return chosen?.summary.name;
}
