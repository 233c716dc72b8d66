import { WebtopicsError } from '../core/errors.ts';

/** A calendar date as it was written. A part that was not written is absent. */
export interface CalendarDate {
  readonly year: number;
  /** From 1. */
  readonly month?: number;
  readonly day?: number;
}

export function toTime({ year, month = 1, day = 1 }: CalendarDate): number {
  return Date.UTC(year, month - 1, day);
}

export const PERIODS = ['day', 'week', 'month', 'quarter', 'year', '5 years', 'decade', 'century'] as const;
/** The span of time that one bin of dates covers. */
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
