import { WebtopicsError } from '../core/errors.ts';
import { type CalendarDate, toTime } from './dates.ts';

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

const MAX_BINS = 60;
const MIN_BINS = 4;
const TEXTS_PER_BIN = 8;

/** The period asked for, or the shortest that gives a readable chart with several texts behind each point. */
export function choosePeriod(dates: readonly CalendarDate[], texts: number, wanted?: Period): Period {
  const periods = possiblePeriods(dates);
  if (wanted && !periods.includes(wanted)) {
    const message = `Some dates do not tell their ${wanted}. Choose one of ${periods.join(', ')}.`;
    throw new WebtopicsError('invalid-option', message);
  }
  if (wanted) return wanted;
  const bins = periods.map((period) => new Set(dates.map((date) => periodStart(date, period))).size);
  const isEnough = (i: number) =>
    bins[i] <= MAX_BINS && (bins[i] * TEXTS_PER_BIN <= texts || bins[i + 1] < MIN_BINS);
  const count = bins.find((_, i) => isEnough(i)) ?? bins[bins.length - 1];
  // Of periods that part the dates alike, the nearest to a year names them best: 2020-01-01 may stand for 2020.
  const alike = periods.filter((_, i) => bins[i] === count);
  return alike.findLast((period) => PERIODS.indexOf(period) <= PERIODS.indexOf('year')) ?? alike[0];
}
