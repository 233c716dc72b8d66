import { option, say } from '../../core/messages.ts';
import type { Metadata } from '../../corpus/corpus.ts';
import type { Source } from './bytes.ts';
import { at, badInput, type Context, LineTally, listed, quoted } from './context.ts';
import { openCsv } from './csv.ts';
import { joinByColumns } from './join.ts';
import { openJson } from './json.ts';
import { withNameColumns } from './name-pattern.ts';
import { fold } from './names.ts';
import { watchIds } from './repeated-ids.ts';
import { stackTables } from './stack.ts';
import {
  findColumn,
  isEmpty,
  isRecord,
  itemsOf,
  sampleOf,
  type Table,
  toCell,
  withColumns,
} from './table.ts';
import { chooseTextColumns } from './text-column.ts';
import { detached, isBlank, linesOf } from './text.ts';
import { type Cell, INPUT_ROW, type InputRow, type TextInput } from './types.ts';
import { conditionsOf, subsetOf } from './where.ts';

function tableOfLines(
  source: Source,
  context: Context,
  columns: string[],
  rowOf: (text: string, line: number) => Cell[],
): Table {
  async function* rows() {
    const blank = new LineTally();
    for await (const { lines, first } of linesOf(source, context)) {
      const batch: Cell[][] = [];
      lines.forEach((text, i) => (isBlank(text) ? blank.add(first + i) : batch.push(rowOf(text, first + i))));
      yield batch;
    }
    blank.report(context, source.name, 'skipped', 'blank line');
  }
  return { name: source.name, columns, rows };
}

/** One document a line, beside the number of its line. */
function openLines(source: Source, context: Context): Table {
  return tableOfLines(source, context, ['line', 'text'], (text, line) => [line, text]);
}

/** `name label text`, by tabs where a line has two, else by white space and commas as MALLET does. */
function openMallet(source: Source, context: Context): Table {
  return tableOfLines(source, context, ['id', 'label', 'text'], (text, line) => {
    const match = /^([^\t]*)\t([^\t]*)\t/.exec(text) ?? /^\s*(\S+)[\s,]+([^\s,]\S*)[\s,]*/.exec(text);
    if (match) return [match[1], match[2], text.slice(match[0].length)];
    throw badInput(
      at(source.name, line),
      say`a MALLET line is a name, a label and the text. For text alone, use ${option('format', 'lines')}.`,
    );
  });
}

const OPENERS = {
  csv: openCsv,
  tsv: openCsv,
  json: openJson,
  jsonl: openJson,
  lines: openLines,
  mallet: openMallet,
  xlsx: async (source: Source, context: Context) => (await import('./xlsx.ts')).openTable(source, context),
  parquet: async (source: Source, context: Context) =>
    (await import('./parquet.ts')).openTable(source, context),
};

type TableFormat = keyof typeof OPENERS;

export function isTableFormat(format: string): format is TableFormat {
  return format in OPENERS;
}

export async function openTable(source: Source, format: TableFormat, context: Context): Promise<Table> {
  return OPENERS[format](source, context);
}

/** The cells of the given positions under their columns' names. */
export function metadataOf(
  columns: readonly string[],
  cells: readonly Cell[],
  positions: readonly number[],
): Metadata {
  const metadata: Record<string, Cell> = {};
  for (const c of positions) {
    const cell = cells[c];
    const value = typeof cell === 'string' ? detached(cell) : cell;
    if (columns[c] !== '__proto__') metadata[columns[c]] = value;
    else Object.defineProperty(metadata, columns[c], { value, enumerable: true });
  }
  return metadata;
}

