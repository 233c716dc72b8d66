// The names of the months in the languages that have stop lists, from the runtime's own locale data.
import { indices } from '../core/arrays.ts';

/** English comes first. Some regions have names of their own, as Austria has Jänner. */
const LOCALES =
  `en de de-AT fr es pt it nl af ar ar-DZ ar-MA ar-SY bg bn br ca cs da el eo et eu fa fi ga gl gu ha he hi
hr hu hy id ku lt lv mr ms my nb pa pl ro ru sk sl so sr sr-Latn sv sw th tl tr uk ur vi yo zu`.split(/\s/);
/** Words between the parts of a date that the locale data lack. */
const FILLERS = 'st nd rd th of the at on er le el de del den am um r г года roku ngày năm'.split(' ');
const SHORTEST_ABBREVIATION = 3;

/** The words of a date, in lower case and without dots or Latin and Greek accents. */
export function wordsOf(text: string): string[] {
  const plain = text
    .toLowerCase()
    .normalize('NFD')
    .replaceAll(/[\u0300-\u036f.]/g, '');
  return plain.replaceAll('ı', 'i').match(/[\p{L}\p{M}]+/gu) ?? [];
}

/** Finds the month, from 1, that the words of a date name in one language; 0 if any word is not of a date. */
type MonthFinder = (words: readonly string[]) => number;

function finderFor(locale: string): MonthFinder {
  const months = new Map<string, number>();
  const others = new Set(wordsOf(FILLERS.join(' ')));
  // Beside a day, many languages put the month in another case.
  const styles = [
    { month: 'long' },
    { month: 'short' },
    { dateStyle: 'full' },
    { weekday: 'short', day: 'numeric', month: 'short' },
  ] as const;
  for (const style of styles) {
    const format = new Intl.DateTimeFormat(locale, { ...style, calendar: 'gregory', timeZone: 'UTC' });
    // The firsts of a year's months fall on all seven weekdays.
    for (const m of indices(12)) {
      for (const { type, value } of format.formatToParts(Date.UTC(2001, m))) {
        const words = wordsOf(value);
        if (type !== 'month') for (const word of words) others.add(word);
        // Hebrew joins "in" to the month. Catalan has a word before it.
        else if (words.length > 0 && !/\d/.test(value)) {
          const name = words.filter((word) => !/^de?$/.test(word)).join(' ');
          months.set(name, m + 1).set(`ב${name}`, m + 1);
        }
      }
    }
  }
  const startsAny = (word: string, names: Iterable<string>) =>
    [...names].filter((name) => word.length >= SHORTEST_ABBREVIATION && name.startsWith(word));
  function monthOf(name: string): number {
    const found = new Set(startsAny(name, months.keys()).map((whole) => months.get(whole)!));
    return months.get(name) ?? (found.size === 1 ? [...found][0] : 0);
  }
  const isOther = (word: string) => others.has(word) || word === 'd' || startsAny(word, others).length > 0;
  return (words) => {
    // In Spanish "mar" is a weekday too, and that comes first. PubMed's "Jan-Feb" counts as its first month.
    const own = words.filter((word) => !isOther(word));
    if (own.length === 0) return words.map(monthOf).findLast(Boolean) ?? 0;
    return monthOf(own.join(' ')) || (own.length === 2 && monthOf(own[1]) ? monthOf(own[0]) : 0);
  };
}

const finders = new Map<string, MonthFinder>();

/**
 * The month that each list of words names, in the language that knows most of them; 0 for none. Undefined if two
 * languages know as many but disagree, as Polish and Croatian do on "listopad".
 */
export function findMonths(wordings: readonly (readonly string[])[]): number[] | undefined {
  let best = wordings.map(() => 0);
  let isDisputed = false;
  const known = (months: number[]) => months.filter(Boolean).length;
  for (const locale of LOCALES) {
    if (!finders.has(locale)) finders.set(locale, finderFor(locale));
    const months = wordings.map(finders.get(locale)!);
    if (locale === 'en' && known(months) >= 0.9 * months.length) return months;
    if (known(months) > known(best)) [best, isDisputed] = [months, false];
    else if (known(months) === known(best))
      isDisputed ||= months.some((month, i) => month > 0 && best[i] > 0 && month !== best[i]);
  }
  return isDisputed ? undefined : best;
}
