import { WebtopicsError } from '../core/errors.ts';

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
/** A time of day and its zone are ignored, so the date stays in its writer's time zone. */
const TIME = String.raw`(?:(?:t|,? +)\d\d?:\d\d.*)?`;

/** `first` and `second` are the day and month in either order. The column as a whole decides which. */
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
/** No pattern matches these, and a column of measurements has one for every text. */
const DECIMAL = /^-?\d+\.\d\d+$/;
const SHORT_YEAR = /^\d\d?([-/])(?:\d\d?|[a-z]{3})\1\d\d(?: |$)/i;

function toTime({ year, month = 1, day = 1 }: CalendarDate): number {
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

type DateReading =
  /** One for each value; undefined where it is no date. */
  | { readonly dates: (CalendarDate | undefined)[] }
  /** Why values that look like dates cannot be read as such. */
  | { readonly doubt: string };

/** `add` takes a column's distinct values one by one, and `read` then decides how to read them all. */
export function createDateReader() {
  const patterns = PATTERNS.map((pattern) => new RegExp(`^${pattern}${TIME}$`, 'i'));
  const [dayFirst, monthFirst]: (CalendarDate | undefined)[][] = [[], []];
  const examples: { dayFirst?: string; monthFirst?: string; either?: string; shortYear?: string } = {};
  let [seasons, shortYears] = [0, 0];

  function add(value: string): void {
    let parts: Record<string, string | undefined> | undefined;
    if (value.length < 64 && !DECIMAL.test(value))
      for (const pattern of patterns) if ((parts = pattern.exec(value)?.groups)) break;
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

export const PERIODS = ['day', 'week', 'month', 'quarter', 'year', '5 years', 'decade', 'century'] as const;
export type Period = (typeof PERIODS)[number];

const DAY_MS = 86_400_000;
const MONTHS_IN = { month: 1, quarter: 3, year: 12, '5 years': 60, decade: 120, century: 1200 };

/** When the period that holds a date starts, in milliseconds from 1970. Weeks start on Monday. */
export function periodStart(date: CalendarDate, period: Period): number {
  if (period === 'day') return toTime(date);
  if (period === 'week') return toTime(date) - ((new Date(toTime(date)).getUTCDay() + 6) % 7) * DAY_MS;
  const months = date.year * 12 + (date.month ?? 1) - 1;
  return Date.UTC(date.year, months - (months % MONTHS_IN[period]) - date.year * 12);
}

/** Counts periods, so that neighbours differ by 1. `time` is a period's start. */
export function periodNumber(time: number, period: Period): number {
  if (period === 'day' || period === 'week') return Math.floor(time / DAY_MS / (period === 'day' ? 1 : 7));
  const date = new Date(time);
  return (date.getUTCFullYear() * 12 + date.getUTCMonth()) / MONTHS_IN[period];
}

const YEAR_MS = 365.25 * DAY_MS;

/** Dates on a scale of years, for a regression; NaN for none. Bare years stay as they are. */
export function toYears(dates: readonly (CalendarDate | undefined)[]) {
  const areYears = dates.every((date) => !date?.month);
  return {
    years: dates.map((date) => (!date ? NaN : areYears ? date.year : 1970 + toTime(date) / YEAR_MS)),
    /** A point of the scale as YYYY-MM-DD; undefined for bare years. */
    describe: areYears
      ? undefined
      : (years: number) => new Date((years - 1970) * YEAR_MS + DAY_MS / 2).toISOString().slice(0, 10),
  };
}

/** A period's name, and its first day as YYYY-MM-DD. */
export function describePeriod(time: number, period: Period): { label: string; start: string } {
  const date = new Date(time);
  const [start, year] = [date.toISOString().slice(0, 10), date.getUTCFullYear()];
  if (period === 'day' || period === 'week') return { label: start, start };
  if (period === 'month') return { label: start.slice(0, 7), start };
  if (period === 'quarter') return { label: `${year} Q${date.getUTCMonth() / 3 + 1}`, start };
  return { label: period === 'year' ? `${year}` : `${year}–${year + MONTHS_IN[period] / 12 - 1}`, start };
}

/** The periods that every date can be placed in, shortest first. */
export function possiblePeriods(dates: readonly CalendarDate[]): Period[] {
  const lacks = (part: 'month' | 'day') => dates.some((date) => date[part] === undefined);
  return PERIODS.slice(PERIODS.indexOf(lacks('month') ? 'year' : lacks('day') ? 'month' : 'day'));
}

export const MAX_BINS = 60;
export const MIN_BINS = 4;
export const TEXTS_PER_BIN = 8;

/** The period asked for, or the shortest that gives a readable chart with several texts behind each point. */
export function choosePeriod(
  dates: readonly CalendarDate[],
  texts: number,
  wanted?: Period,
  most = MAX_BINS,
): Period {
  const periods = possiblePeriods(dates);
  if (wanted && !periods.includes(wanted)) {
    const message = `Some dates do not give their ${wanted}. Choose one of ${periods.join(', ')}.`;
    throw new WebtopicsError('invalid-option', message);
  }
  if (wanted) return wanted;
  const bins = periods.map((period) => new Set(dates.map((date) => periodStart(date, period))).size);
  const isEnough = (i: number) =>
    bins[i] <= most && (bins[i] * TEXTS_PER_BIN <= texts || bins[i + 1] < MIN_BINS);
  const count = bins.find((_, i) => isEnough(i)) ?? bins[bins.length - 1];
  // Of periods that give the same bins, the nearest to a year names them best: 2020-01-01 may stand for 2020.
  const alike = periods.filter((_, i) => bins[i] === count);
  return alike.findLast((period) => PERIODS.indexOf(period) <= PERIODS.indexOf('year')) ?? alike[0];
}
