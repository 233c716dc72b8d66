// Reads dates as people and programs write them. What one value leaves open, its column as a whole decides.
import { type CalendarDate, toTime } from './dates.ts';
import { findMonths, wordsOf } from './month-names.ts';
import { expectsDates, hasCodeName } from './numeric-dates.ts';

/** Databases write 0001 and 9999 for no date. */
const YEAR = String.raw`(?<year>[12]\d{3})`;
const PATTERNS = [
  String.raw`${YEAR}([-/.]) ?(?<month>\d\d?)\2 ?(?<day>\d\d?)\.?`,
  String.raw`(?<year>1\d{3}|20\d\d)(?:\.0|[年년])?`,
  String.raw`${YEAR}(?:[-/]|[年년] ?)(?<month>\d\d?)(?:[月월] ?(?:(?<day>\d\d?)[日일])?(?: ?[(（星\p{L}].{0,4})?)?`,
  String.raw`(?<year>1[89]\d\d|20\d\d)(?<month>\d\d)(?<day>\d\d)(?:t?[0-2]\d[0-5]\d[0-5]\dz?)?`,
  // `first` and `second` are the day and month in either order.
  String.raw`(?<first>\d\d?)(?<mark>[-/.]) ?(?<second>\d\d?)\k<mark> ?(?<year>[12]\d{3}|\d\d)(?: ?[гr])?\.?`,
  String.raw`(?<month>\d\d) (?<day>\d\d?), ${YEAR}`,
  String.raw`(?<month>\d\d?)/${YEAR}`,
  String.raw`(?:\p{L}[\p{L} ]*, )?(?:ngày )?(?:(?<day>\d\d?) )?(?:tháng|thg) (?<month>\d\d?)(?:,| năm)? ${YEAR}`,
].map((pattern) => new RegExp(`^${pattern}$`, 'iu'));
/** Months that only a column's name tells from numbers. */
const BARE_MONTHS = [/^(?<year>(?:19|20)\d\d)(?<month>\d\d)$/, /^(?<month>\d\d)\.(?<year>(?:19|20)\d\d)$/];
/** What most programs write, and so worth a short cut. */
const ISO_DATE = /^[12]\d{3}-\d\d-\d\d(?=$|[T ]\d\d:\d\d)/;
/** A time of day and its zone are ignored, so the date stays in its writer's time zone. */
const TIME =
  /(?:(?<=\d)t|,? +(?:[上下]午|오[전후] |[aà]t? |um )?)\d\d?[:h时時]\d\d.*?(?<year> [12]\d{3})?$| kl[o.]? \d\d?[.:]\d\d$/i;
/** No pattern matches these, and a column of measurements has one for every text. */
const NUMBER = /^-?\d+\.\d\d+$|^(?:\d{1,3}|\d{5,7}|\d{9,13})$/;
/** The zeros of Arabic, Persian, Devanagari, Bengali and full-width digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xff10];
/** More ways to name a month, with a weekday, than any column of dates has. */
const MOST_WORDINGS = 500;
/** Once so many more values are not dates than are, the rest are not looked at. */
const MOST_OTHER_VALUES = 1000;
/** JavaScript's dates end in the name of their time zone. */
const LONGEST_DATE = 80;
/** The last year that two digits stand for. */
const LAST_SHORT_YEAR = 2039;
const BUDDHIST_ERA = 543;
const REMEDY = 'Write dates as YYYY-MM-DD.';

type Parts = Partial<Record<'year' | 'month' | 'day' | 'first' | 'second' | 'mark' | 'words', string>>;
type Dates = (CalendarDate | undefined)[];

export type DateReading =
  /** One for each value; undefined where it is no date. The note tells of a choice that was made. */
  | { readonly dates: Dates; readonly note?: string }
  /** Why values that look like dates cannot be read as such. */
  | { readonly doubt: string };

function withPlainDigits(text: string): string {
  return text.replaceAll(/[^\P{Nd}\d]|\p{Cf}/gu, (digit) => {
    const code = digit.codePointAt(0)!;
    const zero = ZEROS.find((each) => code >= each && code < each + 10);
    return zero ? String(code - zero) : '';
  });
}

