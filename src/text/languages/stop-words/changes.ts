/**
 * How a language's stop list differs from the one in the `stopword` package, if that is used. The changes are model-written, and checked
 * with bench/languages.ts. Words are parted by white space, and _ stands for a space inside a word.
 */
export interface Changes {
  /** Function words that it lacks. */
  readonly add?: string;
  /** Words of substance that it holds. */
  readonly remove?: string;
}

export function wordsOf(list = ''): string[] {
  return list
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => word.replaceAll('_', ' '));
}

/** Every beginning with every ending, as a list. A hyphen stands for none. */
export function combine(beginnings: string, endings: string): string {
  const partsOf = (list: string) => wordsOf(list).map((part) => (part === '-' ? '' : part));
  return partsOf(beginnings)
    .flatMap((beginning) => partsOf(endings).map((ending) => beginning + ending))
    .join(' ');
}
