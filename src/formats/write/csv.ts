import type { Metadata } from '../../corpus/corpus.ts';
import { listRounded } from './chunks.ts';

/** Without this mark Excel reads a file in the system's legacy encoding. */
export const BYTE_ORDER_MARK = '\uFEFF';

/** Excel spills a longer cell into new rows. */
const MAX_CELL = 32_767;
const CUT = '… [cut]';

/** What spreadsheets take for the start of a formula, in its full-width forms too. */
const FORMULA = /^(?:[\t\r]|[\s\p{Cc}]*[=+\-@＝＋－＠])/u;
const NEGATIVE_NUMBER = /^-\d*[.,]?\d+(?:e[+-]?\d+|%)?$/i;

/** A cell of the user's, which may be a list. */
export type OwnCell = Metadata[string] | undefined;

function csvCell(value: OwnCell): string {
  if (Array.isArray(value)) return csvCell(JSON.stringify(value));
  if (typeof value !== 'string') return String(value ?? '');
  const formula = FORMULA.test(value) && !(value.length < 40 && NEGATIVE_NUMBER.test(value));
  let text = formula ? `'${value}` : value;
  if (text.length > MAX_CELL)
    text = text.slice(0, MAX_CELL - CUT.length).replace(/[\uD800-\uDBFF]$/, '') + CUT;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row of RFC 4180 CSV: the cells, then each run of shares. */
export function csvRow(cells: readonly OwnCell[], ...shares: ArrayLike<number>[]): string {
  let row = cells.map(csvCell).join(',');
  for (const run of shares) row += listRounded(run);
  return `${row}\r\n`;
}

/**
 * Our columns' names, each prefixed until it differs from all the user's, which are never renamed. A list within
 * `names`, such as the topics, is prefixed as one, so that its members stay alike.
 */
export function besideColumns(theirs: readonly string[], names: (string | string[])[]): string[] {
  const taken = new Set(theirs.map((name) => name.trim().toLowerCase()));
  return names.flatMap((entry) => {
    let family = [entry].flat();
    while (family.some((name) => taken.has(name))) family = family.map((name) => `webtopics_${name}`);
    return family;
  });
}