/** A list of paragraphs has one on each line. Its items may be records with a `text`, as in Telegram's exports. */
function textIn(cell: Cell): string {
  if (typeof cell !== 'string' || cell[0] !== '[') return String(cell ?? '');
  const pieces = itemsOf(cell, /^\[\{?"/).map((item: unknown) => (isRecord(item) ? item.text : item));
  return pieces.includes(undefined) ? cell : pieces.map(toCell).join('\n');
}

const joinTexts = (cells: Cell[]) => cells.map(textIn).filter(Boolean).join('\n\n');

function withPositions(table: Table): Table {
  return withColumns(table, [INPUT_ROW], () => {
    let position = 0;
    return { cellsFor: () => [++position] };
  });
}

/** One document a row. A row keeps its position as its id, whichever rows are left out. */
export async function readRows(
  all: readonly Table[],
  format: TableFormat,
  sheet: Table | undefined,
  context: Context,
): Promise<TextInput> {
  const usual = new Set(all.flatMap((one) => (one.mayBeEmptyPage ? [] : one.columns.map(fold))));
  const isBare = ({ columns, mayBeEmptyPage }: Table) =>
    columns.length === 0 ||
    (mayBeEmptyPage && usual.size > 0 && !columns.some((name) => usual.has(fold(name))));
  const tables = all.filter((one) => !isBare(one));
  const empty = all.filter(isBare).map(({ name }) => name);
  const files = tables.map(({ name }) => name);
  const table = tables.length === 1 ? tables[0] : stackTables(tables, 'file', files);
  const { columns } = table;
  const sample = await sampleOf(table.rows(), (cells) => cells);
  if (sample.length === 0) {
    throw badInput(
      listed(all.map(({ name }) => name)),
      'there are no rows of data. Check that this is the right file.',
    );
  }
  if (empty.length > 0) context.note(`There are no rows in ${listed(empty)}.`);
  const fixed = (format === 'lines' || format === 'mallet') && context.options.textColumn === undefined;
  const texts = fixed ? [columns.indexOf('text')] : chooseTextColumns(table, sample, context);
  const textColumns = texts.map((c) => columns[c]);
  const lacking = table.parts?.find(
    (one) => !one.columns.some((name) => textColumns.map(fold).includes(fold(name))),
  );
  if (lacking) {
    const problem = `it has no column ${listed(textColumns.map(quoted))}, only ${listed(lacking.columns.map(quoted))}`;
    throw badInput(
      lacking.name,
      say`${problem}. Leave it out. To read it too, add its column to ${option('textColumn')}.`,
    );
  }
  const { idColumn } = context.options;
  const usualId = format === 'lines' && tables.length === 1 ? 'line' : `${table.prefix ?? ''}id`;
  const id =
    idColumn === undefined
      ? columns.map(fold).indexOf(fold(usualId))
      : findColumn(table, idColumn, 'idColumn');
  const fileOf = (cells: readonly Cell[]) => (tables.length === 1 ? table.name : String(cells.at(-1)));
  const named = withNameColumns(table, files, fileOf, context);
  const joined = sheet ? await joinByColumns(named, texts, sheet, context) : named;
  // Of a subset with ids of its own, nothing else would tell where a row stood.
  const isSubset = [context.options.where ?? []].flat().length > 0;
  const whole = isSubset && id >= 0 ? withPositions(joined) : joined;
  const startSubset = await subsetOf(whole, context);
  const others = [...whole.columns.keys()].filter(
    (c) => c < joined.columns.length && !texts.includes(c) && !(format === 'lines' && c === 0),
  );

  let areIdsChecked = id < 0 || (format === 'lines' && idColumn === undefined);

  async function* documents(): AsyncGenerator<InputRow> {
    let position = 0;
    const ids = areIdsChecked ? undefined : watchIds(table.name, columns[id], context);
    const subset = startSubset();
    for await (const batch of whole.rows()) {
      for (const cells of batch) {
        if (++position % 256 === 0 && context.pacer.due) await context.pacer.pause();
        if (!subset.keeps(cells)) continue;
        const rowId = id < 0 || isEmpty(cells[id]) ? String(position) : detached(String(cells[id]).trim());
        ids?.add(rowId);
        yield {
          id: rowId,
          text: texts.length === 1 ? textIn(cells[texts[0]]) : joinTexts(texts.map((c) => cells[c])),
          ...(others.length > 0 && { metadata: metadataOf(whole.columns, cells, others) }),
          cells,
        };
      }
    }
    subset.finish();
    ids?.finish();
    areIdsChecked = true;
  }
  return {
    kind: 'texts',
    format,
    documents: { [Symbol.asyncIterator]: documents },
    columns: whole.columns,
    textColumns,
    idColumn: columns[id],
    where: conditionsOf(context),
    ...context.log,
  };
}
