// Public files, pinned by commit and checked by SHA-256.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { extract } from 'tar-stream';

interface Pinned {
  /** owner/name on GitHub. */
  readonly repository: string;
  readonly commit: string;
  readonly sha256: string;
}

export interface PinnedFile extends Pinned {
  readonly path: string;
}

/** GitHub does not promise the same archive twice, so the checksum is of the matching files' paths and contents. */
export interface PinnedFiles extends Pinned {
  readonly paths: RegExp;
}

export function sha256(parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex');
}

/** The wanted files of a .tar.gz, by their paths below its top folder, in the order of those. */
export async function unpack(archive: Buffer, paths: RegExp): Promise<Map<string, Buffer>> {
  const entries = extract();
  entries.end(gunzipSync(archive));
  const files: [string, Buffer][] = [];
  for await (const entry of entries) {
    const path = entry.header.name.replace(/^[^/]*\//, '');
    const bytes = await buffer(entry as AsyncIterable<Buffer>);
    if (entry.header.type === 'file' && paths.test(path)) files.push([path, bytes]);
  }
  return new Map(files.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

/** Fetches from `site`, which is GitHub or a mirror of it, whatever `folder` does not hold yet. */
export class Downloads {
  constructor(
    private readonly folder: string,
    private readonly site: string,
  ) {}

  async file(source: PinnedFile): Promise<Buffer> {
    const { repository, commit, path } = source;
    const saved = await this.#download(`${repository}/raw/${commit}/${path}`, `${commit}-${basename(path)}`);
    const bytes = readFileSync(saved);
    check(saved, [bytes], source);
    return bytes;
  }

  async files(source: PinnedFiles): Promise<Map<string, Buffer>> {
    const { repository, commit, paths } = source;
    const saved = await this.#download(`${repository}/archive/${commit}.tar.gz`, `${commit}.tar.gz`);
    const files = await unpack(readFileSync(saved), paths).catch(() => new Map<string, Buffer>());
    check(saved, [...files].flat(), source);
    return files;
  }

  async #download(address: string, name: string): Promise<string> {
    const [url, path] = [`${this.site.replace(/\/$/, '')}/${address}`, join(this.folder, name)];
    if (existsSync(path)) return path;
    let bytes: ArrayBuffer;
    try {
      const response = await fetch(url);
      if (!response.ok) throw new Error(`status ${response.status}`);
      bytes = await response.arrayBuffer();
    } catch (cause) {
      const reason = (cause as Error).message;
      throw new Error(`Could not download ${url} (${reason}). Try again, or save it as ${path}.`, { cause });
    }
    mkdirSync(this.folder, { recursive: true });
    writeFileSync(`${path}.part`, new Uint8Array(bytes));
    renameSync(`${path}.part`, path);
    return path;
  }
}

function check(path: string, parts: readonly (string | Uint8Array)[], source: Pinned): void {
  const found = sha256(parts);
  if (found === source.sha256) return;
  throw new Error(`${path} has the checksum ${found}, not ${source.sha256}. Delete it and try again.`);
}
