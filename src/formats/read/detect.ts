import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import { signatureOf, type Source } from './bytes.ts';
import { badInput, type Context, listed } from './context.ts';
import { isCountFormat, isVocabularyName } from './counts.ts';
import { findDelimiter } from './csv.ts';
import { type DocumentKind, isDocumentKind } from './documents.ts';
import { isHeader } from './header.ts';
import { baseName, extensionOf, withoutExtension } from './names.ts';
import type { ReadOptions } from './options.ts';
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
  ['html', /^(html?|xhtml|xml)$/],
  ['pdf', /^pdf$/],
  ['docx', /^doc[xm]$/],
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
    /^(doc|xlsb?|pptx?|od[tsp]|rtf|pages|numbers|epub|tar|tgz|rar|bz2|xz|zst|png|jpe?g|gif|svg|webp|tiff?|mp[34]|wav|index|safetensors)$/,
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
  if (options.textColumn !== undefined || options.delimiter !== undefined) return 'csv';
  const { delimiter, named } = findDelimiter(head, options);
  const rows = lines.map((text, line) => ({ line, cells: text.split('\t') }));
  const width = rows[0].cells.length;
  // Indented prose has tabs too, but nothing before them.
  // Web of Science ends each row but the header with one.
  const fits = (cells: string[]) =>
    cells.length === width || (cells.length === width + 1 && cells[width] === '');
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
}

/** Which of the files are the input, and how they are to be read. */
export interface ReadPlan {
  readonly format: InputFormat;
  readonly files: readonly PlannedFile[];
  readonly others: readonly PlannedFile[];
}

const README_NAME = /^(readme|licen[cs]e|copying|citation)(\.|$)/i;
const READABLE = 'Give text, Markdown, HTML, PDF, docx, CSV, xlsx, JSON or Parquet files, or a zip of them';

const namesOf = (files: readonly PlannedFile[]) => listed(files.map(({ source }) => source.name));
const isPlain = (kind: Kind) => kind === 'text' || kind === 'unknown';

/** Files of one family can be read together. */
function familyOf(kind: Kind | InputFormat): string {
  if (isDocumentKind(kind) || kind === 'files' || kind === 'lines') return 'files';
  return isTableFormat(kind) ? 'tables' : kind;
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
  for (const file of found) {
    let kind = kindByName(file);
    const look = kind === 'unknown' || (kind === 'text' && found.length <= FEW_FILES);
    if (look && format === undefined)
      kind = await kindByContent(file, main.length === 1 && main[0] === file, context);
    files.push({ source: file.source, kind });
  }
  return files;
}

/** The files that an explicit format means: those named for it, else the plain ones, else all. */
async function chooseByFormat(files: readonly PlannedFile[], format: InputFormat): Promise<PlannedFile[]> {
  const readable = files.filter(({ kind }) => kind !== 'unreadable');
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

/** The family with the most files. A read-me, a vocabulary and a document's twin in JSON do not count. */
function chooseByNumber(files: readonly PlannedFile[]): PlannedFile[] {
  const known = files.filter(({ kind }) => kind !== 'unknown' && kind !== 'unreadable');
  const stems = new Set(
    known.filter(({ kind }) => isDocumentKind(kind)).map(({ source }) => withoutExtension(source.name)),
  );
  const isTwin = ({ source, kind }: PlannedFile) =>
    kind === 'json' && stems.has(withoutExtension(source.name));
  const isAside = ({ source: { name } }: PlannedFile) =>
    README_NAME.test(baseName(name)) || isVocabularyName(name);
  const data = known.filter((file) => !isAside(file) && !isTwin(file));
  const unknown = files.filter(({ kind }) => kind === 'unknown');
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
  return most.length > 1 && familyOf(most[0].kind) === 'files'
    ? known.filter(({ kind }) => isDocumentKind(kind))
    : most;
}

export async function planInput(given: readonly InputFile[], context: Context): Promise<ReadPlan> {
  const all = await classify(given, context);
  const named = context.options.format;
  const files = named ? await chooseByFormat(all, named) : chooseByNumber(all);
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
  if (isTableFormat(kind) || isCountFormat(kind)) return { format: kind, files, others };
  if (files.length > 1 || !isPlain(kind) || context.options.metadata)
    return { format: 'files', files, others };
  context.note(
    say`${source.name}: each line is read as a document. To read it as one, use ${option('format', 'files')}.`,
  );
  return { format: 'lines', files, others };
}

export function noteSkipped(files: readonly PlannedFile[], context: Context): void {
  if (files.length === 0) return;
  context.note(`Skipped ${counted(files.length, 'file')} of another kind than the input: ${namesOf(files)}.`);
}