/** A date whose month has a name: 4 March 2021, 2021 Mar 4, 4-Mar-21, Mar-21. */
function namedParts(text: string): Parts | undefined {
  const numbers: string[] = text.match(/\d+/g) ?? [];
  if (numbers.length === 0 || numbers.length > 2) return undefined;
  const isShort =
    numbers.at(-1)!.length === 2 &&
    (numbers.length === 2 ? /^(?:\D+ )?\d\d?\W+\p{L}|^\p{L}+\.? \d\d?, '?\d\d$/u : /^\p{L}+\.?-\d\d$/u).test(
      text,
    );
  const year = numbers.find((number) => /^[12]\d{3}$/.test(number)) ?? (isShort ? numbers.at(-1) : undefined);
  if (!year) return undefined;
  const [day] = numbers.toSpliced(numbers.lastIndexOf(year), 1);
  const words = wordsOf(text.replaceAll(/\d+/g, ' '));
  return words.length > 0 && words.length < 7 && !(day?.length > 2)
    ? { year, day, words: words.join(' ') }
    : undefined;
}

/** The part of a value that may be a date. Values that differ only in their time of day have the same. */
export function withoutTime(value: string): string {
  if (value.length >= LONGEST_DATE) return '';
  if (ISO_DATE.test(value)) return value.slice(0, 10);
  const plain = /^[ -~]*$/.test(value) ? value : withPlainDigits(value);
  return /[:h时時k]/.test(plain) ? plain.replace(TIME, '$<year>') : plain;
}

function partsOf(text: string, isExpected: boolean): Parts | undefined {
  const month = isExpected ? (BARE_MONTHS[0].exec(text) ?? BARE_MONTHS[1].exec(text)) : null;
  if (month) return month.groups;
  // Every date has a year of two digits or more, and either four together or another number or a hyphen.
  if (NUMBER.test(text) || !/\d{4}|\d\D+\d\d|-\d\d/.test(text)) return undefined;
  for (const pattern of PATTERNS) {
    const parts: Parts | undefined = pattern.exec(text)?.groups;
    // 1.2.10 is a version.
    if (parts)
      return !isExpected && parts.mark === '.' && parts.year!.length + parts.second!.length < 4
        ? undefined
        : parts;
  }
  return namedParts(text);
}

function toDate(year: number, month?: string | number, day?: string): CalendarDate | undefined {
  if (month === undefined) return { year };
  const date = { year, month: Number(month), day: day === undefined ? undefined : Number(day) };
  const exists = date.month >= 1 && date.month <= 12 && date.day !== 0;
  return exists && toTime(date) < Date.UTC(year, date.month, 1) ? date : undefined;
}

/** Gives two-digit years the centuries that keep them closest together, and as late as they can be. */
function centuriesFor(written: readonly (string | undefined)[]): (year: string) => number {
  const years = [...new Set(written)]
    .filter((year) => year?.length === 2)
    .map(Number)
    .toSorted((a, b) => a - b);
  const gapAfter = (i: number) => (years[i + 1] ?? years[0] + 100) - years[i];
  const last =
    years[[...years.keys()].reduce((widest, i) => (gapAfter(i) >= gapAfter(widest) ? i : widest), 0)];
  const latest = last + (2000 + last <= LAST_SHORT_YEAR ? 2000 : 1900);
  return (year) => (year.length === 2 ? latest - ((last - Number(year) + 100) % 100) : Number(year));
}

const yearsOf = (dates: Dates) =>
  [...new Set(dates.flatMap((date) => date?.year ?? []))].toSorted((a, b) => a - b);
const countOf = (dates: Dates) => dates.filter(Boolean).length;

