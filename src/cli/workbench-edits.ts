import { createHash } from 'node:crypto';
import { createReadStream, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Chunks } from '../formats/write/results.ts';
import { fileFrom } from '../formats/read/index.ts';
import type { ProjectData, ReadableMembers } from '../project/data.ts';
import { memberNames } from '../project/decode.ts';
import type { Entry } from '../project/parts.ts';
import { unzipLazily } from '../project/zip.ts';
import { attempt } from './errors.ts';
import { stampOf, statOf } from './input-files.ts';
import type { Job } from './job.ts';
import { writeWhole } from './output-files.ts';
import { editedFit, editsName } from './output-names.ts';
import { projectFile, zipped } from './project-file.ts';
import type { StoredFit } from './stored-fit.ts';

/** Where a page's changes go. Without a revision, the file is yet to be made. */
export interface Place {
  readonly path: string;
  readonly revision?: string;
}

/** Tells a fit from another in the same folder, and from itself under other names. */
function idOf({ fit }: ProjectData): string {
  const hash = createHash('sha256').update(fit!.model.wordCounts).update(JSON.stringify(fit!.names));
  return hash.digest('hex').slice(0, 8);
}

/** The changes that the workbench makes to a fit. They are whole projects beside it, so the fit's own files stay as they are. */
export class WorkbenchEdits {
  /** Files of changes that were not opened. */
  readonly others: string[];
  readonly #job: Job;
  readonly #fit: ProjectData;
  readonly #folder: string;
  readonly #id: string;
  /** The file that a page opens next, in place of the fit. */
  #latest: string | undefined;
  /** The files that pages have seen, by their revisions. */
  readonly #seen = new Map<string, string>();
  #saving: Promise<unknown> = Promise.resolve();

  /** `path` is what `stored` was opened from. With `resume`, its latest changes are opened. */
  constructor(job: Job, path: string, stored: StoredFit, resume: boolean) {
    this.#job = job;
    this.#fit = stored.project.data;
    this.#folder = stored.folder?.path ?? dirname(path);
    const given = editedFit(basename(path));
    this.#id = given ?? idOf(this.#fit);
    const files = attempt('read', this.#folder, () => readdirSync(this.#folder))
      .filter(editedFit)
      .map((name) => join(this.#folder, name))
      .toSorted((a, b) => Number(statOf(b)?.mtimeMs) - Number(statOf(a)?.mtimeMs));
    const isWanted = (name: string) => (given ? name === basename(path) : editedFit(name) === this.#id);
    this.#latest = resume ? files.find((file) => isWanted(basename(file))) : undefined;
    this.others = files.filter((file) => file !== this.#latest);
  }

  #unusedPath(): string {
    for (let copy = 1; ; copy++) {
      const path = join(this.#folder, editsName(this.#id, copy));
      if (!statOf(path)) return path;
    }
  }

  #placeOf(path: string): Place {
    const revision = `"${stampOf(path)}"`;
    this.#seen.set(revision, path);
    return { path, revision };
  }

  get place(): Place {
    const path = this.#latest;
    return path === undefined || !statOf(path) ? { path: this.#unusedPath() } : this.#placeOf(path);
  }

  /** The file of this name, if a page has been given it and it is still there. */
  placeNamed(name: string): Place | undefined {
    const path = [...this.#seen.values()].find((seen) => basename(seen) === name);
    return path !== undefined && statOf(path) ? this.#placeOf(path) : undefined;
  }

  /** The project file that a page opens. */
  load({ path, revision }: Place): Chunks {
    return revision ? createReadStream(path) : projectFile(this.#fit).chunks();
  }

  /** Stores what a page sent, over the file of that revision or in a new one. Gives nothing if that file has changed. */
  save(sent: Blob, revision: string | undefined): Promise<Place | undefined> {
    const done = this.#saving.then(() => this.#save(sent, revision));
    this.#saving = done.catch(() => {});
    return done;
  }

  async #save(sent: Blob, revision: string | undefined): Promise<Place | undefined> {
    const path = revision === undefined ? this.#unusedPath() : this.#seen.get(revision);
    if (path === undefined || (revision !== undefined && revision !== `"${stampOf(path)}"`)) return undefined;
    const changed = await unzipLazily(fileFrom('The changes', sent));
    const earlier = revision === undefined ? [] : await unzipLazily(await this.#job.inputs.file(path));
    const members: ReadableMembers = new Map([...earlier, ...changed]);
    const names = await memberNames(members);
    async function* entries(): AsyncGenerator<Entry> {
      for (const name of names) yield [name, new Uint8Array(await members.get(name)!.arrayBuffer())];
    }
    await writeWhole(path, zipped(entries()), this.#job.signal);
    this.#latest = path;
    return this.place;
  }
}
