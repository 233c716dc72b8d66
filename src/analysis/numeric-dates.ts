// Numbers that are dates, and numbers that only look like years. The values alone seldom tell, so the column's name helps.
import type { CalendarDate } from './dates.ts';

const DAY_MS = 86_400_000;
/** Model-written lists. "Sent" names a date, but "emails sent" a count. */
const DATE_NAME =
  /date|datum|fecha|tarih|дата|日期|日付|날짜|timestamp|zeitstempel|marca temporal|タイムスタンプ|\b(?:created|updated|modified|published|posted|submitted|born|dob|dt|utc|unix|epoch|excel)\b|\b(?:start|end|completion) time\b|\w (?:at|on)$|^data(?: d[aeio]\b|$)|^(?:received|sent|day|serial)$/;
const TIME_NAME = /(?<!life|run|over|up|down|sen)time|\bts\b|zeit|时间|時間/;
const YEAR_NAME = /year(?!ly)|\b(?:yr|py|fy)\b|jahr|année|año|anno|\bano\b|год|年|년/;
const MONTH_NAME = /month|period|monat|mois|\bm[eê]s\b|mese|месяц|月/;
/** Counts, amounts and codes. */
const QUANTITY_NAME =
  /\b(?:\w*count|n|num|number|no|nr|total|sum|per|len|length|size|words?|tokens?|chars?|characters|bytes|pages?|views|likes|votes|followers|citations|score|points|rating|elo|price|cost|amount|salary|income|revenue|budget|population|weight|height|area|duration|u?u?id|pmid|code|zip|postcode|phone|sales|gross|profit|gdp|assets|volume|rent|calories|kcal|sqft|room|tel|mobile|fax|npi|isbn|plz|preis|prix|precio|betrag|montant|importe|miete|wörter|mots|palabras)\b|^(?:customer|client|order|user|ticket|invoice|kunde)$|anzahl|nummer|n[uú]mero|tel[eé]fon|цена|сумма|номер|价格|金[额額]|[数數号]$/;
const NOT_DATE_NAME = /(?:candi|man|vali)date|updates/;
const CODE_NAME = /version|\b(?:sku|build|firmware)\b/;
/** Without a name to go by, a longer span is likelier one of account numbers than of Unix times. */
const LONGEST_UNNAMED_SPAN = 20 * 365 * DAY_MS;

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
  const isYears = YEAR_NAME.test(words) || hasDateName(name);
  if (QUANTITY_NAME.test(words)) return !isYears || /count\b|\bper\b/.test(words);
  return !isYears && dates.some(({ year }) => year < 1450 || year > 2050);
}

export function hasDateName(name: string): boolean {
  return DATE_NAME.test(spaced(name)) && !NOT_DATE_NAME.test(spaced(name));
}

/** Whether values such as 14.10.11 are versions or codes here. */
export const hasCodeName = (name: string): boolean => CODE_NAME.test(spaced(name)) && !hasDateName(name);

/** Whether forms that are often something else, such as 1.2.10 and 202103, are dates here. */
export const expectsDates = (name: string): boolean =>
  hasDateName(name) || (MONTH_NAME.test(spaced(name)) && !QUANTITY_NAME.test(spaced(name)));

/** How a column of Unix times or spreadsheet serials counts, with each number's date in UTC; undefined if it is neither. */
export function findClock(name: string, numbers: readonly number[]) {
  const words = spaced(name);
  if (QUANTITY_NAME.test(words) && !/\bdate\b/.test(words)) return undefined;
  // 0 and -1 stand for no date.
  const given = numbers.filter((number) => number > 0);
  if (given.length < 2) return undefined;
  const [least, most] = [Math.min, Math.max].map((pick) => given.reduce((a, b) => pick(a, b)));
  const isNamed = hasDateName(name);
  const clock = CLOCKS.find(({ unit, start }) => {
    const [first, last] = [least, most].map((number) => start + number * unit);
    const within = (from: number, to: number) => first >= Date.UTC(from) && last < Date.UTC(to);
    // Days since 1900 look like any amount of five figures.
    if (unit === DAY_MS) return isNamed && within(1927, 2100);
    if (isNamed || TIME_NAME.test(words)) return within(1973, 2100);
    // The ids of posts are as long as nanoseconds, and amounts are often round.
    if (unit < 1 || given.every((number) => (number * unit) % 1e8 === 0)) return false;
    return within(2001, 2030) && last - first > DAY_MS && last - first < LONGEST_UNNAMED_SPAN;
  });
  if (!clock) return undefined;
  const dateOf = (number: number): CalendarDate | undefined => {
    if (!(number > 0)) return undefined;
    const date = new Date(clock.start + number * clock.unit);
    return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
  };
  return { dateOf, note: `Its numbers are read as ${clock.name}.` };
}
