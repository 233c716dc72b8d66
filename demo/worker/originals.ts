// The files that a project was read from, so that they can be read in another way after a reload. Only the browser
// stores them: a project's file may be passed on, and they may hold worksheets and rows that were left out on purpose.
import { sum } from '../../src/core/arrays.ts';
import type { Members, ReadingRecord } from '../../src/project/data.ts';
import type { NamedFile, Reading } from './sources.ts';

const INDEX = 'originals/index.json';
const FILES = 'originals/files';
const tableMember = (place: number) => `originals/table-${place}`;
/** Larger inputs are not stored a second time. */
const MAX_BYTES = 200e6;

interface Index {
  readonly files: readonly (readonly [path: string, bytes: number])[];
  readonly tables: readonly Pick<File, 'name' | 'lastModified'>[];
}

/** A file that the person chose is read from their disk each time, and fails once it has changed there. */
const copyOf = async (parts: Blob[]) => new Blob([await new Blob(parts).arrayBuffer()]);

export class Originals {
  readonly files: readonly NamedFile[];
  /** The files that were given for options, such as a table to join. */
  readonly #tables: File[] = [];
  /** Copies by the names of their members; undefined where none can be made. */
  readonly #copies = new Map<string, Blob | undefined>();
  #index?: Blob;

  constructor(files: readonly NamedFile[]) {
    this.files = files;
  }

  static async from(members: Members): Promise<Originals | undefined> {
    const [index, bundle] = [members.get(INDEX), members.get(FILES)];
    if (!index || !bundle) return undefined;
    const { files, tables } = JSON.parse(await index.text()) as Index;
    let end = 0;
    const originals = new Originals(files.map(([path, bytes]) => [path, bundle.slice(end, (end += bytes))]));
    originals.#index = index;
    originals.#copies.set(FILES, bundle);
    tables.forEach(({ name, lastModified }, place) => {
      const copy = members.get(tableMember(place))!;
      originals.#tables.push(new File([copy], name, { lastModified }));
      originals.#copies.set(tableMember(place), copy);
    });
    return originals;
  }

  #placeOf(table: File): number {
    const traits = ['name', 'size', 'lastModified'] as const;
    const place = this.#tables.findIndex((known) => traits.every((trait) => known[trait] === table[trait]));
    if (place >= 0) return place;
    this.#index = undefined;
    return this.#tables.push(table) - 1;
  }

  /** The options as JSON, in which a file is `{ table: its place here }`. */
  record(reading: Reading): ReadingRecord {
    return Object.fromEntries(
      Object.entries(reading).map(([name, value]) => [
        name,
        value instanceof File ? { table: this.#placeOf(value) } : value,
      ]),
    );
  }

  reading(record: ReadingRecord = {}): Reading {
    return Object.fromEntries(
      Object.entries(record).map(([name, value]) => {
        const place = (value as { table?: number } | undefined)?.table;
        return [name, place === undefined ? value : this.#tables[place]];
      }),
    );
  }

  /** None, if they are too large or can no longer be read. */
  async members(): Promise<Members> {
    const tables = [...this.#tables];
    const index = (this.#index ??= new Blob([
      JSON.stringify({
        files: this.files.map(([path, { size }]) => [path, size]),
        tables: tables.map(({ name, lastModified }) => ({ name, lastModified })),
      } satisfies Index),
    ]));
    const wanted: [string, Blob[]][] = [
      [FILES, this.files.map(([, content]) => content)],
      ...tables.map((table, place): [string, Blob[]] => [tableMember(place), [table]]),
    ];
    const members = new Map([[INDEX, index]]);
    for (const [name, parts] of wanted) {
      if (!this.#copies.has(name)) {
        const isSmall = sum(parts.map(({ size }) => size)) <= MAX_BYTES;
        this.#copies.set(name, isSmall ? await copyOf(parts).catch(() => undefined) : undefined);
      }
      const copy = this.#copies.get(name);
      if (!copy) return new Map();
      members.set(name, copy);
    }
    return members;
  }
}
