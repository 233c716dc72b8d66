import { WebtopicsError } from '../../core/errors.ts';
import { type Bytes, chunksOf, collect, signatureOf, type Source, withReadErrors } from './bytes.ts';
import type { Context } from './context.ts';
import { checkLimit, UnpackLimit } from './limits.ts';
import { baseName, commonFolder, extensionOf } from './names.ts';
import type { InputFile } from './types.ts';

/** A piece unpacks to at most 17 MB, which bounds what waits in the decompressor. */
const PIECE_BYTES = 1 << 14;
const PROBE_BYTES = 1 << 18;

/** Fed by hand, since Node's `pipeThrough` queues thousands of chunks on either side of a decompressor. */
export async function* inflate(
  chunks: AsyncIterable<Bytes> | Iterable<Bytes>,
  format: CompressionFormat,
): AsyncGenerator<Bytes> {
  const { readable, writable } = new DecompressionStream(format);
  const writer = writable.getWriter();
  let waiting = true;
  let resume = () => {};
  let failure: unknown;
  const feed = async () => {
    for await (const chunk of chunks) {
      for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
        if (!waiting) await new Promise<void>((resolve) => (resume = resolve));
        await writer.write(chunk.subarray(start, start + PIECE_BYTES));
      }
    }
    await writer.close();
  };
  feed().catch((error: unknown) => writer.abort((failure = error)).catch(() => {}));
  try {
    for await (const chunk of chunksOf(readable)) {
      waiting = false;
      yield chunk;
      waiting = true;
      resume();
    }
  } catch (error) {
    throw failure ?? error;
  } finally {
    waiting = true;
    resume();
  }
}

/** Unpacks the start at once, so that a bomb is refused before a slower reader has worked through it. */
export async function gunzipped(source: Source): Promise<Source> {
  const { name, unpackLimit } = source;
  async function* unpack(enough: number): AsyncGenerator<Bytes> {
    let packed = 0;
    let unpacked = 0;
    async function* counting() {
      for await (const chunk of source.chunks()) {
        packed += chunk.length;
        yield chunk;
      }
    }
    for await (const chunk of inflate(counting(), 'gzip')) {
      unpackLimit.noteUnpacked(name, 'gzip', (unpacked += chunk.length));
      if (packed > enough) return;
      yield chunk;
    }
  }
  if ((source.size ?? Infinity) > PIECE_BYTES)
    for await (const _ of withReadErrors(name, 'gzip', () => unpack(PROBE_BYTES)));
  return { name, unpackLimit, chunks: () => withReadErrors(name, 'gzip', () => unpack(Infinity)) };
}

/** Up to this many files are told apart by their content; the files of a larger folder, by their names alone. */
export const FEW_FILES = 8;

const HIDDEN = /(^|\/)(\.(?!\.?\/)|~\$|__MACOSX\/|(Thumbs\.db|desktop\.ini)$)/i;

function sourceOf(file: InputFile): Source {
  const { name, size } = file;
  const unpackLimit = new UnpackLimit();
  async function* chunks(): AsyncGenerator<Bytes> {
    let read = 0;
    for await (const chunk of chunksOf(file.stream())) {
      unpackLimit.notePacked((read += chunk.length));
      yield chunk;
    }
  }
  const range = (start: number, end: number) => {
    unpackLimit.notePacked(size ?? 0);
    // A damaged file may point anywhere, and Node 20's Blob aborts the process on a range outside it.
    const [from, to] = [start, end].map((position) =>
      Math.max(0, Math.min(Math.floor(position) || 0, size ?? 0)),
    );
    if (from >= to) return Promise.resolve(new Uint8Array());
    return collect(
      name,
      withReadErrors(name, 'a file', () => chunksOf(file.slice!(from, to).stream())),
    );
  };
  return {
    name,
    size,
    unpackLimit,
    chunks: () => withReadErrors(name, 'a file', chunks),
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
export interface FoundFile {
  readonly source: Source;
  readonly extension: string;
  /** Why it could not be opened, if it could not. */
  readonly error?: WebtopicsError;
}

/** A file that could not be opened or unpacked. Its reader gets the error, and decides whether the others can do without it. */
function failing({ name, unpackLimit }: Source, error: WebtopicsError): FoundFile {
  const chunks = () => ({ [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(error) }) });
  return { source: { name, unpackLimit, chunks }, extension: extensionOf(name), error };
}

async function expand(sources: readonly Source[], depth: number, context: Context): Promise<FoundFile[]> {
  const found: FoundFile[][] = [];
  const few = sources.length <= FEW_FILES;

  async function filesIn(packed: Source): Promise<FoundFile[]> {
    const source = few || /\.gz$/i.test(packed.name) ? await withoutGzipLayer(packed) : packed;
    const extension = extensionOf(source.name);
    const isZip =
      extension === 'zip' || (few && !extension && (await signatureOf(source)).startsWith('PK\x03\x04'));
    if (!isZip) return [{ source, extension }];
    checkLimit('archiveDepth', depth + 1, source.name);
    const members = await (await import('./zip.ts')).openZip(source, context);
    const office = officeExtension(members);
    const { compare } = new Intl.Collator('en', { numeric: true });
    const visible = members.filter(({ name }) => !HIDDEN.test(name.slice(source.name.length)));
    const sorted = visible.toSorted((a, b) => compare(a.name, b.name));
    return office ? [{ source, extension: office }] : expand(sorted, depth + 1, context);
  }

  for (const packed of sources) {
    const keepAsUnreadable = (error: unknown) => {
      if (sources.length === 1 || !(error instanceof WebtopicsError) || error.code !== 'invalid-input')
        throw error;
      return [failing(packed, error)];
    };
    found.push(await filesIn(packed).catch(keepAsUnreadable));
  }
  return found.flat();
}

/** The files within the given ones, without those that systems and editors hide in folders. */
export function findFiles(files: readonly InputFile[], context: Context): Promise<FoundFile[]> {
  // The folder that the user chose may itself be a hidden one.
  const root = commonFolder(files.map(({ name }) => name)).length;
  const visible = files.filter(({ name }) => files.length === 1 || !HIDDEN.test(name.slice(root)));
  return expand(visible.map(sourceOf), 0, context);
}
