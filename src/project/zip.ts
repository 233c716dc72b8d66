import { BlobReader, BlobWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { throwIfAborted, WebtopicsError } from '../core/errors.ts';
import type { InputFile } from '../formats/index.ts';
import type { Source } from '../formats/read/bytes.ts';
import { Context } from '../formats/read/context.ts';
import { checkLimit, INPUT_LIMITS } from '../formats/read/limits.ts';
import { openSource } from '../formats/read/sources.ts';
import { openZip } from '../formats/read/zip.ts';
import { damaged } from './decode.ts';
import type { Members, ReadableMembers } from './data.ts';

export async function blobOf(
  chunks: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
  type = '',
): Promise<Blob> {
  const parts: BlobPart[] = [];
  for await (const chunk of chunks) parts.push(chunk as BlobPart);
  return new Blob(parts, { type });
}

/** `level` 0 stores the members as they are. */
export async function writeZip(members: Members, level?: number): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter('application/octet-stream'), { useWebWorkers: false, level });
  for (const [name, blob] of members) await writer.add(name, new BlobReader(blob));
  return writer.close();
}

/** Members that pack so well that `unzip` would refuse them are stored as they are. */
export async function zip(members: Members): Promise<Blob> {
  const size = [...members.values()].reduce((total, blob) => total + blob.size, 0);
  const packed = await writeZip(members);
  return size < INPUT_LIMITS.expansion * packed.size ? packed : writeZip(members, 0);
}

const unreadable = (error: unknown) =>
  error instanceof WebtopicsError && error.code === 'too-large' ? error : damaged('Its zip cannot be read.');

async function listMembers(file: InputFile): Promise<[string, Source][]> {
  const sources = await openZip(await openSource(file), new Context({}));
  return sources.map((source) => [source.name.slice(file.name.length + 1), source]);
}

/** The members of a project file, each checked against its CRC. */
export async function unzip(file: InputFile, signal?: AbortSignal): Promise<Members> {
  try {
    const listed = await listMembers(file);
    checkLimit(
      'bytesInMemory',
      listed.reduce((total, [, { size = 0 }]) => total + size, 0),
      file.name,
    );
    const members = new Map<string, Blob>();
    for (const [name, source] of listed) {
      throwIfAborted(signal);
      members.set(name, await blobOf(source.chunks()));
    }
    return members;
  } catch (error) {
    throwIfAborted(signal);
    throw unreadable(error);
  }
}

/** The same, but a member is unpacked each time that it is read. */
export async function unzipLazily(file: InputFile): Promise<ReadableMembers> {
  const listed = await listMembers(file).catch((error: unknown) => Promise.reject(unreadable(error)));
  return new Map(
    listed.map(([name, source]) => {
      async function arrayBuffer(): Promise<ArrayBuffer> {
        const bytes = new Uint8Array(source.size!);
        let filled = 0;
        for await (const chunk of source.chunks()) {
          bytes.set(chunk, filled);
          filled += chunk.length;
        }
        return bytes.buffer;
      }
      return [name, { arrayBuffer, text: async () => new TextDecoder().decode(await arrayBuffer()) }];
    }),
  );
}
