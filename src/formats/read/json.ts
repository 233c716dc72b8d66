import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import type { Source } from './bytes.ts';
import { at, badInput, type Context, quoted } from './context.ts';
import { tableFromGrid } from './grid.ts';
import { chooseSteps, isListOfRecords, isResultsName, JUDGED_RECORDS, unwrap } from './json-nesting.ts';
import type { Fields } from './json-shapes.ts';
import { JsonSplitter, type JsonValue } from './json-splitter.ts';
import { checkLimit } from './limits.ts';
import { eachField, isRecord, type Table, toCell } from './table.ts';
import { LONG_TEXT, lookAhead, textOf } from './text.ts';
import type { Cell } from './types.ts';

/** The characters of JSON, at most, by which its shape is judged. */
const JUDGED_LENGTH = 1 << 20;

interface Batch {
  readonly values: JsonValue[];
  /** The characters of the file so far. */
  readonly length: number;
  /** Where the file is one record: the path of the list that the values come from, or null if it is the value. */
  readonly path?: string | null;
}

async function* batchesOf(source: Source, context: Context): AsyncGenerator<Batch> {
  const [splitter, lengthChecker] = [new JsonSplitter(source.name), new JsonSplitter(source.name, false)];
  // The first value is held back until it is known whether it stands alone.
  let held: JsonValue[] | undefined = [];
  let length = 0;
  for await (const text of textOf(source, context)) {
    const values: JsonValue[] = [...(held ?? []), ...splitter.push(text)];
    length += text.length;
    held = held && values.length < 2 ? values : undefined;
    if (!held) yield { values, length };
    if (splitter.pending > LONG_TEXT)
      await lookAhead(source, context, 'value', (piece) => lengthChecker.push(piece));
  }
  const last = [...(held ?? []), ...splitter.end()];
  const only = held && last.length === 1 && splitter.list === 'none' ? last[0] : undefined;
  if (!isRecord(only?.value)) return yield { values: last, length };
  const inner = unwrap(only.value, source.name, context);
  if (!inner) return yield { values: last, length, path: null };
  yield { values: inner.rows.map((value) => ({ value, line: only.line })), length, path: inner.path };
}

/** The first batches as one, and then the others. */
async function* withLongStart(batches: AsyncIterable<Batch>): AsyncGenerator<Batch> {
  let start: Batch | undefined = { values: [], length: 0 };
  for await (const batch of batches) {
    if (!start) {
      yield batch;
      continue;
    }
    start = { ...batch, values: start.values.concat(batch.values) };
    if (start.values.length < JUDGED_RECORDS && start.length < JUDGED_LENGTH) continue;
    yield start;
    start = undefined;
  }
  if (start) yield start;
}

function notDocument(name: string, { value, line }: JsonValue): Error {
  return badInput(
    at(name, line),
    `${quoted(JSON.stringify(value))} is no document. Give strings, or records such as {"text": "…"}.`,
  );
}

/** A list of lists, as pandas' "values" and spreadsheet services write, whose first may be a header. */
function openLists(source: Source, width: number, context: Context): Promise<Table> {
  async function* rows() {
    let line = 0;
    for await (const { values } of batchesOf(source, context)) {
      yield values.map((item) => {
        if (!Array.isArray(item.value) || item.value.length > width) throw notDocument(source.name, item);
        return { line: ++line, cells: item.value.map(toCell) };
      });
    }
  }
  return tableFromGrid({ name: source.name, width, isBare: true, rows }, context);
}

type Field = readonly [name: string, cell: Cell];

/** For each item at the end of the `steps`, its fields and those of the records around it, but for their lists of records. */
function* descend(
  record: Fields,
  steps: readonly string[],
  onEmpty: () => void,
  prefix = '',
  around: readonly Field[] = [],
): Generator<Field[]> {
  const fields = [...around];
  let items: unknown[] = [];
  eachField(record, (name, value) => {
    if (name === steps[0]) items = [value ?? []].flat();
    else if (steps.length === 0 || !isListOfRecords(value)) fields.push([prefix + name, toCell(value)]);
  });
  if (items.length === 0) {
    // A record with nothing in its list keeps a row, as one without text does. An empty page of results is no record.
    if (steps.length > 0 && isResultsName(steps[0])) return onEmpty();
    return yield fields;
  }
  for (const item of items)
    yield* descend(
      isRecord(item) ? item : { text: item },
      steps.slice(1),
      onEmpty,
      `${prefix}${steps[0]}.`,
      fields,
    );
}

/** Reads JSON or JSON Lines. Any record may bring a new column, so a first pass gathers the names. */
export async function openJson(source: Source, context: Context): Promise<Table> {
  const { name } = source;
  const fieldsOf = (item: JsonValue): Fields => {
    const { value } = item;
    if (isRecord(value)) return value;
    if (typeof value === 'string') return { text: value };
    if (value === null) return {};
    // A page of results.
    if (Array.isArray(value) && value.every(isRecord)) return { items: value };
    throw notDocument(name, item);
  };
  const positions = new Map<string, number>();
  const add = (column: string) => {
    if (!positions.has(column)) checkLimit('columns', positions.set(column, positions.size).size, name);
  };
  let steps: readonly string[] | undefined;
  let path: Batch['path'];
  let empty = 0;
  for await (const batch of withLongStart(batchesOf(source, context))) {
    const { values } = batch;
    if (values.length === 0) continue;
    if (!steps) {
      path = batch.path;
      const [{ value: first }] = values;
      if (Array.isArray(first) && first.length > 0 && !first.every(isRecord))
        return openLists(source, first.length, context);
      const sample = values.slice(0, JUDGED_RECORDS).map(fieldsOf);
      steps =
        path === null && context.options.jsonPath === undefined
          ? []
          : chooseSteps(sample, path ?? '', name, context);
    }
    for (const value of values) {
      if (steps.length === 0) {
        eachField(fieldsOf(value), add);
        continue;
      }
      for (const fields of descend(fieldsOf(value), steps, () => empty++)) {
        for (const [column] of fields) add(column);
      }
      if (context.pacer.due) await context.pacer.pause();
    }
  }
  const columns = [...positions.keys()];
  const lists = steps ?? [];
  if (lists.length > 0) {
    const list = quoted([path || [], lists].flat().join('.'));
    const without = empty > 0 ? ` Left out ${counted(empty, 'record')} with nothing in that list.` : '';
    context.note(
      say`${name}: each item of ${list} is a document, with the fields around it.${without} To choose another list, set ${option('jsonPath')}.`,
    );
  }
  const blank = columns.map((): Cell => null);
  const rowOf = (value: JsonValue) => {
    const cells = blank.slice();
    eachField(fieldsOf(value), (column, cell) => (cells[positions.get(column)!] = toCell(cell)));
    return cells;
  };
  async function* rows() {
    for await (const { values } of batchesOf(source, context)) {
      if (lists.length === 0) {
        yield values.map(rowOf);
        continue;
      }
      let batch: Cell[][] = [];
      for (const value of values) {
        for (const fields of descend(fieldsOf(value), lists, () => {})) {
          const cells = blank.slice();
          for (const [column, cell] of fields) cells[positions.get(column)!] = cell;
          if (batch.push(cells) < 256) continue;
          yield batch;
          batch = [];
        }
      }
      yield batch;
    }
  }
  return {
    name,
    columns,
    rows,
    prefix: lists.map((list) => `${list}.`).join(''),
    mayBeEmptyPage: path === null,
  };
}
