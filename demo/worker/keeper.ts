import type { Members } from '../../src/project/data.ts';

/** What the page's address says of the open project: its id in the browser, or its file of `webtopics open`. */
export interface ProjectAddress {
  readonly project?: string;
  readonly edits?: string;
}

/** What a list of projects shows of one. */
export interface Label {
  readonly name: string;
  /** Absent before the first fit. */
  readonly topics?: number;
  readonly fits?: number;
}

/** How the stored project stands to the one that this tab last read or wrote. */
export type Standing = 'same' | 'changed' | 'gone';

/** Where one tab stores one project. */
export interface Keeper {
  readonly address: ProjectAddress;
  /** The file that it writes, unless it is the browser's own storage. */
  readonly file?: string;
  /** Gives false, and writes nothing, if another tab has changed the stored project. */
  save(members: Members, label: Label): Promise<boolean>;
  standing(): Promise<Standing>;
  /** A keeper for a copy, in a place of its own. */
  another(): Keeper;
}
