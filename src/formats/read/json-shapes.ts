// The ways in which one JSON value holds a table: pandas' orientations, records by id, lists by group.
import { indices, sum } from '../../core/arrays.ts';
import { option, say } from '../../core/messages.ts';
import { badInput, choices, type Context } from './context.ts';
import { distinct, fold } from './names.ts';
import { isColumnName, isRecord, isTextName, namedTextColumns } from './table.ts';

export type Fields = Record<string, unknown>;

const COMPARED = 50;
const ID = /^(?:[-\d.:TZ+ /]+|\(.*\)|[\da-f-]{16,})$/i;

const isScalar = (value: unknown) => typeof value !== 'object' || value === null;
const isListOfLists = (value: unknown): value is unknown[][] =>
  Array.isArray(value) && value.every(Array.isArray);

/** Whether most records share half of their fields with the first. */
function areAlike(records: readonly Fields[]): boolean {
  const usual = Object.keys(records[0]);
  const some = records.slice(1, COMPARED);
  const isAlike = (record: Fields) => 2 * usual.filter((key) => key in record).length >= usual.length;
  return 2 * some.filter(isAlike).length > some.length;
}

/** An index of 0, 1, 2, ... says no more than a row's position. Any other becomes a column. */
function withIndex(rows: Fields[], index: readonly unknown[]): Fields[] {
  if (index.every((key, i) => String(key) === String(i))) return rows;
  const name = rows.some((row) => 'id' in row) ? 'index' : 'id';
  return rows.map((row, i) => ({ [name]: index[i], ...row }));
}

/** Names beside rows of values, as in pandas' "split" and Socrata's downloads. */
function fromSplit(record: Fields): unknown[] | undefined {
  const { data = record.rows ?? record.values, index } = record;
  const { columns = (record.meta as { view?: Fields } | undefined)?.view?.columns } = record;
  if (!Array.isArray(data)) return undefined;
  const indexed = (rows: Fields[]) =>
    Array.isArray(index) && index.length === rows.length ? withIndex(rows, index) : rows;
  if (Array.isArray(columns) && isListOfLists(data) && data.every((row) => row.length <= columns.length)) {
    const names = distinct(columns.map((name) => [isRecord(name) ? name.name : name].flat().join('.')));
    return indexed(data.map((row) => Object.fromEntries(names.map((name, c) => [name, row[c]]))));
  }
  // A Series.
  if (!('name' in record) || !Array.isArray(index) || !data.every(isScalar)) return undefined;
  return indexed(data.map((value) => ({ [typeof record.name === 'string' ? record.name : 'text']: value })));
}

/** How much the values within each group differ in their type and length. */
function unevenness(groups: readonly unknown[][]): number {
  const size = (value: unknown) => (typeof value === 'string' ? 2 + Math.log(1 + value.length) : 0);
  const steps = groups.flatMap((group) => {
    const sizes = group.filter((value) => value !== null && value !== undefined).map(size);
    return sizes.slice(1).map((next, i) => Math.abs(next - sizes[i]));
  });
  return steps.length > 0 ? sum(steps) / steps.length : NaN;
}

/** Whether the outer keys of a record of records are the columns, as pandas writes by default, and not the rows. */
function isByColumn(record: Record<string, Fields>, place: string, context: Context): boolean {
  const outer = Object.keys(record);
  const inner = Object.keys(record[outer[0]]);
  const named = new Set(namedTextColumns(context.options).map(fold));
  const signs = [
    (keys: string[]) => keys.some((key) => named.has(fold(key)) && !/^\d+$/.test(key)),
    (keys: string[]) => !keys.every((key) => ID.test(key)),
    (keys: string[]) => keys.length < 100 && keys.some((key) => isColumnName(key, {})),
  ];
  for (const showsColumns of signs)
    if (showsColumns(outer) !== showsColumns(inner)) return showsColumns(outer);
  const [some, others] = [outer.slice(0, COMPARED), inner.slice(0, COMPARED)];
  const withinOuter = unevenness(some.map((a) => others.map((b) => record[a][b])));
  const withinInner = unevenness(others.map((b) => some.map((a) => record[a][b])));
  if (withinOuter > 2 * withinInner || withinInner > 2 * withinOuter) return withinOuter < withinInner;
  const [fewer, more] = [Math.min, Math.max].map((pick) => pick(outer.length, inner.length));
  if (fewer === 1 || more >= 3 * fewer) return outer.length < inner.length;
  if (!Object.values(record[outer[0]]).some((value) => typeof value === 'string' && value.includes(' ')))
    return false;
  throw badInput(
    place,
    say`its columns may be ${choices(some.slice(0, 5))}, or ${choices(others.slice(0, 5))}. Name the one with the text in ${option('textColumn')}.`,
  );
}

