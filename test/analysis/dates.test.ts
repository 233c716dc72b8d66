import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readColumn, textStarts } from '../../src/analysis/columns.ts';
import type { CalendarDate } from '../../src/analysis/dates.ts';
import { Pacer } from '../../src/core/pacer.ts';

/** A column's kind and note, with its dates as YYYY-MM-DD. */
async function read(values, name = 'value') {
  const corpus = { metadata: values.map((value) => ({ [name]: value })) };
  const { summary, dates, codes } = await readColumn(corpus, name, textStarts(corpus), new Pacer());
  const shown = ({ year, month, day }: Partial<CalendarDate> = {}) =>
    [year, month, day]
      .filter(Boolean)
      .map((part) => String(part).padStart(2, '0'))
      .join('-');
  return { ...summary, dates: dates && Array.from(codes, (code) => shown(dates[code])) };
}

test.each([
  ['3/4/21 15:04', '12/25/21 9:00 AM'],
  ['04/03/21', '25/12/21'],
  ['04.03.21', '25.12.21'],
  ['21-03-04', '21-12-25'],
  ['4-Mar-21', '25-Dec-21'],
  ['2021 Mar 4', '2021 Dec 25'],
  ['March 4, 2021 Thursday', 'December 25, 2021 Saturday 10:00 AM GMT'],
  ['4. März 2021', '25. Dezember 2021 um 10:00'],
  ['4. MÄRZ 2021', '25 Dez. 2021'],
  ['jeudi 4 mars 2021', '25 decembre 2021 à 10:00'],
  ['4 de marzo de 2021', 'sáb, 25 dic 2021'],
  ['4 марта 2021 г.', '25 декабря 2021'],
  ['2021년 3월 4일', '2021. 12. 25. 오후 3:04'],
  ['٤ مارس ٢٠٢١', '25 ديسمبر 2021'],
  ['4 มีนาคม 2564', '25 ธ.ค. 2564'],
  ['ngày 4 tháng 3 năm 2021', '25 thg 12, 2021'],
  ['20210304101500', '20211225T101500Z'],
])('reads %s and %s', async (...values) => {
  expect((await read(values)).dates).toEqual(['2021-03-04', '2021-12-25']);
});

test('reads whatever the runtime writes with the name of a month', () => {
  const locales = 'en-GB en-US de fr es pt it nl pl cs ro ru uk tr hu fi sv el he hi id ca'.split(' ');
  const years = fc.integer({ min: 1800, max: 2030 });
  return fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...locales),
      fc.constantFrom('long', 'full'),
      years,
      fc.nat(27),
      async (locale, dateStyle, year, day) => {
        const dates = Array.from({ length: 12 }, (_, month) => new Date(Date.UTC(year, month, day + 1)));
        const written = dates.map((date) => date.toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' }));
        expect((await read(written)).dates).toEqual(dates.map((date) => date.toISOString().slice(0, 10)));
      },
    ),
    { seed: 1, numRuns: 120 },
  );
});

test('two-digit years stay together, and the choice is told', async () => {
  expect(await read(['12/25/98', '1/20/03'])).toMatchObject({
    dates: ['1998-12-25', '2003-01-20'],
    note: 'Two-digit years are read as 1998 to 2003.',
  });
  expect((await read(['Jan-25', 'Feb-45'])).dates).toEqual(['1925-01', '1945-02']);
});

test('a span of months counts as its first', async () => {
  expect((await read(['2019 Jan-Feb', '2019 Nov 3'])).dates).toEqual(['2019-01', '2019-11-03']);
});

test('a name that is another month in another language is not guessed at', async () => {
  expect((await read(['1 listopada 2020', '2 listopada 2020'])).note).toMatch(/different languages/);
  expect((await read(['1 listopada 2020', '2 grudnia 2020'])).dates[0]).toBe('2020-11-01');
});

test.each([
  ['created_utc', [1614852000, '1640426400.0']],
  ['x', [1614852000000, 1640426400000]],
  ['ts', [1614852000000000, 1640426400000000]],
  ['Start Date', [44259.75, 44555]],
  ['serial', [44259, 44555]],
])('the numbers of %s are dates', async (name, values) => {
  expect((await read(values, name)).dates).toEqual(['2021-03-04', '2021-12-25']);
});

test.each([
  ['word_count', [1900, 1950, 2000], 'number'],
  ['wordsPerYear', [1900, 1950, 2000], 'number'],
  ['x', [1024, 1144, 1990], 'number'],
  ['Gehalt', [44259, 44555, 45000], 'number'],
  ['response_time', [44259, 44555, 45000], 'number'],
  ['revenue', [1614852000, 1640426400, 1650426400], 'number'],
  ['user_id', [1614852000, 1640426400, 1614852000], 'group'],
  ['version', ['1.2.10', '13.2.10', '1.2.10'], 'group'],
  ['wave', ['Market 2019', 'Market 2020', 'Market 2019'], 'group'],
  ['Jahr', [1024, 1144, 1990], 'date'],
  ['PY', [1999, 2000, 2001], 'date'],
])('%s with %j is a %s', async (name, values, kind) => {
  expect((await read(values, name)).kind).toBe(kind);
});

test.each([
  ['x', '4 mars 2021 à 14h05', '25 décembre 2021 à 9h30'],
  ['x', '4.3.2021 klo 14.05', '25.12.2021 klo 9.30'],
  ['x', '04.03.2021 г.', '25.12.2021 г.'],
  ['x', '2021年3月4日 14时05分', '2021年12月25日 9时30分'],
  ['x', '03 4, 2021', '12 25, 2021'],
  ['x', 'Thu Mar 04 2021 10:00:00 GMT+0100 (Central European Standard Time)', 'Sat Dec 25 2021'],
  ['Datum', '4.3.21', '25.12.21'],
  ['Start time', 44259.75, 44555.25],
])('under %s, reads %s and %s', async (name, ...values) => {
  expect((await read(values, name)).dates).toEqual(['2021-03-04', '2021-12-25']);
});

test('months are told by their name, or by their firsts', async () => {
  expect((await read(['202103', '12.2021'], 'month')).dates).toEqual(['2021-03', '2021-12']);
  const firsts = [2020, 2021].flatMap((year) => [2, 3, 4].map((month) => `${month}/1/${year}`));
  expect((await read(firsts)).dates.at(-1)).toBe('2021-04-01');
});

test.each([
  ['Telefon', [1512345678, 1523456789, 1576543210]],
  ['customer', [1512345678, 1523456789, 1576543210]],
  ['M1', [1008150341, 1523456789, 1876543210]],
  ['takings', [1100000000, 1250000000, 1300000000]],
  ['in_reply_to', ['1301000000000000123', '1402000000000000123', '1403000000000000123']],
  ['lifetime', [210000123, 310000123, 410000123]],
  ['emails_sent', [20900, 31000, 44555]],
  ['spent_on_ads', [20900, 31000, 44555]],
  ['yearly_cost', [1500, 1900, 2000]],
  ['appVersion', ['14.10.11', '15.10.12', '16.11.20']],
])('%s with %j holds no dates', async (name, values) => {
  expect((await read(values, name)).dates).toBeUndefined();
});
