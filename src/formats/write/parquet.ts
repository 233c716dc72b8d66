// The tables of documents as Parquet: no cell is guarded or cut, and no share is rounded.
import { ByteWriter, ParquetWriter, schemaFromColumnData } from 'hyparquet-writer';
import { throwIfAborted } from '../../core/errors.ts';
import { Pacer } from '../../core/pacer.ts';
import type { OwnCell } from './csv.ts';
import { type Heading, type RowUnit, tableOf } from './documents.ts';
import type { Pieces } from './results.ts';

type ColumnType = 'STRING' | 'BOOLEAN' | 'INT64' | 'DOUBLE';

/** About the bytes of a row group, which is held at once and written in one step. */
const GROUP_BYTES = 4e6;
/** Our columns that are not whole numbers. Fixed types keep the files of different fits alike. */
const OUR_TYPES: Readonly<Record<string, ColumnType | undefined>> = {
  text: 'STRING',
  status: 'STRING',
  note: 'STRING',
  duplicate_of: 'STRING',
  tokens: 'DOUBLE',
  unknown_tokens: 'DOUBLE',
};

/** The narrowest type that holds a cell and those before it. */
function widened(type: ColumnType | undefined, cell: OwnCell): ColumnType | undefined {
  if (cell === null || cell === undefined) return type;
  if (typeof cell === 'boolean') return (type ?? 'BOOLEAN') === 'BOOLEAN' ? 'BOOLEAN' : 'STRING';
  if (typeof cell !== 'number' || type === 'STRING' || type === 'BOOLEAN') return 'STRING';
  return type !== 'DOUBLE' && Number.isSafeInteger(cell) ? 'INT64' : 'DOUBLE';
}

function valueOf(cell: OwnCell, type: ColumnType): unknown {
  if (cell === null || cell === undefined) return null;
  if (typeof cell === 'object') return JSON.stringify(cell);
  if (type === 'INT64') return BigInt(cell);
  return type === 'STRING' ? String(cell) : cell;
}

/** A file declares its types first, so the user's columns are gone through once for them. */
async function columnsOf(unit: RowUnit, pieces: Pieces, pacer: Pacer) {
  let heading: Heading = { names: [], ours: [], ownCount: 0 };
  const own: (ColumnType | undefined)[] = [];
  for await (const item of tableOf(unit, pieces)) {
    if (!('cells' in item)) heading = item;
    else for (let c = 0; c < heading.ownCount; c++) own[c] = widened(own[c], item.cells[c]);
    if (pacer.due) await pacer.pause();
  }
  const { names, ours, ownCount } = heading;
  return names.map((name, c): { name: string; type: ColumnType } => {
    if (c < ownCount) return { name, type: own[c] ?? 'STRING' };
    return { name, type: c - ownCount < ours.length ? (OUR_TYPES[ours[c - ownCount]] ?? 'INT64') : 'DOUBLE' };
  });
}

/** Goes through the pieces twice. */
export async function* rowsParquet(
  unit: RowUnit,
  pieces: () => Pieces,
  signal?: AbortSignal,
): AsyncGenerator<Uint8Array> {
  throwIfAborted(signal);
  const pacer = new Pacer(signal);
  const columns = await columnsOf(unit, pieces(), pacer);
  const startGroup = () => columns.map((column) => ({ ...column, data: [] as unknown[] }));
  let group = startGroup();
  let bytes = 0;
  const writer = new ByteWriter();
  const file = new ParquetWriter({
    writer,
    schema: schemaFromColumnData({ columnData: group }),
    statistics: false,
  });
  async function flush(isLast: boolean): Promise<Uint8Array> {
    await file.write({ columnData: group, rowGroupSize: Math.max(1, group[0].data.length) });
    if (isLast) await file.finish();
    const written = new Uint8Array(writer.getBuffer());
    writer.index = 0;
    group = startGroup();
    bytes = 0;
    return written;
  }
  for await (const item of tableOf(unit, pieces())) {
    if (!('cells' in item)) continue;
    let c = 0;
    for (const cell of item.cells) {
      const { data, type } = group[c++];
      data.push(valueOf(cell, type));
      if (typeof cell === 'string') bytes += cell.length;
    }
    for (const run of item.shares) for (let k = 0; k < run.length; k++) group[c++].data.push(run[k]);
    if ((bytes += 8 * c) >= GROUP_BYTES) yield await flush(false);
    if (pacer.due) await pacer.pause();
  }
  yield await flush(true);
}
