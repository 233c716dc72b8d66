import { Pacer } from '../../../core/pacer.ts';
import type { SparseCounts } from '../../../corpus/counts.ts';
import { TOKENS } from '../../engine.ts';
import { tally, termColumn } from '../../row-terms.ts';

/** Online learning mixes in the tokens of every batch. Beyond this many, the lists are added up and let go. */
const MAX_LISTS = 4;

/** A number for each row, or NaN where it is unknown. It is worked out while the device is busy. */
type List = Promise<ArrayLike<number>>;

/**
 * What each row of a table must add up to: some lists, each with its coefficient. Mixing two takes no work for each row,
 * so hundreds of passes can be queued.
 */
export type RowSums = ReadonlyMap<List, number>;

export function sumsFrom(list: List | ArrayLike<number>): RowSums {
  return new Map([[Promise.resolve(list), 1]]);
}

export async function evaluate(sums: RowSums, rows: number): List {
  const lists = await Promise.all(sums.keys());
  const result = new Float64Array(rows);
  [...sums.values()].forEach((coefficient, i) => {
    for (let r = 0; r < rows; r++) result[r] += coefficient * lists[i][r];
  });
  return result;
}

export function mixSums(parts: readonly { weight: number; sums: RowSums }[], rows: number): RowSums {
  const mixed = new Map<List, number>();
  for (const { weight, sums } of parts)
    for (const [list, coefficient] of sums) mixed.set(list, (mixed.get(list) ?? 0) + weight * coefficient);
  if (mixed.size <= MAX_LISTS) return mixed;
  const list = evaluate(mixed, rows);
  // Whoever reads the table meets the failure.
  list.catch(() => {});
  return sumsFrom(list);
}

/** The sum of each row; NaN for one with a negative entry, which a blend would raise to 0. */
export function addRows(values: Float32Array, columns: number): Float64Array {
  const sums = new Float64Array(values.length / columns);
  for (let r = 0; r < sums.length; r++) {
    let sum = 0;
    for (let at = r * columns, last = at + columns; at < last; at++) sum += values[at] < 0 ? NaN : values[at];
    sums[r] = sum;
  }
  return sums;
}

type Terms = 'documentTerms' | 'wordTerms';

/** The tokens of a matrix's documents and words, counted when first asked for. */
export function tokensOf(counts: SparseCounts, words: number): (terms: Terms) => RowSums {
  let tallied: ReturnType<typeof tally> | undefined;
  const columns: Partial<Record<Terms, RowSums>> = {};
  async function count(terms: Terms): List {
    const pacer = new Pacer();
    await pacer.pause();
    return termColumn((await (tallied ??= tally(counts, words, pacer)))[terms], TOKENS);
  }
  return (terms) => (columns[terms] ??= sumsFrom(count(terms)));
}
