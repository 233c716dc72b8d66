import { listed } from './context.ts';
import { checkLimit } from './limits.ts';
import { distinct, fold } from './names.ts';
import type { Table } from './table.ts';

/** Several tables as one, matching their columns by name, with a last `column` that has each table's `origin`. */
export function stackTables(tables: readonly Table[], column: string, origins: readonly string[]): Table {
  const keysOf = (table: Table) => distinct(table.columns.map(fold));
  const names = new Map<string, string>();
  for (const table of tables)
    keysOf(table).forEach((key, c) => names.has(key) || names.set(key, table.columns[c]));
  const name = listed(
    tables.map((table) => table.name),
    2,
  );
  checkLimit('columns', names.size, name);
  async function* rows() {
    for (const [t, table] of tables.entries()) {
      const keys = keysOf(table);
      const positions = [...names.keys()].map((key) => keys.indexOf(key));
      for await (const batch of table.rows())
        yield batch.map((cells) => [...positions.map((c) => (c < 0 ? null : cells[c])), origins[t]]);
    }
  }
  return {
    name,
    columns: distinct([...names.values(), column]),
    labels: tables[0]?.labels,
    prefix: tables[0]?.prefix,
    parts: tables.flatMap((table) => table.parts ?? table),
    rows,
  };
}
