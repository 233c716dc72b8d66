// Which column names the texts' speakers or sources, for a reader who has not said.
import { sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import { binColumn } from '../bins.ts';
import type { Column, ColumnSummary } from '../columns.ts';
import type { Period } from '../dates.ts';
import { MIN_CLUSTERS } from './sample.ts';

const CANDIDATES = 5;
/** The sources that an average mean must rest on: few if they keep to their groups, and otherwise many. */
const SOURCES_IF_NESTED = 2.5;
const SOURCES_IF_CROSSED = 10;
const MANY_SOURCES = 20;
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

/** The texts of each pair of a source and a key, under source * keys + key. A key of -1 is none. */
async function countPairs(sources: Int32Array, keyOf: Int32Array, keys: number, pacer: Pacer) {
  const pairs = new Map<number, number>();
  await pacer.each(sources.length, 4096, (start, end) => {
    for (let t = start; t < end; t++) {
      const pair = sources[t] * keys + keyOf[t];
      if (keyOf[t] >= 0) pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
    }
  });
  return pairs;
}

async function keepsToGroups(source: Column, { codes, uses }: Column, pacer: Pacer): Promise<boolean> {
  const commonest = new Float64Array(source.values.length);
  for (const [pair, texts] of await countPairs(source.codes, codes, uses.length, pacer)) {
    const s = Math.floor(pair / uses.length);
    commonest[s] = Math.max(commonest[s], texts);
  }
  const largest = uses.reduce((most, texts) => Math.max(most, texts));
  return sum(uses) - sum(commonest) <= (1 - NESTED) * (sum(uses) - largest);
}

/**
 * Texts that share a value of the column are probably not independent, and there are enough such values behind each
 * mean by `compared` to tell. A column with blanks is never chosen, since it would leave texts out.
 */
export async function likelySource(
  compared: readonly Column[],
  candidates: readonly Column[],
  pacer: Pacer,
  period?: Period,
): Promise<string | undefined> {
  const cellOf = new Int32Array(compared[0].codes.length);
  let keys = 1;
  compared.forEach((column, c) => {
    const { labels, binsOf } = binColumn(column, c === 0 ? period : undefined);
    column.codes.forEach((code, t) => {
      const bin = binsOf[code]?.at(0);
      cellOf[t] = bin === undefined || cellOf[t] < 0 ? -1 : cellOf[t] * labels.length + bin;
    });
    keys *= labels.length;
  });
  const cells = new Set(cellOf).add(-1).size - 1;
  for (const source of candidates) {
    const { name } = source.summary;
    if (source.codes.includes(-1) || compared.some(({ summary }) => summary.name === name)) continue;
    const sourcesPerCell = (await countPairs(source.codes, cellOf, keys, pacer)).size / cells;
    if (sourcesPerCell >= SOURCES_IF_CROSSED && source.values.length >= MANY_SOURCES) return name;
    if (sourcesPerCell < SOURCES_IF_NESTED) continue;
    for (const column of compared)
      if (column.summary.kind === 'group' && (await keepsToGroups(source, column, pacer))) return name;
  }
  return undefined;
}
