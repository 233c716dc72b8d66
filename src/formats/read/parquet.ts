import { parquetMetadataAsync, parquetReadObjects, parquetSchema } from 'hyparquet';
import { sum } from '../../core/arrays.ts';
import { seekable, type Source } from './bytes.ts';
import { type Context, unreadable } from './context.ts';
import { checkLimit } from './limits.ts';
import { distinctColumns, type Table, toCell } from './table.ts';
import type { Cell } from './types.ts';

/** Reads a row group at a time. */
export async function openTable(source: Source, context: Context): Promise<Table> {
  const { name } = source;
  const fail = (error: unknown): never => {
    throw unreadable(name, 'Parquet', error);
  };
  const { size, range } = await seekable(source);
  const file = {
    byteLength: size,
    slice: async (start: number, end = size) => (await range(start, end)).buffer,
  };
  const describe = async () => {
    const metadata = await parquetMetadataAsync(file);
    const chunks = metadata.row_groups.map((group) => group.columns.map((column) => column.meta_data!));
    let unpacked = 0;
    for (const group of chunks) {
      const bytes = sum(group.map((chunk) => Number(chunk.total_uncompressed_size)));
      source.unpackLimit.noteUnpacked(name, 'parquet', (unpacked += bytes));
      checkLimit('bytesInMemory', bytes, name);
      checkLimit('cellsInMemory', sum(group.map((chunk) => Number(chunk.num_values))), name);
    }
    const builtIn = chunks.flat().every(({ codec }) => codec === 'UNCOMPRESSED' || codec === 'SNAPPY');
    const compressors = builtIn ? undefined : (await import('hyparquet-compressors')).compressors;
    return {
      metadata,
      compressors,
      fields: parquetSchema(metadata).children.map((child) => child.element.name),
    };
  };
  const { metadata, compressors, fields } = await describe().catch(fail);
  checkLimit('columns', fields.length, name);

  async function* rows(): AsyncGenerator<Cell[][]> {
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      checkLimit('cellsInMemory', (rowEnd - rowStart) * fields.length, name);
      const records = await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd }).catch(fail);
      yield records.map((record) => fields.map((field) => toCell(record[field])));
      rowStart = rowEnd;
    }
  }
  return { name, columns: distinctColumns(name, fields, context), rows };
}
