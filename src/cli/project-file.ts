import { crc32, deflateRawSync } from 'node:zlib';
import { ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { INPUT_LIMITS } from '../formats/read/limits.ts';
import type { ExportFile } from '../formats/write/results.ts';
import type { ProjectData } from '../project/data.ts';
import { projectEntries } from '../project/encode.ts';
import type { Entry } from '../project/parts.ts';
import { PROJECT_NAME } from './output-names.ts';

/** A fixed date, so that one fit always gives the same bytes. */
const STORED = { lastModDate: new Date(2000, 0), extendedTimestamp: false, useWebWorkers: false };

const DEFLATE = 8;

const SAMPLE_BYTES = 1 << 14;
const LEAST_SHRINKAGE = 3.5;

const deflate = (bytes: Uint8Array) => deflateRawSync(bytes, { level: 1, chunkSize: 1 << 16 });

/**
 * Compresses a member whose middle shrinks well, as repeated columns do, since that is also quick. Prose and word ids
 * would add a tenth to a short fit. One that shrinks so far that a reader would refuse it is left as it is too.
 */
function pack(bytes: Uint8Array): Uint8Array {
  const sample = bytes.subarray(bytes.length >> 1).subarray(0, SAMPLE_BYTES);
  if (sample.length < LEAST_SHRINKAGE * deflate(sample).length) return bytes;
  const packed = deflate(bytes);
  return bytes.length < INPUT_LIMITS.expansion * packed.length ? packed : bytes;
}

/** A zip that holds one member in memory at a time. */
export async function* zipped(entries: AsyncIterable<Entry>): AsyncGenerator<Uint8Array> {
  const written: Uint8Array[] = [];
  const zip = new ZipWriter(new WritableStream({ write: (chunk) => void written.push(chunk) }), STORED);
  for await (const [name, content] of entries) {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    const packed = pack(bytes);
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
