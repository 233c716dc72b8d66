// Lets conditions compare dates in any form that the charts read. Only a whole column tells how its dates are written.
import type { CalendarDate } from '../../analysis/dates.ts';
import { findClock } from '../../analysis/numeric-dates.ts';
import { createDateReader, withoutTime } from '../../analysis/written-dates.ts';
import { isEmpty, sampleOf, type Table } from './table.ts';
import { detached } from './text.ts';

/** A column with more different days than this holds something else. */
const MOST_DAYS = 200_000;

/** Gives a value as YYYY-MM-DD, as far as it is written; or as it is, if it is no date. */
type DateWriter = (value: string) => string;

const unchanged: DateWriter = (value) => value;

function writerOf(dateOf: (value: string) => CalendarDate | undefined): DateWriter {
  return (value) => {
    const date = dateOf(value);
    return date ? [date.year, date.month, date.day].filter(Boolean).join('-') : value;
  };
}

/** This takes a pass over the table, unless `isPlain` says that the column's first values compare as they are. */
export async function dateWriterFor(
  table: Table,
  column: number,
  isPlain: (value: string) => boolean,
): Promise<DateWriter> {
  const name = table.columns[column];
  const sample = (await sampleOf(table.rows(), (cells) => cells))
    .filter((cells) => !isEmpty(cells[column]))
    .map((cells) => String(cells[column]).trim());
  const clock = findClock(name, sample.map(Number));
  if (clock) return writerOf((value) => clock.dateOf(Number(value)));
  if (sample.length > 0 && sample.every(isPlain)) return unchanged;
  const days = new Set<string>();
  for await (const batch of table.rows()) {
    for (const cells of batch) days.add(detached(withoutTime(String(cells[column] ?? '').trim())));
    if (days.size > MOST_DAYS) return unchanged;
  }
  const reader = createDateReader(name);
  for (const day of days) reader.add(day);
  const reading = reader.read();
  if ('doubt' in reading) return unchanged;
  const dates = new Map([...days].map((day, d) => [day, reading.dates[d]]));
  return writerOf((value) => dates.get(withoutTime(value)));
}
