// The projects in IndexedDB. Each is read or written in one transaction, so it is never seen or left half written.
import { createStore, get, promisifyRequest, set } from 'idb-keyval';
import { sum } from '../../src/core/arrays.ts';
import type { Members } from '../../src/project/data.ts';
import type { Keeper, Label, Standing } from './keeper.ts';

/** A project that the browser holds. */
export interface Shelved extends Label {
  readonly id: string;
  /** Milliseconds from 1970. */
  readonly saved: number;
  readonly bytes?: number;
  /** New at every save. */
  readonly revision: string;
  readonly members: readonly string[];
  /** The key of each member after the project's id. Without this list, its name. */
  readonly keys?: readonly string[];
}

/** The id of the project that was last opened or saved. */
const LATEST = 'current';
const ENTRY = 'entry/';

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');
const startingWith = (prefix: string) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
const entryIn = (store: IDBObjectStore, id: string) =>
  promisifyRequest<Shelved | undefined>(store.get(ENTRY + id));

export class Shelf {
  readonly #store = createStore('webtopics', 'projects');

  async list(): Promise<Shelved[]> {
    const entries = await this.#store('readonly', (store) =>
      promisifyRequest<Shelved[]>(store.getAll(startingWith(ENTRY))),
    );
    return entries.toSorted((a, b) => b.saved - a.saved);
  }

  entry(id: string): Promise<Shelved | undefined> {
    return get<Shelved>(ENTRY + id, this.#store);
  }

  latest(): Promise<string | undefined> {
    return get<string>(LATEST, this.#store);
  }

  setLatest(id: string | undefined): Promise<void> {
    return set(LATEST, id, this.#store);
  }

  /** The name or, if a project has it, the name with a number. */
  async unusedName(name: string): Promise<string> {
    const taken = new Set((await this.list().catch(() => [])).map((entry) => entry.name));
    const stem = name.replace(/ \(\d{1,3}\)$/, '');
    let unused = name;
    for (let copy = 2; taken.has(unused); copy++) unused = `${stem} (${copy})`;
    return unused;
  }

  async open(id: string): Promise<{ members: Members; keeper: Keeper }> {
    const { entry, blobs } = await this.#store('readonly', async (store) => {
      const found = await entryIn(store, id);
      if (!found)
        throw new Error(
          'This browser does not have that project. It was deleted, or is kept in another browser.',
        );
      const read = (key: string) =>
        promisifyRequest<ArrayBuffer | Blob | undefined>(store.get(`${id}/${key}`)).then(
          // Earlier releases stored blobs, which may become unreadable once they are replaced.
          async (content) =>
            content && new Blob([content instanceof Blob ? await content.arrayBuffer() : content]),
        );
      return { entry: found, blobs: await Promise.all((found.keys ?? found.members).map(read)) };
    });
    const members = new Map(entry.members.flatMap((name, i) => (blobs[i] ? [[name, blobs[i]]] : [])));
    const keys = new Map(
      blobs.flatMap((blob, i) => (blob ? [[blob, (entry.keys ?? entry.members)[i]]] : [])),
    );
    return { members, keeper: new ShelfKeeper(this, id, { revision: entry.revision, keys }) };
  }

  /** Does all of `work` or none of it. */
  change<T>(work: (store: IDBObjectStore) => T | Promise<T>): Promise<T> {
    return this.#store('readwrite', async (store) => {
      const { transaction } = store;
      const ended = new Promise<Event>((resolve) => {
        for (const type of ['complete', 'abort']) transaction.addEventListener(type, resolve);
      });
      const result = await (async () => work(store))().catch((error: unknown) => {
        if (!transaction.error) transaction.abort();
        throw error;
      });
      if ((await ended).type === 'abort')
        throw transaction.error ?? new Error('The browser did not store it.');
      return result;
    });
  }

  remove(id: string): Promise<void> {
    return this.change((store) => {
      store.delete(ENTRY + id);
      store.delete(startingWith(`${id}/`));
    });
  }
}

/** What a tab last read or wrote. */
interface Seen {
  readonly revision: string;
  readonly keys: ReadonlyMap<Blob, string>;
}

export class ShelfKeeper implements Keeper {
  readonly #shelf: Shelf;
  readonly #id: string;
  #seen?: Seen;

  constructor(shelf: Shelf, id = newId(), seen?: Seen) {
    this.#shelf = shelf;
    this.#id = id;
    this.#seen = seen;
  }

  get address() {
    return { project: this.#id };
  }

  another(): Keeper {
    return new ShelfKeeper(this.#shelf);
  }

  #standingOf(stored: Shelved | undefined): Standing {
    return stored?.revision === this.#seen?.revision ? 'same' : stored ? 'changed' : 'gone';
  }

  async standing(): Promise<Standing> {
    return this.#standingOf(await this.#shelf.entry(this.#id));
  }

  /** Writes the members that have changed, or all of a project that has been deleted. */
  async save(members: Members, label: Label): Promise<boolean> {
    const id = this.#id;
    const before = this.#seen?.keys ?? new Map<Blob, string>();
    const blobs = [...members.values()];
    const keys = new Map(blobs.map((blob) => [blob, before.get(blob) ?? newId()]));
    // Safari's private windows cannot store blobs.
    const added: [string, ArrayBuffer][] = [];
    for (const [blob, key] of keys) if (!before.has(blob)) added.push([key, await blob.arrayBuffer()]);
    const entry: Shelved = {
      ...label,
      id,
      saved: Date.now(),
      bytes: sum(blobs.map(({ size }) => size)),
      revision: newId(),
      members: [...members.keys()],
      keys: blobs.map((blob) => keys.get(blob)!),
    };
    const standing = await this.#shelf.change(async (store) => {
      const found = this.#standingOf(await entryIn(store, id));
      if (found !== 'same') return found;
      for (const [blob, key] of before) if (!keys.has(blob)) store.delete(`${id}/${key}`);
      for (const [key, bytes] of added) store.put(bytes, `${id}/${key}`);
      store.put(entry, ENTRY + id);
      store.put(id, LATEST);
      return found;
    });
    if (standing === 'changed') return false;
    this.#seen = standing === 'same' ? { revision: entry.revision, keys } : undefined;
    return standing === 'same' || this.save(members, label);
  }
}