/** Decides whether the day, the month or a two-digit year comes first. `read` reads the column in one such order. */
function chooseOrder(
  values: readonly string[],
  all: readonly (Parts | undefined)[],
  read: (order: Order) => Dates,
): DateReading {
  const open = all.filter((parts) => parts?.first);
  const dayFirst = read('day');
  if (open.length === 0) return { dates: dayFirst };
  const monthFirst = read('month');
  const example = (test: (day?: CalendarDate, month?: CalendarDate) => unknown) =>
    values.find((_, v) => all[v]?.first && test(dayFirst[v], monthFirst[v]));
  const [onlyDay, onlyMonth] = [
    example((day, month) => day && !month),
    example((day, month) => month && !day),
  ];
  const either = example((day, month) => day && month && day.month !== month.month);
  const dates = onlyMonth ? monthFirst : dayFirst;
  if (
    open.every((parts) => parts!.mark !== '.' && `${parts!.first}${parts!.second}${parts!.year}`.length === 6)
  ) {
    // A column has more days than years.
    const yearFirst = read('year');
    const [years, rivals] = [yearFirst, dates].map((each) => yearsOf(each).at(-1)! - yearsOf(each)[0] + 1);
    if (countOf(yearFirst) > countOf(dates) || (countOf(yearFirst) === countOf(dates) && 2 * years <= rivals))
      return { dates: yearFirst };
    if (countOf(yearFirst) === countOf(dates) && 2 * rivals > years && (onlyDay ?? onlyMonth))
      return { doubt: `In "${onlyDay ?? onlyMonth}" the year may come first or last. ${REMEDY}` };
  }
  if (onlyDay && onlyMonth)
    return { doubt: `"${onlyDay}" has the day first but "${onlyMonth}" the month. ${REMEDY}` };
  if (!either || onlyDay || onlyMonth) return { dates };
  // The firsts of the months are likelier than the first twelve days of several Januaries.
  const monthly = [dayFirst, monthFirst].find((each) => each.every((date) => !date || date.day === 1));
  if (monthly && yearsOf(monthly).length > 1 && open.length >= 6) return { dates: monthly };
  return { doubt: `In "${either}" either the day or the month may come first. ${REMEDY}` };
}

type Order = 'day' | 'month' | 'year';

/** `add` takes a column's distinct values one by one, and `read` then decides how to read them all. */
export function createDateReader(column: string) {
  const [isExpected, areCodes] = [expectsDates(column), hasCodeName(column)];
  const values: string[] = [];
  const all: (Parts | undefined)[] = [];
  const wordings = new Set<string>();
  /** The parts of each day, which many times of day share. */
  const days = new Map<string, Parts>();

  let dated = 0;
  const isHopeless = () => wordings.size > MOST_WORDINGS || all.length - dated > MOST_OTHER_VALUES + dated;

  function add(value: string): void {
    if (isHopeless()) return;
    const text = withoutTime(value);
    const isTimed = text.length < value.length;
    const found = (isTimed && days.get(text)) || partsOf(text, isExpected);
    if (isTimed && found) days.set(text, found);
    const parts = areCodes && found?.year!.length === 2 ? undefined : found;
    if (parts?.words) wordings.add(parts.words);
    if (parts) dated++;
    values.push(value);
    all.push(parts);
  }

  function read(): DateReading {
    if (isHopeless() || 2 * dated < all.length - 10) return { dates: [] };
    const found = wordings.size > 0 ? findMonths([...wordings].map((words) => words.split(' '))) : [];
    if (!found)
      return { doubt: `Its months have names that mean different ones in different languages. ${REMEDY}` };
    const months = new Map([...wordings].map((words, i) => [words, found[i]]));
    const isSeason = ({ year, month, day }: Parts = {}) =>
      !day && month?.length === 2 && Number(month) === (Number(year) + 1) % 100;
    if (all.length > 0 && all.every((parts) => isSeason(parts)))
      return { doubt: `Values such as 2010-11 may be months or pairs of years. ${REMEDY}` };

    const distinct = [...new Set(all)].filter((parts) => parts !== undefined);
    function inOrder(order: Order): Dates {
      const yearOf = (parts?: Parts) => (order === 'year' && parts?.first) || parts?.year;
      const fullYear = centuriesFor(distinct.map(yearOf));
      function dateOf(parts: Parts): CalendarDate | undefined {
        const { year, month, day, first, second, words } = parts;
        const full = fullYear(yearOf(parts)!);
        if (words)
          return toDate(
            full > 2400 && /\p{sc=Thai}/u.test(words) ? full - BUDDHIST_ERA : full,
            months.get(words),
            day,
          );
        if (!first) return toDate(full, month, day);
        return order === 'month'
          ? toDate(full, first, second)
          : toDate(full, second, order === 'day' ? first : year);
      }
      const dates = new Map(distinct.map((parts) => [parts, dateOf(parts)]));
      return all.map((parts) => parts && dates.get(parts));
    }
    const reading = chooseOrder(values, all, inOrder);
    if ('doubt' in reading) return reading;
    const years = yearsOf(reading.dates.filter((_, v) => all[v]?.year!.length === 2));
    if (years.length === 0) return reading;
    return {
      ...reading,
      note: `Two-digit years are read as ${[...new Set([years[0], years.at(-1)])].join(' to ')}.`,
    };
  }

  return { add, read };
}
