import { messageOf } from '../../src/core/errors.ts';
import type { ProjectData } from '../../src/project/data.ts';
import { encodeProject } from '../../src/project/encode.ts';
import type { Keeper, ProjectAddress, Standing } from './keeper.ts';
import type { Originals } from './originals.ts';
import type { Shelf } from './shelf.ts';
import type { HeldProject } from './sources.ts';

/** How a save went. */
export interface Saved {
  readonly address: ProjectAddress;
  readonly file?: string;
  /** Why it failed. */
  readonly failure?: string;
  /** Where another tab had changed the project, so that this one became a copy: the two names, or the two files. */
  readonly copy?: { readonly of: string; readonly as: string };
}

function describeFailure(error: unknown): string {
  return (error as Error | null)?.name === 'QuotaExceededError'
    ? 'This browser’s storage is full.'
    : messageOf(error);
}

/** A project, with the place where it is stored. Nothing here deletes or overwrites what another tab has stored. */
export class KeptProject {
  readonly project: HeldProject;
  readonly originals?: Originals;
  readonly #shelf: Shelf;
  #keeper: Keeper;
  /** What the keeper is known to hold. */
  #stored?: ProjectData;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    project: HeldProject,
    {
      shelf,
      keeper,
      originals,
      isStored,
    }: { shelf: Shelf; keeper: Keeper; originals?: Originals; isStored?: boolean },
  ) {
    project.keepFits();
    this.project = project;
    this.originals = originals;
    this.#shelf = shelf;
    this.#keeper = keeper;
    this.#stored = isStored ? project.data : undefined;
  }

  get place(): Pick<Saved, 'address' | 'file'> {
    return { address: this.#keeper.address, file: this.#keeper.file };
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #write(keeper: Keeper, data: ProjectData): Promise<boolean> {
    const { name, fit, otherFits = [] } = data;
    const members = new Map([...(await encodeProject(data)), ...((await this.originals?.members()) ?? [])]);
    return keeper.save(members, { name, topics: fit?.model.topics, fits: fit && otherFits.length + 1 });
  }

  /** Stores the project in a place of its own and, in the browser, under a name of its own. */
  async #saveAsCopy(data: ProjectData): Promise<string> {
    const keeper = this.#keeper.another();
    const name = this.#keeper.file ? data.name : await this.#shelf.unusedName(`${data.name} (copy)`);
    await this.#write(keeper, { ...data, name });
    this.#keeper = keeper;
    this.#stored = undefined;
    if (this.project.data.name === data.name) this.project.setName(name);
    return name;
  }

  async #save(): Promise<Saved['copy']> {
    const { data } = this.project;
    if (data === this.#stored) return undefined;
    const of = this.#keeper.file ?? data.name;
    let { name } = data;
    if (await this.#write(this.#keeper, data)) this.#stored = data;
    else name = await this.#saveAsCopy(data);
    // A first save goes to another file too, if a second tab has made the expected one meanwhile.
    const as = this.#keeper.file ?? name;
    return as === of ? undefined : { of, as };
  }

  /** Stores every change that was made before the call. It never rejects. */
  save(): Promise<Saved> {
    return this.#inTurn(() =>
      this.#save().then(
        (copy) => ({ ...this.place, copy }),
        (error: unknown) => ({ ...this.place, failure: describeFailure(error) }),
      ),
    );
  }

  standing(): Promise<Standing> {
    return this.#inTurn(async () => {
      const standing = await this.#keeper.standing();
      if (standing !== 'same') this.#stored = undefined;
      return standing;
    });
  }
}
