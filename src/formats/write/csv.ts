import { counted } from '../../core/units.ts';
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

/** Counts the cells that were changed for the sake of spreadsheets. */
export class CellChanges {
  guarded = 0;
  cut = 0;
  readonly columns = new Set<number>();

  describe(names: readonly string[]): string {
    const changes = [
      this.guarded > 0 &&
        `${counted(this.guarded, 'cell')} got an apostrophe in front, so as not to be taken for a formula`,
      this.cut > 0 &&
        `${counted(this.cut, 'cell was', 'cells were')} cut to the ${MAX_CELL.toLocaleString('en')} characters that Excel holds`,
    ];
    const columns = [...this.columns].toSorted((a, b) => a - b).map((c) => JSON.stringify(names[c]));
    const more = columns.length > 4 ? ' and others' : '';
    return `In ${columns.slice(0, 4).join(', ')}${more}, ${changes.filter(Boolean).join(', and ')}.`;
  }
}

function csvCell(value: OwnCell, column: number, changes?: CellChanges): string {
  if (Array.isArray(value)) return csvCell(JSON.stringify(value), column, changes);
  if (typeof value !== 'string') return String(value ?? '');
  const isFormula = FORMULA.test(value) && !(value.length < 40 && NEGATIVE_NUMBER.test(value));
  let text = isFormula ? `'${value}` : value;
  const isLong = text.length > MAX_CELL;
  if (isLong) text = text.slice(0, MAX_CELL - CUT.length).replace(/[\uD800-\uDBFF]$/, '') + CUT;
  if (changes && (isFormula || isLong)) {
    changes.guarded += Number(isFormula);
    changes.cut += Number(isLong);
    changes.columns.add(column);
  }
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row of RFC 4180 CSV: the cells, then each run of shares. */
export function csvLine(
  cells: readonly OwnCell[],
  shares: readonly ArrayLike<number>[],
  changes?: CellChanges,
): string {
  let row = cells.map((cell, c) => csvCell(cell, c, changes)).join(',');
  for (const run of shares) row += listRounded(run);
  return `${row}\r\n`;
}

export const csvRow = (cells: readonly OwnCell[]): string => csvLine(cells, []);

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
