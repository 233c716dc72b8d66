import type { Pacer } from '../core/pacer.ts';
import type { Engine, Table } from './engine.ts';

/** Writes a table a few rows at a time, so that no second copy of it is held. `fill` is given a row of zeros. */
export async function writeRows(
  { engine }: { readonly engine: Engine },
  table: Table,
  pacer: Pacer,
  fill: (row: Float32Array, r: number) => void,
): Promise<void> {
  const K = table.columns;
  const step = Math.min(256, table.rows);
  const chunk = new Float32Array(step * K);
  await pacer.each(table.rows, step, (start, end) => {
    chunk.fill(0);
    for (let r = start; r < end; r++) fill(chunk.subarray((r - start) * K, (r - start + 1) * K), r);
    engine.write(table, chunk.subarray(0, (end - start) * K), start);
  });
}
