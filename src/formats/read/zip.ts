import { crc32 } from '@exodus/bytes/crc.js';
import { type FileEntry, Reader, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { inflateSync } from 'fflate';
import { type Bytes, chunksOf, type Seekable, seekable, type Source, withReadErrors } from './bytes.ts';
import { badInput, type Context, unreadable } from './context.ts';
import { checkLimit } from './limits.ts';

const WINDOW_BYTES = 1 << 19;
const SMALL_BYTES = 1 << 16;

/** Reads ahead, since a zip of small files asks for a few bytes at a time. */
class WindowReader extends Reader<Seekable> {
  readonly #file: Seekable;
  #start = 0;
  #window: Bytes = new Uint8Array();

  constructor(file: Seekable) {
    super(file);
    this.#file = file;
    this.size = file.size;
  }

  override async readUint8Array(start: number, length: number): Promise<Bytes> {
    if (start < 0 || start >= this.size) return new Uint8Array();
    if (start < this.#start || start + length > this.#start + this.#window.length) {
      this.#window = await this.#file.range(
        start,
        Math.min(this.size, start + Math.max(length, WINDOW_BYTES)),
      );
      this.#start = start;
    }
    return this.#window.slice(start - this.#start, start - this.#start + length);
  }
}

/** A small member in one step, or nothing if it is not plain and sound. Streams cost over a millisecond each. */
async function unpackSmall(entry: FileEntry, reader: WindowReader): Promise<Bytes | undefined> {
  const { offset, compressedSize, uncompressedSize, compressionMethod } = entry;
  if (compressedSize > SMALL_BYTES || uncompressedSize > WINDOW_BYTES) return undefined;
  try {
    // A local header is 30 bytes that end with the lengths of the two fields after it.
    const header = new DataView((await reader.readUint8Array(offset, 30)).buffer);
    const start = offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
    const packed = await reader.readUint8Array(start, compressedSize);
    const bytes =
      compressionMethod === 0 ? packed : inflateSync(packed, { out: new Uint8Array(uncompressedSize) });
    return crc32(bytes) === entry.crc32 ? (bytes as Bytes) : undefined;
  } catch {
    return undefined;
  }
}

async function* unpack(entry: FileEntry, reader: WindowReader): AsyncGenerator<Bytes> {
  const small = await unpackSmall(entry, reader);
  if (small) return yield* small.length > 0 ? [small] : [];
  let fail: (error: unknown) => void;
  const { readable, writable } = new TransformStream<Uint8Array>({
    start: (controller) => void (fail = (error) => controller.error(error)),
  });
  entry.getData(writable).catch((error: unknown) => fail(error));
  yield* chunksOf(readable);
}

/** The files of a zip, each named `zip/path` and unpacked when it is read. */
export async function openZip(source: Source, context: Context): Promise<Source[]> {
  const { unpackLimit } = source;
  const members: Source[] = [];
  let declared = 0;
  try {
    // Paths serve only as names, so none is unsafe. zip.js refuses a member that outgrows its declared size.
    const options = { useWebWorkers: false, checkCrc32: true, filenameValidation: 'tolerant' } as const;
    const reader = new WindowReader(await seekable(source));
    const zip = new ZipReader(reader, options);
    const onprogress = (_: number, total: number) => checkLimit('archiveFiles', total, source.name);
    for await (const entry of zip.getEntriesGenerator({ onprogress })) {
      if (entry.directory) continue;
      if (entry.encrypted) throw badInput(source.name, 'it is locked with a password. Unpack it first.');
      unpackLimit.noteUnpacked(source.name, 'zip', (declared += entry.uncompressedSize));
      const name = `${source.name}/${entry.filename.replaceAll('\\', '/').replace(/^\.?\//, '')}`;
      const chunks = () => withReadErrors(name, 'part of a zip', () => unpack(entry, reader));
      members.push({ name, size: entry.uncompressedSize, unpackLimit, chunks });
      if (context.pacer.due) await context.pacer.pause();
    }
  } catch (error) {
    throw unreadable(source.name, 'a zip, as xlsx and docx files are too', error);
  }
  return members;
}
