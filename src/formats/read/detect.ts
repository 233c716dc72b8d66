import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import { signatureOf, type Source } from './bytes.ts';
import { badInput, type Context, listed } from './context.ts';
import { isCountFormat, isVocabularyName } from './counts.ts';
import { findDelimiter } from './csv.ts';
import { type DocumentKind, isDocumentKind } from './document-text.ts';
import { isHeader } from './header.ts';
import { baseName, extensionOf, withoutExtension } from './names.ts';
import type { ReadOptions } from './options.ts';
import { isRecordKind, RECORD_FORMATS } from './records/formats.ts';
import { findRecordFiles } from './records/recognise.ts';
import { isTableFormat } from './rows.ts';
import { FEW_FILES, findFiles, type FoundFile } from './sources.ts';
import { headOf, isBlank } from './text.ts';
import type { InputFile, InputFormat } from './types.ts';

/** What a file is. `unknown` has an unfamiliar extension, and `unreadable` is known not to be text. */
export type Kind = Exclude<InputFormat, 'files' | 'lines'> | DocumentKind | 'unknown' | 'unreadable';

export const MALLET_STATE = /^#doc source pos /;

const EXTENSIONS: readonly (readonly [Kind, RegExp])[] = [
  ['text', /^(txt|text|rst|)$/],
  ['markdown', /^(md|markdown|mdown)$/],
  ['html', /^html?$/],
  ['xml', /^(xhtml|xml|nxml|tei|rss|atom)$/],
  ['pdf', /^pdf$/],
  ['docx', /^doc[xm]$/],
  ['foreign', /^(doc|odt|rtf|pages|epub|pptx?|odp|msg|zip)$/],
  ['ris', /^ris$/],
  ['bibtex', /^(bib|bibtex)$/],
  ['medline', /^(nbib|medline)$/],
  ['wos', /^(ciw|isi)$/],
  ['subtitles', /^(srt|vtt)$/],
  ['eml', /^eml$/],
  ['mbox', /^(mbox|mbx)$/],
  ['csv', /^(csv|psv)$/],
  ['tsv', /^(tsv|tab)$/],
  ['xlsx', /^xls[xm]$/],
  ['json', /^json$/],
  ['jsonl', /^(jsonl|ndjson)$/],
  ['parquet', /^(parquet|pq)$/],
  ['ldac', /^(ldac|lda-c|blei)$/],
  ['mallet', /^mallet$/],
  ['uci', /^uci$/],
  ['mm', /^(mm|mtx)$/],
  [
    'unreadable',
    /^(xlsb?|ods|numbers|tar|tgz|rar|bz2|xz|zst|png|jpe?g|gif|svg|webp|tiff?|mp[34]|wav|index|safetensors)$/,
  ],
];

export function kindByName({ extension }: FoundFile): Kind {
  return EXTENSIONS.find(([, pattern]) => pattern.test(extension))?.[0] ?? 'unknown';
}

function countsIn(lines: readonly string[]): Kind | undefined {
  if (/^%%MatrixMarket/i.test(lines[0])) return 'mm';
  if (
    lines.length > 3 &&
    lines.slice(0, 4).every((line, i) => (i < 3 ? /^\s*\d+\s*$/ : /^\s*\d+\s+\d+\s+\S+\s*$/).test(line))
  )
    return 'uci';
  const first = lines.find((line) => line.trim() !== '0') ?? '';
  return /^\s*\d+\s+\d+:\d/.test(first) && /^[\d\s:.e+-]+$/.test(first) ? 'ldac' : undefined;
}

