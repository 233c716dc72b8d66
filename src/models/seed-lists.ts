// The forms in which seed words are given, and the line `name = word, word` that the command and the workbench read.
import { custom, WORDS } from '../core/options.ts';

/** A topic's seed words and its name; '' for none. */
export interface SeedList {
  readonly name: string;
  readonly words: readonly string[];
}

/** A list for each of the first topics, with or without a name, or an object of lists by name. */
export type SeedWords =
  | readonly (readonly string[] | SeedList)[]
  | Readonly<Record<string, readonly string[]>>;

function isList(list: unknown): boolean {
  const { name, words } = (list ?? {}) as Partial<SeedList>;
  return WORDS.accepts(list) || (typeof name === 'string' && WORDS.accepts(words));
}

export const SEED_WORDS = custom<SeedWords>(
  'word lists',
  "lists of words, such as [['war', 'army'], ['tax']] or { war: ['war', 'army'] }",
  (lists) =>
    Array.isArray(lists)
      ? Array.from(lists).every(isList)
      : Object.prototype.toString.call(lists) === '[object Object]' &&
        Object.values(lists!).every(WORDS.accepts),
);

export function toSeedLists(given: SeedWords = []): SeedList[] {
  if (!Array.isArray(given))
    return Object.entries(given as Record<string, string[]>).map(([name, words]) => ({ name, words }));
  return given.map((list) => (Array.isArray(list) ? { name: '', words: list } : list));
}

export function hasWords({ words }: SeedList): boolean {
  return words.length > 0;
}

/** The shortest form that keeps the order: a list without a name is just its words. */
export function toSeedWords(lists: readonly SeedList[]): (readonly string[] | SeedList)[] {
  return lists.map(({ name, words }) => (name ? { name, words } : words));
}

export function parseSeedLine(line: string, splitWords: (text: string) => string[]): SeedList {
  const at = line.search(/[=＝]/);
  return { name: line.slice(0, Math.max(at, 0)).trim(), words: splitWords(line.slice(at + 1)) };
}

export function formatSeedLine({ name, words }: SeedList): string {
  return (name && `${name} = `) + words.join(', ');
}
