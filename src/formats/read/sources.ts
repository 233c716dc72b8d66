import { type Bytes, chunksOf, collect, guarded, signatureOf, type Source } from './bytes.ts';
import type { Context } from './context.ts';
import { gunzipped } from './inflate.ts';
import { Allowance, checkLimit } from './limits.ts';
import { baseName, commonFolder, extensionOf } from './names.ts';
import type { InputFile } from './types.ts';

/** Up to this many files are told apart by their content; the files of a larger folder, by their names alone. */
export const FEW_FILES = 8;

const HIDDEN = /(^|\/)(\.(?!\.?\/)|~\$|__MACOSX\/|(Thumbs\.db|desktop\.ini)$)/i;

function sourceOf(file: InputFile): Source {
  const { name, size } = file;
  const allowance = new Allowance();
  async function* chunks(): AsyncGenerator<Bytes> {
    let read = 0;
    for await (const chunk of chunksOf(file.stream())) {
      allowance.earn((read += chunk.length));
      yield chunk;
    }
  }
  const range = (start: number, end: number) => {
    allowance.earn(size ?? 0);
    // A damaged file may point anywhere, and Node 20's Blob aborts the process on a range outside it.
    const [from, to] = [start, end].map((position) =>
      Math.max(0, Math.min(Math.floor(position) || 0, size ?? 0)),
    );
    if (from >= to) return Promise.resolve(new Uint8Array());
    return collect(
      name,
      guarded(name, 'a file', () => chunksOf(file.slice!(from, to).stream())),
    );
  };
  return {
    name,
    size,
    allowance,
    chunks: () => guarded(name, 'a file', chunks),
    range: file.slice ? range : undefined,
  };
}

/** The name is not trusted, since browsers unpack some downloads and keep their `.gz`. */
async function withoutGzipLayer(source: Source): Promise<Source> {
  return (await signatureOf(source)).startsWith('\x1F\x8B') ? gunzipped(source) : source;
}

export function openSource(file: InputFile): Promise<Source> {
  return withoutGzipLayer(sourceOf(file));
}

/** The kind of a zip whose name does not tell it, from the files inside. */
function officeExtension(members: readonly Source[]): string | undefined {
  if (!members.some(({ name }) => baseName(name) === '[Content_Types].xml')) return undefined;
  if (members.some(({ name }) => name.includes('/xl/'))) return 'xlsx';
  return members.some(({ name }) => name.includes('/word/')) ? 'docx' : 'pptx';
}

/** A file to read, with the extension that it has or ought to have. */
export interface Found {
  readonly source: Source;
  readonly extension: string;
}

async function expand(sources: readonly Source[], depth: number, context: Context): Promise<Found[]> {
  const found: Found[][] = [];
  for (const packed of sources) {
    const few = sources.length <= FEW_FILES;
    const source = few || /\.gz$/i.test(packed.name) ? await withoutGzipLayer(packed) : packed;
    const extension = extensionOf(source.name);
    const isZip =
      extension === 'zip' || (few && !extension && (await signatureOf(source)).startsWith('PK\x03\x04'));
    if (!isZip) {
      found.push([{ source, extension }]);
      continue;
    }
    checkLimit('archiveDepth', depth + 1, source.name);
    const members = await (await import('./zip.ts')).openZip(source, context);
    const office = officeExtension(members);
    const { compare } = new Intl.Collator('en', { numeric: true });
    const visible = members.filter(({ name }) => !HIDDEN.test(name.slice(source.name.length)));
    const sorted = visible.toSorted((a, b) => compare(a.name, b.name));
    found.push(office ? [{ source, extension: office }] : await expand(sorted, depth + 1, context));
  }
  return found.flat();
}

/** The files within the given ones, without those that systems and editors hide in folders. */
export function findFiles(files: readonly InputFile[], context: Context): Promise<Found[]> {
  // The folder that the user chose may itself be a hidden one.
  const root = commonFolder(files.map(({ name }) => name)).length;
  const visible = files.filter(({ name }) => files.length === 1 || !HIDDEN.test(name.slice(root)));
  return expand(visible.map(sourceOf), 0, context);
}
