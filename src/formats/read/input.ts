import { checkInteger, invalidOption } from '../../core/checks.ts';
import { throwIfAborted, WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import { checkOptions } from '../../core/options.ts';
import { counted } from '../../core/units.ts';
import { createSmallFileCache } from './bytes.ts';
import { badInput, Context } from './context.ts';
import {
  batchCounts,
  type CountFiles,
  type CountFormat,
  isCountFormat,
  isVocabularyName,
  readCounts,
  trimmedLines,
} from './counts.ts';
import { kindByName, noteSkipped, planInput, type PlannedFile, type ReadPlan } from './detect.ts';
import { isDocumentKind } from './document-text.ts';
import { readDocuments, tableOfFiles } from './documents.ts';
import { joinByFileNames } from './join-files.ts';
import { joinByColumns } from './join.ts';
import { extensionOf, fold } from './names.ts';
import { FILE, READ_OPTIONS, type ReadOption, type ReadOptions } from './options.ts';
import { isRecordKind, type RecordKind } from './records/formats.ts';
import { isTableFormat, metadataOf, openTable, readRows } from './rows.ts';
import { FEW_FILES, openSource } from './sources.ts';
import { allRows, type Table } from './table.ts';
import { checkEncoding } from './text.ts';
import type { CountBatches, Input, InputFile, InputFormat, TextInput } from './types.ts';
import { UnreadableFiles, withUnreadableRows } from './unreadable.ts';

type Files = InputFile | readonly InputFile[];

async function contextFor(owner: string, given: ReadOptions): Promise<Context> {
  const options = checkOptions(owner, READ_OPTIONS, given);
  if (options.encoding !== undefined) await checkEncoding(options.encoding);
  throwIfAborted(options.signal);
  return new Context(options);
}

function listOf(files: Files): InputFile[] {
  const list = [files].flat();
  for (const file of list) if (!FILE.accepts(file)) throw invalidOption(['A file'], FILE.expected, file);
  return list;
}

/** Refuses an option that the input has no use for, which the user would take to have worked. */
function checkOptionsApply(format: InputFormat, options: Record<string, unknown>): void {
  const kind =
    isTableFormat(format) || isRecordKind(format)
      ? 'tables'
      : isCountFormat(format)
        ? 'files of counts'
        : 'a folder of documents';
  for (const [name, { appliesTo = kind }] of Object.entries<ReadOption>(READ_OPTIONS)) {
    const applies = appliesTo === kind || (appliesTo === 'texts' && !isCountFormat(format));
    if (applies || [options[name] ?? []].flat().length === 0) continue;
    const message = say`${option(name)} applies only to ${appliesTo}, but this input is read as ${kind}. Leave it out. To read the input another way, set ${option('format')}.`;
    throw new WebtopicsError('invalid-option', message);
  }
}

function countFiles({ files, others }: ReadPlan, format: CountFormat, context: Context): CountFiles {
  const isWords = ({ source }: PlannedFile) => isVocabularyName(source.name);
  const skipped = others.filter((file) => !isWords(file));
  noteSkipped(skipped, context);
  const vocabularies = others.filter(isWords).map(({ source }) => source);
  return { kind: 'counts', format, files: files.map(({ source }) => source), vocabularies, context };
}

const openSheet = ({ source, kind }: PlannedFile, context: Context) =>
  openTable(source, isTableFormat(kind) ? kind : 'csv', context);

/** The table of `metadata`, if there is one. */
async function namedSheet(context: Context): Promise<Table | undefined> {
  const { metadata, joinOn = [] } = context.options;
  if (!metadata && joinOn.length > 0)
    throw new WebtopicsError(
      'invalid-option',
      say`${option('joinOn')} needs a table to join. Give it as ${option('metadata')}.`,
    );
  if (!metadata) return undefined;
  const source = await openSource(metadata);
  return openSheet({ source, kind: kindByName({ source, extension: extensionOf(source.name) }) }, context);
}

/** Counts have no columns to join by, so the rows of their table are taken in order. */
async function rowsOfSheet({ options, log }: Context): Promise<CountFiles['sheet']> {
  const context = new Context({ ...options, header: options.header ?? true }, log);
  const sheet = await namedSheet(context);
  if (!sheet) return undefined;
  const { name, columns } = sheet;
  const all = [...columns.keys()];
  context.note(`${name}: its rows are taken to be in the order of the documents.`);
  return { name, rows: (await allRows(sheet)).map((cells) => metadataOf(columns, cells, all)) };
}

/**
 * The files' rows, joined to the named sheet. Without one, a lone table among the documents is joined if it names at
 * least half of them, or if `joinOn` asks for it.
 */
async function describeFiles({ files, others }: ReadPlan, context: Context): Promise<Table> {
  const { metadata, joinOn = [] } = context.options;
  const paths = files.map(({ source }) => source.name);
  const table = tableOfFiles(paths, context);
  const tables = others.filter(({ kind }) => isTableFormat(kind));
  const lone = !metadata && tables.length === 1 ? tables[0] : undefined;
  const sheet = await (lone ? openSheet(lone, context) : namedSheet(context));
  let joined: Table | undefined;
  if (sheet) joined = await joinByFileNames(table, sheet, lone ? paths.length / 2 : 1, context);
  if (sheet && !joined && (joinOn.length > 0 || !lone)) {
    if (
      joinOn.length === 0 &&
      context.options.namePattern === undefined &&
      !sheet.columns.map(fold).includes('folder')
    )
      throw badInput(
        sheet.name,
        say`no column names any of the files. Add one with names such as ${paths[0]}. To join by parts of the names, set ${option('namePattern')}.`,
      );
    joined = await joinByColumns(table, [], sheet, context);
  }
  noteSkipped(
    others.filter((file) => !joined || file !== lone),
    context,
  );
  return joined ?? table;
}

/** A sheet describes files where each is one message or one recording, and otherwise records. */
async function openRecords(plan: ReadPlan, format: RecordKind, context: Context): Promise<TextInput> {
  const { readRecords } = await import('./records/index.ts');
  const files = plan.files.map(({ source, kind }) => ({
    source,
    kind: !context.options.format && isRecordKind(kind) ? kind : format,
  }));
  const { joinOn = [] } = context.options;
  if (files.length > 1 && joinOn.length === 0 && (format === 'eml' || format === 'subtitles'))
    return readRecords(files, await describeFiles(plan, context), undefined, context);
  noteSkipped(plan.others, context);
  const ofFiles = tableOfFiles(
    files.map(({ source }) => source.name),
    context,
  );
  return readRecords(files, ofFiles, await namedSheet(context), context);
}

/** Texts, ready to be streamed, or files of counts that are yet to be read. */
export async function openInput(
  owner: string,
  files: Files,
  options: ReadOptions,
): Promise<TextInput | CountFiles> {
  const context = await contextFor(owner, options);
  const plan = await planInput(listOf(files), context);
  const { format } = plan;
  checkOptionsApply(format, context.options);
  if (format === 'files') {
    const documents = plan.files.map(({ source, kind }) => ({
      source,
      kind: isDocumentKind(kind) || isRecordKind(kind) ? kind : ('text' as const),
    }));
    return readDocuments(documents, await describeFiles(plan, context), context);
  }
  if (isRecordKind(format)) return openRecords(plan, format, context);
  if (plan.files.length > 1)
    context.note(
      `Read ${counted(plan.files.length, 'file')} as one, starting with ${plan.files[0].source.name}.`,
    );
  if (isCountFormat(format))
    return { ...countFiles(plan, format, context), sheet: await rowsOfSheet(context) };
  noteSkipped(plan.others, context);
  const tables: Table[] = [];
  const failures = new UnreadableFiles(plan.files.length, context);
  const notes = new Map<string, string>();
  const cached = createSmallFileCache();
  for (const { source, kind } of plan.files) {
    try {
      tables.push(
        await openTable(
          cached(source),
          !context.options.format && isTableFormat(kind) ? kind : format,
          context,
        ),
      );
    } catch (error) {
      // A folder of JSON files has a document in each. Another table may hold half of all the rows.
      if (kind !== 'json' || plan.files.length <= FEW_FILES) throw error;
      notes.set(source.name, failures.add(error));
    }
  }
  failures.report();
  // The options that say how the texts' table is laid out do not describe the sheet.
  const { metadata, joinOn, encoding, signal } = context.options;
  const sheet = await namedSheet(
    new Context({ metadata, joinOn, encoding, signal, header: true }, context.log),
  );
  return withUnreadableRows(await readRows(tables, format, sheet, context), notes);
}

/**
 * Reads a file or a list of files, zipped or not, as documents or as counts. Give a folder as its files, in the order wanted.
 *
 * @example
 * const input = await readInput(fileFrom('texts.json', JSON.stringify(documents)));
 * const read = input.kind === 'counts' ? input.corpus : await buildCorpus(input.documents);
 * console.log(read.ids.length, input.notes);
 */
export async function readInput(files: Files, options: ReadOptions = {}): Promise<Input> {
  const input = await openInput('readInput', files, options);
  return input.kind === 'texts' ? input : readCounts(input);
}

/**
 * Reads files of counts in batches of at most `batchSize` documents, without holding them whole.
 *
 * @example
 * const file = fileFrom('counts.ldac', '2 0:3 1:1\n1 2:4\n');
 * const vocabulary = fileFrom('vocab.txt', 'tax\nbudget\nschool\n');
 * const { batches } = await readCountBatches(file, 1000, { vocabulary });
 * for await (const batch of batches) console.log(batch.ids.length);
 */
export async function readCountBatches(
  files: Files,
  batchSize: number,
  options: ReadOptions = {},
): Promise<CountBatches> {
  checkInteger('batchSize', batchSize, 1);
  const input = await openInput('readCountBatches', files, options);
  if (input.kind === 'counts') return batchCounts(input, batchSize);
  throw badInput(listOf(files)[0].name, `this is "${input.format}", not counts. Use readInput.`);
}

/**
 * The lines of a list such as stop words: trimmed, and without blank ones.
 *
 * @example
 * const stopWords = await readLines(fileFrom('stop.txt', 'applause\nlaughter\n'));
 */
export async function readLines(
  file: InputFile,
  options: Pick<ReadOptions, 'encoding' | 'signal'> = {},
): Promise<string[]> {
  return (await trimmedLines(await openSource(file), await contextFor('readLines', options))).filter(Boolean);
}
