import { crc32, deflateRawSync } from 'node:zlib';
import { ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { INPUT_LIMITS } from '../formats/read/limits.ts';
import type { ExportFile } from '../formats/write/results.ts';
import type { ProjectData } from '../project/data.ts';
import { ARRAY_MEMBERS } from '../project/schema.ts';
import { projectEntries } from '../project/encode.ts';
import type { Entry } from '../project/parts.ts';
import { PROJECT_NAME } from './output-names.ts';

/** A fixed date, so that one fit always gives the same bytes. */
const STORED = { lastModDate: new Date(2000, 0), extendedTimestamp: false, useWebWorkers: false };

const DEFLATE = 8;

/**
 * Only JSON and the counts are compressed, at the quickest level: the other members would take longer and shrink less.
 * One that shrinks so far that a reader would refuse it is left as it is.
 */
function pack(name: string, bytes: Uint8Array): Uint8Array {
  if (!name.endsWith('.json') && !name.endsWith(ARRAY_MEMBERS.counts)) return bytes;
  const packed = deflateRawSync(bytes, { level: 1, chunkSize: 1 << 18 });
  return bytes.length < INPUT_LIMITS.expansion * packed.length ? packed : bytes;
}

/** A zip that holds one member in memory at a time. */
export async function* zipped(entries: AsyncIterable<Entry>): AsyncGenerator<Uint8Array> {
  const written: Uint8Array[] = [];
  const zip = new ZipWriter(new WritableStream({ write: (chunk) => void written.push(chunk) }), STORED);
  for await (const [name, content] of entries) {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    const packed = pack(name, bytes);
    const readable = new ReadableStream({
      start(controller) {
        controller.enqueue(packed);
        controller.close();
      },
    });
    const known = {
      passThrough: true,
      compressionMethod: packed === bytes ? 0 : DEFLATE,
      uncompressedSize: bytes.length,
      crc32: crc32(bytes),
    };
    await zip.add(name, { readable }, known);
    yield* written.splice(0);
  }
  await zip.close();
  yield* written;
}

/** The project file of an output folder, as the workbench and `openProject` read it. */
export function projectFile(project: ProjectData): ExportFile {
  return {
    name: PROJECT_NAME,
    group: 'standard',
    description: 'The fit, with its corpus and the whole of your texts',
    mediaType: 'application/octet-stream',
    chunks: () => zipped(projectEntries(project)),
  };
}
