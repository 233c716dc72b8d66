/**
 * The code that one language needs beyond the built-in tokeniser. Each is a file of packs/, which the library loads when
 * needed, and which a user of `webtopics/infer` imports as `webtopics/languages/CODE`.
 */
export interface LanguagePack {
  /** Its ISO 639-1 code. */
  readonly language: string;
  readonly stem?: (word: string) => string;
  /** Chinese: traditional characters as simplified ones. */
  readonly simplify?: (text: string) => string;
  /** Chinese: gives a function from a run of characters to the lengths of its words. */
  readonly loadCutter?: () => Promise<(run: string) => number[]>;
}

/** Where the tokeniser gets a pack from. It imports none itself, so that a page holds only those that it uses. */
export type PackSource = (language: string) => LanguagePack | Promise<LanguagePack>;
