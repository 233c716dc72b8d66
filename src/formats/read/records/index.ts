// Makes documents of the records in some files.
import { option, say } from '../../../core/messages.ts';
import { counted } from '../../../core/units.ts';
import type { Source } from '../bytes.ts';
import { badInput, type Context, listed, quoted, unreadable } from '../context.ts';
import { joinByColumns } from '../join.ts';
import { checkLimit } from '../limits.ts';
import { distinct } from '../names.ts';
import { metadataOf } from '../rows.ts';
import { allRows, findColumn, isEmpty, type Table } from '../table.ts';
import { detached } from '../text.ts';
import type { Cell, InputRow, TextInput } from '../types.ts';
import { UnreadableFiles } from '../unreadable.ts';
import { conditionsOf, subsetOf } from '../where.ts';
import {
  FAMILIES,
  type Family,
  type Fields,
  RECORD_FORMATS,
  type RecordKind,
  UNREADABLE,
} from './formats.ts';

export interface RecordFile {
  readonly source: Source;
  readonly kind: RecordKind;
}

const familyOf = (kind: RecordKind): Family => FAMILIES[RECORD_FORMATS[kind].family];

async function* recordsOf({ source, kind }: RecordFile, context: Context): AsyncGenerator<Fields[]> {
  const { title, load } = RECORD_FORMATS[kind];
  const parser = await load();
  let count = 0;
  try {
    for await (const batch of parser.read(source, context)) {
      count += batch.length;
      yield batch;
      if (context.pacer.due) await context.pacer.pause();
    }
  } catch (cause) {
    throw unreadable(source.name, title, cause);
  }
  if (count > 0) return;
  throw badInput(
    source.name,
    say`it is read as ${title}, but has no ${familyOf(kind).unit}. To read it another way, set ${option('format')}.`,
  );
}

const joinTexts = (cells: readonly (Cell | undefined)[]) =>
  cells.filter((cell) => !isEmpty(cell)).join('\n\n');

/** All of a file's records as one text, without their other fields. */
export async function textOfRecords(file: RecordFile, context: Context): Promise<string> {
  const { textColumns, unit } = familyOf(file.kind);
  // A cue is often part of a sentence.
  const gap = unit === 'cue' ? '\n' : '\n\n';
  let whole = '';
  for await (const batch of recordsOf(file, context)) {
    for (const fields of batch) whole += joinTexts(textColumns.map((name) => fields.get(name))) + gap;
    checkLimit('textLength', whole.length, file.source.name);
  }
  return whole.trim();
}

/** The records of every file in turn, each with the file's position. A file that fails ends in a record that says why. */
async function* allRecords(
  files: readonly RecordFile[],
  context: Context,
): AsyncGenerator<[number, Fields[]]> {
  const failures = new UnreadableFiles(files.length, context);
  for (const [f, file] of files.entries()) {
    try {
      for await (const batch of recordsOf(file, context)) yield [f, batch];
    } catch (error) {
      yield [f, [new Map([[UNREADABLE, failures.add(error)]])]];
    }
  }
  failures.report();
}

async function findColumns(files: readonly RecordFile[], context: Context): Promise<readonly string[]> {
  const { columns, textColumns, isOpen } = familyOf(files[0].kind);
  if (!isOpen) return columns;
  const found = new Set(textColumns);
  for await (const [f, batch] of allRecords(files, context)) {
    for (const fields of batch) for (const name of fields.keys()) found.add(name);
    checkLimit('columns', found.size, files[f].source.name);
  }
  found.delete(UNREADABLE);
  return [...new Set([...columns.filter((name) => found.has(name)), ...found])];
}

/**
 * One document a record. `ofFiles` has a row for each file, whose cells its records share, and `sheet` is joined to the
 * records by their columns.
 */
export async function readRecords(
  files: readonly RecordFile[],
  ofFiles: Table,
  sheet: Table | undefined,
  context: Context,
): Promise<TextInput> {
  const [{ kind }] = files;
  const family = familyOf(kind);
  const own = await findColumns(files, context);
  const name = listed(
    files.map(({ source }) => source.name),
    2,
  );
  const fileRows = await allRows(ofFiles);
  // The path of a lone file says nothing about its records.
  const skipped = files.length === 1 ? 1 : 0;
  /** Why rows could not be read, by their positions from 1. */
  const notes = new Map<number, string>();

  async function* rows(): AsyncGenerator<Cell[][]> {
    let position = 0;
    for await (const [f, batch] of allRecords(files, context)) {
      const shared = fileRows[f].slice(skipped);
      yield batch.map((fields) => {
        position++;
        if (fields.has(UNREADABLE)) notes.set(position, String(fields.get(UNREADABLE)));
        return [...own.map((column) => fields.get(column) ?? null), ...shared];
      });
    }
  }
  const table = { name, columns: distinct([...own, ...ofFiles.columns.slice(skipped)]), rows };

  const { textColumn = [], idColumn } = context.options;
  const named = [textColumn].flat();
  const texts = (named.length > 0 ? named : family.textColumns).map((column) =>
    findColumn(table, column, 'textColumn'),
  );
  const textColumns = texts.map((c) => table.columns[c]);
  const idName =
    idColumn ?? (files.length > 1 && files.every((file) => file.kind === 'eml') ? 'file' : undefined);
  const id = idName === undefined ? -1 : findColumn(table, idName, 'idColumn');
  const whole = sheet ? await joinByColumns(table, texts, sheet, context) : table;
  const startSubset = await subsetOf(whole, context);
  // A title is part of the text, and also says which record this is.
  const others = [...whole.columns.keys()].filter((c) => c !== texts.at(-1));
  const formats = [...new Set(files.map((file) => RECORD_FORMATS[file.kind].title))].join(' and ');

  async function* documents(): AsyncGenerator<InputRow> {
    const subset = startSubset();
    let position = 0;
    let bodiless = 0;
    for await (const batch of whole.rows()) {
      for (const cells of batch) {
        const note = notes.get(++position);
        if (!subset.keeps(cells)) continue;
        if (!note && isEmpty(cells[texts.at(-1)!])) bodiless++;
        yield {
          id: isEmpty(cells[id]) ? String(position) : detached(String(cells[id]).trim()),
          text: joinTexts(texts.map((c) => cells[c])),
          metadata: metadataOf(whole.columns, cells, others),
          cells,
          ...(note && { note }),
        };
      }
    }
    subset.finish();
    const lacking =
      bodiless > 0 ? ` ${quoted(textColumns.at(-1)!)} is empty in ${bodiless.toLocaleString('en')}.` : '';
    const cleaned =
      family === FAMILIES.mail ? ' Quoted replies, signatures and attachments are left out.' : '';
    context.note(
      `${name}: read as ${formats}, ${counted(position - notes.size, family.unit)} with the text from ${textColumns.map(quoted).join(' and ')}.${lacking}${cleaned}`,
    );
    if (family === FAMILIES.subtitles && files.length > 1)
      context.note(
        say`Each cue is a document. For a document of each file's words, use ${option('format', 'files')}.`,
      );
  }
  return {
    kind: 'texts',
    format: kind,
    documents: { [Symbol.asyncIterator]: documents },
    columns: whole.columns,
    textColumns,
    idColumn: whole.columns[id],
    where: conditionsOf(context),
    ...context.log,
  };
}
