import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import { signatureOf, type Source } from './bytes.ts';
import { badInput, type Context, listed } from './context.ts';
import { isCountFormat } from './counts.ts';
import { type Kind, kindByContent, kindByName } from './detect.ts';
import { isDocumentKind } from './documents.ts';
import { baseName, withoutExtension } from './names.ts';
import { isTableFormat } from './rows.ts';
import { FEW_FILES, findFiles } from './sources.ts';
import type { InputFile, InputFormat } from './types.ts';
import { isVocabularyName } from './vocabulary.ts';

export interface PlannedFile {
  readonly source: Source;
  readonly kind: Kind;
}

/** Which of the files are the input, and how they are to be read. */
export interface Plan {
  readonly format: InputFormat;
  readonly files: readonly PlannedFile[];
  readonly others: readonly PlannedFile[];
}

const ABOUT = /^(readme|licen[cs]e|copying|citation)(\.|$)/i;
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
  const main = found.filter(({ source }) => !ABOUT.test(baseName(source.name)));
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
    const binary = async ({ source, kind }: PlannedFile) =>
      kind === 'xlsx' ||
      kind === 'parquet' ||
      (kind === 'unknown' && (await signatureOf(source)).includes('\0'));
    const chosen: PlannedFile[] = [];
    for (const file of readable) if (!(await binary(file))) chosen.push(file);
    return chosen;
  }
  const data = readable.filter(
    ({ source: { name } }) =>
      !ABOUT.test(baseName(name)) && !(isCountFormat(format) && isVocabularyName(name)),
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
  const isAside = ({ source: { name } }: PlannedFile) => ABOUT.test(baseName(name)) || isVocabularyName(name);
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

export async function planInput(given: readonly InputFile[], context: Context): Promise<Plan> {
  const all = await classify(given, context);
  const named = context.options.format;
  const files = named ? await chooseByFormat(all, named) : chooseByNumber(all);
  if (files.length === 0) {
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