/** Lists of equal length are columns. Other lists of like items are groups, such as train and test. */
function fromLists(lists: [string, unknown[]][]): unknown[] | undefined {
  const [[, first]] = lists;
  if (lists.every(([, list]) => list.length === first.length && !isRecord(list[0]))) {
    if (lists.length === 1 && isListOfLists(first)) return undefined;
    return indices(first.length).map((i) => Object.fromEntries(lists.map(([name, list]) => [name, list[i]])));
  }
  const heads = lists.filter(([, list]) => list.length > 0).map(([, list]) => list[0]);
  const fieldsOf = (item: unknown) => (isRecord(item) ? item : { text: item });
  const names = new Set(heads.map((head) => Object.keys(fieldsOf(head)).toSorted().join()));
  const isText = (head: unknown) => isRecord(head) || (typeof head === 'string' && head.includes(' '));
  if (heads.length < 2 || names.size > 1 || !heads.every(isText)) return undefined;
  const column = 'group' in fieldsOf(heads[0]) ? 'list' : 'group';
  return lists.flatMap(([name, list]) => list.map((item) => ({ ...fieldsOf(item), [column]: name })));
}

/** The rows of a record that is a whole table, or nothing. Within a file, only plain signs make it one. */
export function rowsOfRecord(
  record: Fields,
  isOutermost: boolean,
  place: string,
  context: Context,
): unknown[] | undefined {
  const entries = Object.entries(record);
  if (entries.length === 0) return undefined;
  const [keys, values] = [Object.keys(record), Object.values(record)];
  const split = fromSplit(record);
  if (split) return split;
  if (values.every(Array.isArray))
    return isOutermost || values.length > 1 ? fromLists(entries as [string, unknown[]][]) : undefined;
  const areIds = keys.every((key) => ID.test(key));
  if (values.every(isRecord)) {
    const inner = Object.keys(values[0]);
    const isOneColumn =
      inner.length > 0 &&
      Object.values(values[0]).every(isScalar) &&
      (isTextName(keys[0], context.options) ||
        inner.every((key) => ID.test(key)) ||
        (inner.length > 1 &&
          inner.every((key) => String(values[0][key]).includes(' ') && !isColumnName(key, context.options))));
    const isTable = values.length === 1 ? areIds || (isOutermost && isOneColumn) : areAlike(values);
    if (!isTable || (!isOutermost && !areIds && values.length <= 10)) return undefined;
    if (!isByColumn(record as Record<string, Fields>, place, context))
      return entries.map(([id, fields]) => ({ id, ...(fields as Fields) }));
    const index = [...new Set(values.flatMap((column) => Object.keys(column)))];
    const rowOf = (key: string) => Object.fromEntries(keys.map((name, c) => [name, values[c][key]]));
    return withIndex(index.map(rowOf), index);
  }
  const areTexts = values.every((value) => typeof value === 'string' || value === null);
  const isSeries =
    areIds || (isOutermost && values.length > 10 && !keys.some((key) => isTextName(key, context.options)));
  return areTexts && isSeries ? entries.map(([id, text]) => ({ id, text })) : undefined;
}