function tableIn(head: readonly string[], lines: readonly string[], options: ReadOptions): Kind | undefined {
  if (/^\s*(\{\s*"|\[\s*(\{|"))/.test(lines.slice(0, 2).join('')) && /[[\]{},"]\s*$|.{1000}/.test(lines[0]))
    return 'json';
  const { textColumn, delimiter: given, quote, range, headerRows } = options;
  if ((textColumn ?? given ?? quote ?? range ?? headerRows) !== undefined) return 'csv';
  const { delimiter, named } = findDelimiter(head, options);
  const rows = lines.map((text, line) => ({ line, cells: text.split('\t') }));
  const width = rows[0].cells.length;
  // Web of Science ends each row but the header with one.
  const fits = (cells: string[]) =>
    cells.length === width || (cells.length === width + 1 && cells[width] === '');
  // Indented prose has tabs too, but nothing before them.
  const tabbed = width > 1 && rows.length > 1 && rows.every(({ cells }) => fits(cells) && cells[0] !== '');
  const isMallet = ({ cells }: (typeof rows)[0]) => cells.length >= 3 && /^\S+$/.test(cells[0]);
  const textIsLast = rows.filter(({ cells }) => cells[2]?.length > cells[1]?.length).length > rows.length / 2;
  if (width === 3 && textIsLast && rows.every(isMallet) && !isHeader(rows[0].cells, rows.slice(1), options))
    return 'mallet';
  if (!tabbed && !(named && lines.length > 1)) return undefined;
  return tabbed || delimiter === '\t' ? 'tsv' : 'csv';
}

/** What a file whose name says little holds. Only a file that stands `alone` is taken for a table. */
async function kindByContent(found: FoundFile, alone: boolean, context: Context): Promise<Kind> {
  const { source } = found;
  const signature = await signatureOf(source);
  if (signature.startsWith('%PDF-')) return 'pdf';
  if (signature.startsWith('PAR1')) return 'parquet';
  if (MALLET_STATE.test(signature))
    throw badInput(source.name, 'this is a MALLET state file. Give it as a model, not as documents.');
  const byName = kindByName(found);
  const marked = /^(\xFF\xFE|\xFE\xFF)/.test(signature);
  if (byName === 'unknown' && !marked && context.options.encoding === undefined && signature.includes('\0'))
    return 'unreadable';
  if (byName === 'unknown' && !alone) return countsIn(signature.split('\n').slice(0, 4)) ?? byName;
  const head = await headOf(source, context);
  const lines = head.filter((line) => !isBlank(line)).slice(0, 200);
  if (lines.length === 0) return byName;
  if (/^\s*<(!doctype html|html)/i.test(lines[0])) return 'html';
  return countsIn(lines) ?? (alone ? tableIn(head, lines, context.options) : undefined) ?? byName;
}

export interface PlannedFile {
  readonly source: Source;
  readonly kind: Kind;
  /** Why it could not be opened, if it could not. */
  readonly error?: WebtopicsError;
}

/** Which of the files are the input, and how they are to be read. */
export interface ReadPlan {
  readonly format: InputFormat;
  readonly files: readonly PlannedFile[];
  readonly others: readonly PlannedFile[];
}

const README_NAME =
  /^(?:[\d_!-]*(?:read[ _-]?me|liesmich|lisez-?moi|l[eé]eme|leiame|leggimi)(?:[._ -]|$)|(?:licen[cs]e|copying|citation)(?:\.|$))|[_-]readme\.\w+$/i;
const READABLE =
  'Give text, Markdown, HTML, PDF, docx, CSV, xlsx, JSON or Parquet files, exports of references, news, chats or mail, or a zip of them';

const namesOf = (files: readonly PlannedFile[]) => listed(files.map(({ source }) => source.name));
const isPlain = (kind: Kind) => kind === 'text' || kind === 'unknown';

/** Files of one family can be read together. */
function familyOf(kind: Kind | InputFormat): string {
  if (isDocumentKind(kind) || kind === 'files' || kind === 'lines') return 'files';
  if (isRecordKind(kind)) return RECORD_FORMATS[kind].family;
  return isTableFormat(kind) ? 'tables' : kind;
}

/** Web of Science exports 1,000 records to a file, so its tab-separated tables come several at a time, as .txt. */
async function isCitationTable({ source }: FoundFile): Promise<boolean> {
  const signature = await signatureOf(source).catch(() => '');
  return /^.{0,3}PT(\t[A-Z][A-Z\d]){5}/.test(signature.replaceAll('\0', ''));
}

async function classify(given: readonly InputFile[], context: Context): Promise<PlannedFile[]> {
  const { vocabulary, metadata, format } = context.options;
  const aside = [vocabulary?.name, metadata?.name];
  const found = await findFiles(
    given.filter((file) => !aside.includes(file.name)),
    context,
  );
  const files: PlannedFile[] = [];
  const main = found.filter(({ source }) => !README_NAME.test(baseName(source.name)));
  const named = found.map((file) => ({ ...file, kind: kindByName(file) }));
  const mayHoldRecords = format === undefined && context.options.delimiter === undefined;
  const records = await findRecordFiles(mayHoldRecords ? named : [], context);
  const firstText = named.find((file, f) => file.kind === 'text' && main.includes(found[f]));
  const hasCitations = format === undefined && firstText !== undefined && (await isCitationTable(firstText));
  for (const [f, file] of named.entries()) {
    let kind = records.get(file) ?? file.kind;
    if (hasCitations && kind === 'text' && (await isCitationTable(file))) kind = 'tsv';
    const look = kind === 'unknown' || (kind === 'text' && found.length <= FEW_FILES);
    const alone = main.length === 1 && main[0] === found[f];
    if (look && format === undefined)
      kind = await kindByContent(file, alone, context).catch((error: unknown) => {
        // Among others, a file that does not decode is left to its reader.
        if (found.length > 1 && !alone && error instanceof WebtopicsError && error.code === 'invalid-input')
          return file.kind;
        throw error;
      });
    files.push({ source: file.source, kind, error: file.error });
  }
  return files;
}

/** The files that an explicit format means: those named for it, else the plain ones, else all. */
async function chooseByFormat(files: readonly PlannedFile[], format: InputFormat): Promise<PlannedFile[]> {
  const readable = files.filter(({ kind }) => kind !== 'unreadable' && kind !== 'foreign');
  if (format === 'files') {
    const chosen: PlannedFile[] = [];
    for (const file of readable) {
      if (file.kind === 'xlsx' || file.kind === 'parquet') continue;
      if (file.kind !== 'unknown' || !(await signatureOf(file.source)).includes('\0')) chosen.push(file);
    }
    return chosen;
  }
  const data = readable.filter(
    ({ source: { name } }) =>
      !README_NAME.test(baseName(name)) && !(isCountFormat(format) && isVocabularyName(name)),
  );
  const named = data.filter(({ kind }) => kind === format || (format === 'jsonl' && kind === 'json'));
  return (
    [named, data.filter(({ kind }) => isPlain(kind)), data, readable].find((some) => some.length > 0) ?? []
  );
}

const isReadme = ({ source }: PlannedFile) => README_NAME.test(baseName(source.name));

/** The documents of a folder. A stray message or transcript is one of them, and a bibliography is not. */
function documentsAmong(files: readonly PlannedFile[]): PlannedFile[] {
  const isDocument = ({ source, kind }: PlannedFile) =>
    isDocumentKind(kind) ||
    kind === 'eml' ||
    kind === 'subtitles' ||
    (isRecordKind(kind) && isDocumentKind(kindByName({ source, extension: extensionOf(source.name) })));
  return files.filter(isDocument);
}

/** Whether these messages or transcripts are only some of the text files of a folder, so that the others would be missed. */
function areAmongTexts(records: readonly PlannedFile[], files: readonly PlannedFile[]): boolean {
  const isNamedAsText = ({ source }: PlannedFile) =>
    kindByName({ source, extension: extensionOf(source.name) }) === 'text';
  const others = files.filter(({ kind }) => kind === 'text').length;
  return (
    others > Math.max(1, records.length / 10) &&
    records.every((file) => (file.kind === 'eml' || file.kind === 'subtitles') && isNamedAsText(file))
  );
}

/** The family with the most files. A read-me, a vocabulary and a document's twin in JSON do not count. */
function chooseByNumber(files: readonly PlannedFile[]): PlannedFile[] {
  const known = files.filter(({ kind }) => kind !== 'unknown' && kind !== 'unreadable' && kind !== 'foreign');
  const chats = known.filter(({ kind }) => kind === 'whatsapp');
  // An exported chat comes with the files that were sent in it.
  const isExport = chats.some(({ source }) => /whatsapp|_chat\.txt$/i.test(source.name));
  if (isExport && chats.length >= known.filter(({ kind }) => kind === 'text').length) return chats;
  // Read-mes are the texts only where someone has collected them.
  const readmes = known.filter(isReadme);
  const areCollected = readmes.length > 3 && 2 * readmes.length > known.length;
  const stems = new Set(
    known.filter(({ kind }) => isDocumentKind(kind)).map(({ source }) => withoutExtension(source.name)),
  );
  const isTwin = ({ source, kind }: PlannedFile) =>
    kind === 'json' && stems.has(withoutExtension(source.name));
  // Databases call their exports citation.ris.
  const isAside = (file: PlannedFile) =>
    (isReadme(file) && !areCollected && !isRecordKind(file.kind)) || isVocabularyName(file.source.name);
  const data = known.filter((file) => !isAside(file) && !isTwin(file));
  const unknown = files.filter((file) => file.kind === 'unknown' && (!isReadme(file) || files.length === 1));
  if (data.length === 0) return unknown.length > 0 ? unknown : known;
  const families = [...new Set(data.map(({ kind }) => familyOf(kind)))];
  const members = families.map((family) => data.filter(({ kind }) => familyOf(kind) === family));
  const [most, next] = members.toSorted((a, b) => b.length - a.length);
  if (most.length === next?.length) {
    throw badInput(
      namesOf([most[0], next[0]]),
      say`these are inputs of different kinds. Give only one kind. To choose among them, set ${option('format')}.`,
    );
  }
  if (familyOf(most[0].kind) !== 'files' && !areAmongTexts(most, data)) return most;
  const hasCompany = most.length > 1 || !isPlain(most[0].kind);
  return hasCompany ? documentsAmong(files).filter((file) => areCollected || !isReadme(file)) : most;
}

export async function planInput(given: readonly InputFile[], context: Context): Promise<ReadPlan> {
  const all = await classify(given, context);
  const named = context.options.format;
  const files = named ? await chooseByFormat(all, named) : chooseByNumber(all);
  // The rows of a table that could not be unpacked would be missed, with no row to say so.
  const broken = all.find(({ error }) => error);
  if (broken && !files.includes(broken)) throw broken.error;
  if (files.length === 0) {
    if (all.length === 1 && extensionOf(all[0].source.name) === 'safetensors')
      throw badInput(
        all[0].source.name,
        'this is a fitted model, not documents. Give the texts in its place.',
      );
    const place = namesOf(all) || listed(given.map(({ name }) => name)) || 'The input';
    throw badInput(
      place,
      `there is nothing here that can be read. ${READABLE}; save or unpack other kinds as one of these.`,
    );
  }
  const chosen = new Set(files);
  const others = all.filter((file) => !chosen.has(file));
  const [{ kind, source }] = files;
  if (named) return { format: named, files, others };
  const areRecords = isRecordKind(kind) && files.every((file) => familyOf(file.kind) === familyOf(kind));
  if (isTableFormat(kind) || isCountFormat(kind) || areRecords) return { format: kind, files, others };
  if (files.length > 1 || !isPlain(kind) || context.options.metadata)
    return { format: 'files', files, others };
  context.note(
    say`${source.name}: each line is read as a document. To read it as one, use ${option('format', 'files')}.`,
  );
  return { format: 'lines', files, others };
}

export function noteSkipped(files: readonly PlannedFile[], context: Context): void {
  const [readmes, others] = [true, false].map((wanted) => files.filter((file) => isReadme(file) === wanted));
  if (readmes.length > 0)
    context.note(`Skipped ${namesOf(readmes)}, as being about the data and not part of it.`);
  if (others.length > 0)
    context.note(
      `Skipped ${counted(others.length, 'file')} of another kind than the input: ${namesOf(others)}.`,
    );
}
