import { createStore, del, delMany, get, getMany, keys, promisifyRequest, set } from 'idb-keyval';
import type { Members } from '../../src/project/data.ts';

/** A project that the browser holds. */
export interface Shelved {
  readonly id: string;
  readonly name: string;
  /** Absent before the first fit. */
  readonly topics?: number;
  /** Milliseconds from 1970. */
  readonly saved: number;
  /** New at every save. */
  readonly revision: string;
  readonly members: readonly string[];
}

const CURRENT = 'current';
const ENTRY = 'entry/';

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');
const memberKeys = ({ id, members }: Shelved) => members.map((name) => `${id}/${name}`);

/** The projects in IndexedDB. A save is one transaction, so a project is never half written. */
export class Shelf {
  readonly #store = createStore('webtopics', 'projects');
  /** The project that this tab works on, as it last saw it. */
  #open?: { entry: Shelved; members: Members };

  async list(): Promise<Shelved[]> {
    const names = (await keys<string>(this.#store)).filter((key) => key.startsWith(ENTRY));
    const entries = (await getMany<Shelved>(names, this.#store)).filter((entry) => entry !== undefined);
    return entries.filter(({ id }) => id !== this.#open?.entry.id).toSorted((a, b) => b.saved - a.saved);
  }

  current(): Promise<string | undefined> {
    return get<string>(CURRENT, this.#store);
  }

  /** Gives a project's members to `use`, and takes it as this tab's project if that succeeds. */
  async open<T>(id: string, use: (members: Members) => Promise<T>): Promise<T> {
    const entry = await get<Shelved>(ENTRY + id, this.#store);
    if (!entry) throw new Error('This project was removed in another tab.');
    const blobs = await getMany<Blob>(memberKeys(entry), this.#store);
    const members = new Map(entry.members.flatMap((name, i) => (blobs[i] ? [[name, blobs[i]]] : [])));
    const result = await use(members);
    await this.close();
    this.#open = { entry, members };
    await set(CURRENT, id, this.#store);
    return result;
  }

  /** Leaves this tab's project. It stays on the shelf if it has topics. */
  async close(): Promise<void> {
    const left = this.#open?.entry;
    this.#open = undefined;
    const stored = left && (await get<Shelved>(ENTRY + left.id, this.#store));
    if (stored && stored.topics === undefined) await this.remove(stored.id);
    await del(CURRENT, this.#store);
  }

  async remove(id: string): Promise<void> {
    const entry = await get<Shelved>(ENTRY + id, this.#store);
    if (entry) await delMany([ENTRY + id, ...memberKeys(entry)], this.#store);
    if ((await this.current()) === id) await del(CURRENT, this.#store);
  }

  /** Writes the members that have changed. If another tab has saved the project meanwhile, this one becomes a copy. */
  async save(members: Members, label: Pick<Shelved, 'name' | 'topics'>): Promise<void> {
    const entry = await this.#store('readwrite', async (store) => {
      const stored =
        this.#open &&
        (await promisifyRequest(store.get(ENTRY + this.#open.entry.id) as IDBRequest<Shelved | undefined>));
      const before = stored?.revision === this.#open?.entry.revision ? this.#open : undefined;
      const id = before?.entry.id ?? newId();
      const next = { ...label, id, saved: Date.now(), revision: newId(), members: [...members.keys()] };
      for (const name of before?.members.keys() ?? []) if (!members.has(name)) store.delete(`${id}/${name}`);
      for (const [name, blob] of members)
        if (before?.members.get(name) !== blob) store.put(blob, `${id}/${name}`);
      store.put(next, ENTRY + id);
      store.put(id, CURRENT);
      await promisifyRequest(store.transaction);
      return next;
    });
    this.#open = { entry, members };
  }
}
