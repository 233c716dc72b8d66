// What a worksheet's number means in its format: a date, a time, a code with leading zeros, or just a number.
import { dateCell } from './table.ts';
import type { Cell } from './types.ts';

const DAY_SECONDS = 86_400;
/** The days from Excel's two epochs to 1970. */
const EPOCHS = { from1900: 25_569, from1904: 24_107 };
/** Excel counts a 29 February 1900, which never was. */
const FALSE_LEAP_DAY = 60;
/** 1 January 10000, which no worksheet shows. */
const END_OF_DATES = 2_958_466;
/** Quoted and escaped text, padding such as _D_M, and colours, currencies and conditions. */
const LITERALS = /"[^"]*"|[\\_*].|\[[^\]]*\]|general|standard/gi;

/** The built-in number formats that show dates and times, East Asian and Thai ones included (ECMA-376, 18.8.30). */
export function builtInFormat(id: number): string {
  const within = (low: number, high: number) => id >= low && id <= high;
  if (within(18, 21) || within(32, 33) || within(45, 47) || within(75, 76) || within(78, 80)) return 'h:m';
  return within(14, 22) || within(27, 36) || within(50, 58) || within(71, 81) ? 'y-m-d' : '';
}

const dateOf = (days: number) => new Date(Math.round(days * DAY_SECONDS) * 1000);

const timeOf = (value: number) =>
  value >= 0 && value < 1 ? dateOf(value).toISOString().slice(11, 19) : value;

export function meaningOf(format: string, isFrom1904: boolean): (value: number) => Cell {
  if (/^00+$/.test(format)) {
    return (value) =>
      Number.isInteger(value) && value >= 0 ? String(value).padStart(format.length, '0') : value;
  }
  // The first section is that of positive numbers.
  const [symbols] = format.replace(LITERALS, '').split(';');
  // A place for a digit makes it an amount, whatever letters its unit has: 0.00 DM, #,##0 days.
  const isAmount = /[0#?]/.test(symbols.replace(/s[.,]0+/i, 's'));
  if (isAmount || !/[ymdhs]/i.test(symbols)) return (value) => value;
  if (!/[yd]|mmm/i.test(symbols)) return timeOf;
  return (value) => {
    if (value < 0 || value >= END_OF_DATES) return value;
    let days = value - EPOCHS.from1904;
    if (!isFrom1904) {
      if (value < 1 || Math.floor(value) === FALSE_LEAP_DAY) return value > 0 ? timeOf(value) : value;
      days = value - EPOCHS.from1900 + Number(value < FALSE_LEAP_DAY);
    }
    // A worksheet's times have no zone.
    return dateCell(dateOf(days))!.replace('Z', '');
  };
}
