// Numbers that are dates, and numbers that only look like years. The values alone seldom tell, so the column's name helps.
import type { CalendarDate } from './dates.ts';

const DAY_MS = 86_400_000;
const DATE_NAME =
  /date|datum|fecha|\bdata\b|дата|日期|日付|날짜|timestamp|\b(?:created|updated|modified|published|posted|submitted|received|sent|born|dob|dt|day|at|on|utc|unix|epoch|excel)\b|^serial$/;
const TIME_NAME = /time|\bts\b|zeit|时间|時間/;
const YEAR_NAME = /year|\b(?:yr|py|fy)\b|jahr|année|año|anno|\bano\b|год|年|년/;
/** Counts, amounts and codes. */
const QUANTITY_NAME =
  /\b(?:\w*count|n|num|number|no|nr|total|sum|per|len|length|size|words?|tokens?|chars?|characters|bytes|pages?|views|likes|votes|followers|citations|score|points|rating|elo|price|cost|amount|salary|income|revenue|budget|population|weight|height|area|duration|u?u?id|pmid|code|zip|postcode|phone)\b|anzahl|[数數]$/;
const NOT_DATE_NAME = /(?:candi|man)date/;

/** In lower case, with spaces between its words. */
const spaced = (name: string) =>
  name
    .replaceAll(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .replaceAll(/[_.-]+/g, ' ')
    .toLowerCase();

/** The ways of counting time, with a unit's milliseconds and the moment of zero. */
const CLOCKS = [
  { name: 'Unix seconds', unit: 1000, start: 0 },
  { name: 'Unix milliseconds', unit: 1, start: 0 },
  { name: 'Unix microseconds', unit: 1e-3, start: 0 },
  { name: 'Unix nanoseconds', unit: 1e-6, start: 0 },
  { name: "a spreadsheet's days", unit: DAY_MS, start: Date.UTC(1899, 11, 30) },
];

/** Whether whole numbers that have the form of years, or of YYYYMMDD, are some other number. */
export function areQuantities(name: string, dates: readonly CalendarDate[]): boolean {
  const words = spaced(name);
  const isYears = YEAR_NAME.test(words) || DATE_NAME.test(words);
  if (QUANTITY_NAME.test(words)) return !isYears || /count\b|\bper\b/.test(words);
  return !isYears && dates.some(({ year }) => year < 1450 || year > 2050);
}

/** The dates, in UTC, of a column of Unix times or spreadsheet serials; undefined if it is neither. */
export function readClock(name: string, numbers: readonly number[]) {
  const words = spaced(name);
  if (QUANTITY_NAME.test(words) && !/\bdate\b/.test(words)) return undefined;
  // 0 and -1 stand for no date.
  const given = numbers.filter((number) => number > 0);
  if (given.length < 2) return undefined;
  const [least, most] = [Math.min, Math.max].map((pick) => given.reduce((a, b) => pick(a, b)));
  const isNamed = DATE_NAME.test(words) && !NOT_DATE_NAME.test(words);
  const clock = CLOCKS.find(({ unit, start }) => {
    const [first, last] = [least, most].map((number) => start + number * unit);
    const within = (from: number, to: number) => first >= Date.UTC(from) && last < Date.UTC(to);
    // Days since 1900 look like any amount of five figures.
    if (unit === DAY_MS) return isNamed && within(1927, 2100);
    if (isNamed || TIME_NAME.test(words)) return within(1973, 2100);
    return within(2001, 2035) && last - first > DAY_MS;
  });
  if (!clock) return undefined;
  const dates = numbers.map((number): CalendarDate | undefined => {
    if (!(number > 0)) return undefined;
    const date = new Date(clock.start + number * clock.unit);
    return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
  });
  return { dates, note: `Its numbers are read as ${clock.name}.` };
}
