import type { ReportOptions } from '../../formats/write/report-options.ts';
import type { Results } from '../../formats/write/results.ts';
import { importPack } from '../../text/languages/import-pack.ts';
import { loadRules } from '../../text/rules.ts';
import { fold, spell } from '../../text/spelling.ts';
import { CONTACT_DETAILS } from './personal.ts';

export const BLOCK = '█';

const WORD = /[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*/gu;
/** The parts of "JohnSmith2020" and "d'Arcy". */
const PART = /\p{Lu}?[\p{Ll}\p{M}]+|[\p{Lu}\p{M}]+(?!\p{Ll})|\p{N}+/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
const ONE_WORD = new RegExp(`^${WORD.source}$`, 'u');

const blockOut = (text: string) => BLOCK.repeat(text.length);

/** An entry that is not one word between spaces, such as "john smith", "r&d" or a Chinese name. */
function patternOf(entry: string): string {
  const literal = entry
    .split(/[\s_-]+/)
    .map((word) => word.replaceAll(/[\\^$.*+?()[\]{}|/]/g, '\\$&'))
    .join('[\\s_.-]*');
  return UNSPACED.test(entry) ? literal : `(?<![\\p{L}\\p{M}])${literal}(?![\\p{L}\\p{M}])`;
}

/** Covers words with blocks. A text keeps its length, so that positions in it still hold. */
export interface Redactor {
  /** How many of the words that the user removed it covers. */
  readonly count: number;
  /** Covers the words that the user removed. */
  words(text: string): string;
  /** Covers contact details too. */
  text(text: string): string;
}

const entriesOf = (words: readonly string[]) => new Set(words.map((word) => word.trim().toLowerCase()));

/** The user's own stop words, of the fit or waiting for the next, without those that are to stay readable. */
function wordsToCover(
  { model, corpus, removedWords: pending = [] }: Results,
  { showRemovedWords, readableWords = [] }: ReportOptions,
): string[] {
  if (showRemovedWords) return [];
  const lists = [pending, corpus.text?.stopWords ?? [], model.text?.stopWords ?? []];
  const readable = entriesOf(readableWords);
  return [...entriesOf(lists.flat())].filter((word) => word && !readable.has(word));
}

export async function createRedactor(results: Results, options: ReportOptions): Promise<Redactor> {
  const removed = wordsToCover(results, options);
  const settings = results.corpus.text;
  const rules =
    settings && removed.length > 0
      ? await loadRules({ ...settings, ownTokenizer: false }, importPack)
      : undefined;
  // A capital I may stand for either Turkish letter.
  const termOf = (word: string) => (rules?.termOf ?? fold)(spell(word)).replaceAll('ı', 'i');
  const terms = new Set(removed.map(termOf));
  const others = removed.filter((entry) => UNSPACED.test(entry) || !ONE_WORD.test(entry));
  const longestFirst = others.toSorted((a, b) => b.length - a.length);
  const phrases = others.length > 0 ? new RegExp(longestFirst.map(patternOf).join('|'), 'giu') : undefined;
  const coverPart = (part: string) => (terms.has(termOf(part)) ? blockOut(part) : part);
  const coverWord = (word: string) =>
    terms.has(termOf(word)) ? blockOut(word) : word.replace(PART, coverPart);

  function words(text: string): string {
    if (removed.length === 0) return text;
    return (phrases ? text.replace(phrases, blockOut) : text).replace(WORD, coverWord);
  }
  return { count: removed.length, words, text: (text) => words(text.replace(CONTACT_DETAILS, blockOut)) };
}
