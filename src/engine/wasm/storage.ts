import { copyRows } from '../../core/arrays.ts';
import type { Storage, Table } from '../engine.ts';
import type { Machine } from './machine.ts';
import { uploadMatrix, type WasmMatrix } from './matrix.ts';

interface WasmTable extends Table {
  readonly address: number;
}

/** Where a table starts; 0 for none. */
export function addressOf(table?: Table): number {
  return (table as WasmTable | undefined)?.address ?? 0;
}

const padded = (columns: number) => 4 * Math.ceil(columns / 4);

export function createStorage(machine: Machine, topics: number): Storage {
  const { heap, threads } = machine;
  const rowsOf = (table: Table, start: number, end: number) => {
    const stride = padded(table.columns);
    return heap.floats(addressOf(table) + 4 * stride * start, stride * (end - start));
  };
  return {
    backend: 'wasm',
    device: `WebAssembly on ${threads} ${threads === 1 ? 'thread' : 'threads'}`,
    topics,
    matrix: (counts, words, parts) => uploadMatrix(machine, counts, words, { parts }),
    table: (axis, rows, columns = topics): WasmTable => ({
      axis,
      rows,
      columns,
      address: heap.allocate(4 * rows * padded(columns)),
    }),
    write(table, values, firstRow = 0) {
      const { columns } = table;
      const kept = machine.idle ? values : values.slice();
      machine.after(() => {
        copyRows(rowsOf(table, firstRow, firstRow + kept.length / columns), padded(columns), kept, columns);
      });
    },
    async read(table) {
      const { rows, columns } = table;
      await machine.finish();
      const values = new Float32Array(rows * columns);
      await machine.pacer.each(rows, machine.rowsPerTask, (start, end) => {
        copyRows(values.subarray(start * columns), columns, rowsOf(table, start, end), padded(columns));
      });
      return values;
    },
    release(resource) {
      // Every resource but a table lists its blocks as a matrix does.
      const addresses =
        'axis' in resource ? [addressOf(resource)] : Object.values((resource as WasmMatrix).arrays);
      machine.after(() => addresses.forEach((address) => heap.release(address)));
    },
    finish: () => machine.finish(),
    dispose: () => machine.dispose(),
  };
}
