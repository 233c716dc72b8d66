import { counted } from '../../core/units.ts';
import { indices } from '../../core/arrays.ts';
import type { Source } from './bytes.ts';
import { isTextName } from './columns.ts';
import { at, badInput, type Context, quoted } from './context.ts';
import { JsonSplitter, type JsonValue } from './json-splitter.ts';
import { checkLimit } from './limits.ts';
import { eachField, isRecord, type Table, toCell } from './table.ts';
import { LONG_TEXT, lookAhead, textOf } from './text.ts';
import type { Cell } from './types.ts';

type Fields = Record<string, unknown>;

/** The rows inside a file that is a single record, or nothing if that record is itself a document. */
function unwrap(record: Fields, name: string, context: Context): unknown[] | undefined {
  const entries = Object.entries(record);
  const values = Object.values(record);
  const text = entries.find(([key]) => isTextName(key, context.options))?.[1];
  let longest: [string, unknown[]] | undefined;
  eachField(record, (key, value) => {
    if (Array.isArray(value) && value.length > (longest?.[1].length ?? 0) && (isRecord(value[0]) || !text))
      longest = [key, value];
  });
  // A description beside a list of records is shorter than they are; a post beside its tags is longer.
  if (typeof text === 'string' && text.length >= JSON.stringify(longest?.[1] ?? '').length / 2)
    return undefined;
  const row = (key: string | number) =>
    Object.fromEntries(entries.map(([column, cells]) => [column, (cells as Fields)[key]]));
  const isColumn = (cells: unknown) =>
    Array.isArray(cells) && cells.length === (values[0] as unknown[]).length && !isRecord(cells[0]);
  if (values.length > 0 && values.every(isColumn)) return indices((values[0] as unknown[]).length).map(row);
  if (isRecord(text) && values.every(isRecord)) return Object.keys(text).map(row);
  if (values.length > 1 && values.every(isRecord))
    return entries.map(([id, fields]) => ({ id, ...(fields as Fields) }));
  if (!text && values.length > 10 && values.every((value) => typeof value === 'string')) {
    return entries.map(([id, value]) => ({ id, text: value }));
  }
  if (!longest || JSON.stringify(longest[1]).length < JSON.stringify(record).length / 2) return undefined;
  context.note(
    `${name}: read the ${counted(longest[1].length, 'item')} of ${quoted(longest[0])}, and nothing around them.`,
  );
  return longest[1];
}

async function* valuesOf(source: Source, context: Context): AsyncGenerator<JsonValue[]> {
  const [splitter, scout] = [new JsonSplitter(source.name), new JsonSplitter(source.name, false)];
  // The first value is held back until it is known whether it stands alone.
  let held: JsonValue[] | undefined = [];
  for await (const text of textOf(source, context)) {
    const values: JsonValue[] = [...(held ?? []), ...splitter.push(text)];
    held = held && values.length < 2 ? values : undefined;
    if (!held) yield values;
    if (splitter.pending > LONG_TEXT) await lookAhead(source, context, 'value', (piece) => scout.push(piece));
  }
  const last = [...(held ?? []), ...splitter.end()];
  const only = held && last.length === 1 && splitter.list === 'none' ? last[0] : undefined;
  const inner = isRecord(only?.value) ? unwrap(only.value, source.name, context) : undefined;
  yield inner?.map((value) => ({ value, line: last[0].line })) ?? last;
}

/** Reads JSON or JSON Lines. Any record may bring a new column, so a first pass gathers the names. */
export async function openJson(source: Source, context: Context): Promise<Table> {
  const { name } = source;
  const fieldsOf = ({ value, line }: JsonValue): Fields => {
    if (isRecord(value)) return value;
    if (typeof value === 'string') return { text: value };
    if (value === null) return {};
    throw badInput(
      at(name, line),
      `${quoted(JSON.stringify(value))} is no document. Give strings, or records such as {"text": "…"}.`,
    );
  };
  const positions = new Map<string, number>();
  const add = (column: string) => {
    if (!positions.has(column)) checkLimit('columns', positions.set(column, positions.size).size, name);
  };
  for await (const values of valuesOf(source, context))
    for (const value of values) eachField(fieldsOf(value), add);
  const columns = [...positions.keys()];
  const rowOf = (value: JsonValue) => {
    const cells = columns.map((): Cell => null);
    eachField(fieldsOf(value), (column, cell) => (cells[positions.get(column)!] = toCell(cell)));
    return cells;
  };
  async function* rows() {
    for await (const values of valuesOf(source, context)) yield values.map(rowOf);
  }
  return { name, columns, rows };
}
