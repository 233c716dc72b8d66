// Tells totals and footnotes from a table's rows. In doubt, a row stays.
import { largest, sum } from '../../core/arrays.ts';
import { amountOf, filled, isTyped, profileOf, typedCells, withoutLoneEnd } from './profile.ts';
import { countWords, type GridRow, isEmpty } from './table.ts';
import type { Cell } from './types.ts';

/** The rows at the end of a table that may be its footnotes. */
export const FOOTER_ROWS = 60;

const TOTAL =
  /^\s*(?:(?:grand |sub.?|overall )?total[es]?(?: général| general| geral)?|totaal|sum|summe|suma|gesamt(?:summe|ergebnis)?|insgesamt|razem|toplam|итого|всего|[合总總小][计計]|합계|총계|المجموع)(?: \p{L}+)?\s*[:：]?\s*$/iu;
const AVERAGE = /^\s*(?:average|mean|median|count|moyenne|mittelwert|promedio|平均)\s*:?\s*$/i;
const SOURCE =
  /^\s*(?:(?:(?:data )?sources?|quellen?|fuente|fonte|bron|źródło|kaynak|источник|(?:数据|资料|資料)?[来來]源|出典|資料|출처)\s*[:：]|©|```|copyright\W*(?:c\W|\d{4})|(?:exported|generated|downloaded|printed) (?:on|at|by|from)\b.*(?:\d{4}|\d\/\d\d?\/\d)|end of (?:the )?(?:table|list|report|worksheet|data)\W*$|(?:totals?\s*:|n\s*=)\s*\d|\(\d+ rows?( affected)?\))/i;
const NOTE =
  /^\s*(?:(?:(?:foot)?notes?|n\.?b\.?|notas?|anmerkung(?:en)?|hinweis|примечание|[备備]?[注註]|주)\s*\d?\s*(?:[:：]|$)|[*†‡¹²³]|[([](?:note )?\w{1,2}[)\]]\s|\d{1,2}[.)]?\s+\p{L})/iu;
/** Answers start like this too: "2 buses never came", "*sigh*". */
const WEAK_MARK = /^\s*(?:\d|\*+\w[^*]*\*)/;

const firstOf = ({ cells }: GridRow) => cells.findIndex((cell) => !isEmpty(cell));
const isLabel = (cell: Cell | undefined, pattern: RegExp) =>
  typeof cell === 'string' && cell.length < 30 && pattern.test(cell);
const hasTotalLabel = ({ cells }: GridRow) => isLabel(cells[0] || cells[1], TOTAL);

/** Judges rows by what the first rows of data are like. */
function createRowJudge(sample: readonly GridRow[], width: number) {
  const body = withoutLoneEnd(sample).filter((row) => !hasTotalLabel(row));
  // Of a short table, the sample has the footnotes too.
  const profile = profileOf(body.slice(0, Math.ceil(0.7 * body.length)), width);
  const lengths = profile.map(({ uses }) => [...uses.keys()].map(countWords));
  const [text] = largest(lengths.map(sum), 1);
  const others = [...profile.keys()].filter((c) => c !== text && profile[c].isFull);
  const usesSpreads = body.filter((row) => row.spread).length > body.length / 2;
  const usesGaps = body.filter((row, r) => r > 0 && row.line > body[r - 1].line + 1).length > body.length / 5;

  function hasOnlyFigures(row: GridRow): boolean {
    const figures = row.cells.slice(firstOf(row) + 1).filter((cell) => !isEmpty(cell));
    return figures.length > 0 && figures.every(isTyped);
  }

  /** "Total" may be an answer or a company, but those have no figures beyond all others. */
  const isTotal = (row: GridRow) =>
    hasTotalLabel(row) &&
    hasOnlyFigures(row) &&
    row.cells.some((cell, c) => amountOf(cell) > profile[c]?.largest());

  /** One cell merged across the whole table, where other rows have several. */
  const isBanner = (row: GridRow) =>
    !usesSpreads && width > 1 && filled(row) === 1 && row.spread?.every((cell) => !isEmpty(cell)) === true;

  /** 'odd' is unlike the other rows, but may be an answer that lacks its other cells. */
  function kindOf(row: GridRow, isAfterGap: boolean, last: readonly GridRow[]): 'data' | 'odd' | 'note' {
    const c = firstOf(row);
    const cell = row.cells[c];
    if (c < 0) return 'data';
    if (c >= width || isBanner(row) || isTotal(row)) return 'note';
    if (profile[c].uses.get(cell)! > 1 || last.some((other) => other !== row && other.cells[c] === cell))
      return 'data';
    const isSum = hasTotalLabel(row) || isLabel(cell, AVERAGE);
    if (isSum && hasOnlyFigures(row) && (c !== text || isAfterGap)) return 'note';
    const { values, words } = typedCells(row, profile);
    const missing = others.filter((other) => isEmpty(row.cells[other])).length;
    const isSource = SOURCE.test(String(cell));
    if (isSource && values === 0 && (missing > 0 || c !== text || width === 1)) return 'note';
    if (isSource && filled(row) <= 2 && c !== text) return 'note';
    if (values > 0) return filled(row) === 1 && isAfterGap ? 'odd' : 'data';
    const isMarked = NOTE.test(String(cell));
    if (filled(row) > 1) {
      const isSparse = missing > Number(countWords(row.cells[text]) > 2) || isEmpty(row.cells[text]);
      if (words > 1 && isSparse && row.cells.every((each) => countWords(each) < 8)) return 'note';
      if (isMarked && isSparse && c !== text) return 'note';
      return words > 0 || 2 * missing > others.length ? 'odd' : 'data';
    }
    if (c !== text) {
      const isLong = countWords(cell) > Math.max(2, Math.max(...lengths[c]) + 1);
      return words > 0 || isLong || isMarked || isAfterGap ? 'note' : 'odd';
    }
    const hasMark = (other: GridRow) =>
      other !== row && filled(other) === 1 && NOTE.test(String(other.cells[c]));
    const mayBeChance = WEAK_MARK.test(String(cell)) && !last.some(hasMark);
    if (isAfterGap ? isMarked || missing > 1 : isMarked && missing > 0 && !mayBeChance) return 'note';
    return missing > 0 || isMarked ? 'odd' : 'data';
  }

  /** How many of a table's last rows are its totals and footnotes. */
  function countFooter(last: readonly GridRow[]): number {
    if (body.length < 3) return 0;
    const isAfterGap = (r: number) => !usesGaps && r > 0 && last[r].line > last[r - 1].line + 1;
    const kinds = last.map((row, r) => kindOf(row, isAfterGap(r), last));
    // In a single column, what follows a note under a gap belongs to it.
    const lone = width === 1 ? kinds.findIndex((kind, r) => kind === 'note' && isAfterGap(r)) : -1;
    if (lone >= 3 && last.length - lone <= 3) return last.length - lone;
    const unlike = kinds.lastIndexOf('data') + 1;
    let start = kinds.indexOf('note', unlike);
    if (start < 0 || (unlike === 0 && last.length < FOOTER_ROWS)) return 0;
    // An odd row just above the notes begins them, unless a gap or a marker shows where they begin.
    const mayBeAnswer = (r: number) => countWords(last[r].cells[text]) > 3;
    const isClear = (r: number) =>
      isAfterGap(r) ||
      [SOURCE, NOTE, TOTAL].some((mark) => mark.test(String(last[r].cells[firstOf(last[r])])));
    while (start > unlike && !isClear(start) && !mayBeAnswer(start - 1)) start--;
    return last.length - start;
  }

  /** A subtotal, or a heading merged across the table. */
  const isInterruption = (row: GridRow) =>
    body.length >= 3 && (row.spread ? isBanner(row) && countWords(row.cells[0]) < 8 : isTotal(row));

  return { countFooter, isInterruption };
}

/** Finds the rows that are no data. Most tables have none that could be, and are never profiled. */
export function createRowFilter(sample: readonly GridRow[], width: number) {
  let made: ReturnType<typeof createRowJudge> | undefined;
  const judge = () => (made ??= createRowJudge(sample, width));
  const isPlainData = (row: GridRow) =>
    width > 1 &&
    filled(row) === width &&
    ![TOTAL, AVERAGE, SOURCE].some((mark) => mark.test(String(row.cells[0]).slice(0, 100)));
  return {
    isInterruption: (row: GridRow) =>
      (row.spread !== undefined || hasTotalLabel(row)) && judge().isInterruption(row),
    countFooter: (last: readonly GridRow[]) =>
      last.length === 0 || isPlainData(last.at(-1)!) ? 0 : judge().countFooter(last),
  };
}
