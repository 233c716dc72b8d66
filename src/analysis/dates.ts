/** A calendar date as it was written. A part that was not written is absent. */
export interface CalendarDate {
  readonly year: number;
  /** From 1. */
  readonly month?: number;
  readonly day?: number;
}

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const WEEKDAY = String.raw`(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?`;
const NAME = String.raw`(?<month>[a-z]{3,9})\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
/** Databases write 0001 and 9999 for no date. */
const YEAR = String.raw`(?<year>[12]\d{3})`;
/** A time of day and its zone are passed over: the date counts as its writer saw it. */
const TIME = String.raw`(?:(?:t|,? +)\d\d?:\d\d.*)?`;

/** In `first` and `second` the day and month stand in an order that only the whole column can tell. */
const PATTERNS = [
  String.raw`${YEAR}([-/.])(?<month>\d\d?)\2(?<day>\d\d?)`,
  String.raw`(?<year>1\d{3}|20\d\d)(?:\.0|年)?`,
  String.raw`${YEAR}(?:[-/]|年)(?<month>\d\d?)(?:月(?:(?<day>\d\d?)日)?)?`,
  String.raw`(?<year>1[89]\d\d|20\d\d)(?<month>\d\d)(?<day>\d\d)`,
  String.raw`(?<first>\d\d?)([-/.])(?<second>\d\d?)\2${YEAR}`,
  String.raw`(?<month>\d\d?)/${YEAR}`,
  String.raw`${WEEKDAY}(?:${DAY}[ -])?${NAME},?[ -]${YEAR}`,
  String.raw`${WEEKDAY}${NAME} ${DAY},? (?:\d\d:\d\d:\d\d \S+ )?${YEAR}`,
];
const SHORT_YEAR = /^\d\d?([-/])(?:\d\d?|[a-z]{3})\1\d\d(?: |$)/i;

export function toTime({ year, month = 1, day = 1 }: CalendarDate): number {
  return Date.UTC(year, month - 1, day);
}

function toDate(year: string, monthText?: string, dayText?: string): CalendarDate | undefined {
  const named = () => MONTHS.findIndex((name) => name.startsWith(monthText!.toLowerCase())) + 1;
  const month = monthText === undefined ? undefined : Number(monthText) || named();
  const date = { year: Number(year), month, day: dayText === undefined ? undefined : Number(dayText) };
  if (month === undefined) return date;
  const exists = month >= 1 && month <= 12 && date.day !== 0 && toTime(date) < Date.UTC(date.year, month, 1);
  return exists ? date : undefined;
}

export type DateReading =
  /** One for each value; undefined where it is no date. */
  | { readonly dates: (CalendarDate | undefined)[] }
  /** Why values that look like dates cannot be read as such. */
  | { readonly doubt: string };

/** Returns a function that takes a column's distinct values one by one, and one that then reads them together. */
export function createDateReader(): { add(this: void, value: string): void; read(this: void): DateReading } {
  const patterns = PATTERNS.map((pattern) => new RegExp(`^${pattern}${TIME}$`, 'i'));
  const [dayFirst, monthFirst]: (CalendarDate | undefined)[][] = [[], []];
  const examples: { dayFirst?: string; monthFirst?: string; either?: string; shortYear?: string } = {};
  let [seasons, shortYears] = [0, 0];

  function add(value: string): void {
    let parts: Record<string, string | undefined> | undefined;
    if (value.length < 64) for (const pattern of patterns) if ((parts = pattern.exec(value)?.groups)) break;
    const { year, month, day, first, second } = parts ?? {};
    const one = year === undefined ? undefined : toDate(year, month ?? second, day ?? first);
    const other = year !== undefined && first ? toDate(year, first, second) : one;
    dayFirst.push(one);
    monthFirst.push(other);
    if (one?.month !== other?.month)
      examples[one && other ? 'either' : one ? 'dayFirst' : 'monthFirst'] ??= value;
    if (!day && month?.length === 2 && Number(month) === (Number(year) + 1) % 100) seasons++;
    if (!parts && SHORT_YEAR.test(value)) [examples.shortYear, shortYears] = [value, shortYears + 1];
  }

  function read(): DateReading {
    const remedy = 'Write dates as YYYY-MM-DD.';
    if (examples.dayFirst && examples.monthFirst) {
      return {
        doubt: `"${examples.dayFirst}" has the day first but "${examples.monthFirst}" the month. ${remedy}`,
      };
    }
    if (examples.either && !examples.dayFirst && !examples.monthFirst) {
      return { doubt: `In "${examples.either}" either the day or the month may come first. ${remedy}` };
    }
    if (2 * shortYears > dayFirst.length)
      return { doubt: `"${examples.shortYear}" has a two-digit year. ${remedy}` };
    if (seasons > 0 && seasons === dayFirst.length) {
      return { doubt: `Values such as 2010-11 may be months or pairs of years. ${remedy}` };
    }
    return { dates: examples.monthFirst ? monthFirst : dayFirst };
  }

  return { add, read };
}
