// Finds the rows that name a table's columns, below any title.
import { indices, sum } from '../../core/arrays.ts';
import { fold } from './names.ts';
import type { ReadOptions } from './options.ts';
import {
  type ColumnProfile,
  extent,
  filled,
  isCode,
  isTyped,
  profileOf,
  typedCells,
  withoutLoneEnd,
} from './profile.ts';
import { countWords, type GridRow, isColumnName, isEmpty, isTextName } from './table.ts';
import type { Cell } from './types.ts';

const TITLE_ROWS = 20;
const MOST_HEADER_ROWS = 12;

const textOf = (cell: Cell | undefined) => String(cell ?? '').trim();
const recurs = (cell: Cell, c: number, rows: readonly GridRow[]) => rows.some((row) => row.cells[c] === cell);
/** Model-written: how forms ask without a question mark. */
const PROMPT =
  /^(?:please )?(?:tell us|describe|explain (?:why|how|your))\b|^please (?:share|specify|provide|leave) (?:any|your)\b|^bitte (?:beschreiben|teilen|nennen) sie|^(?:veuillez (?:décrire|préciser)|décrivez|cuéntanos|describa) |^请您?(?:填写|描述|留下|写下)|(?:お聞かせ|ご記入|お書き)(?:ください|下さい)/i;
const isQuestion = (cell: Cell | undefined) =>
  /[?？؟:：]\s*(\(.*\)|\[.*\])?\s*\*?$/.test(textOf(cell).slice(-200)) ||
  PROMPT.test(textOf(cell).slice(0, 200));
const followsGap = (rows: readonly GridRow[], r: number) => r > 0 && rows[r].line > rows[r - 1].line + 1;

/** A question above a column of what are not questions. */
function asks(cell: Cell, c: number, below: readonly GridRow[]): boolean {
  return isQuestion(cell) && below.filter(({ cells }) => isQuestion(cells[c])).length <= below.length / 20;
}

/** Whether values repeat so often that a new one would be a surprise. */
function areLabels(values: readonly Cell[]): boolean {
  const seen = new Set<Cell>();
  const repeated = new Set<Cell>();
  for (const value of values) (seen.has(value) ? repeated : seen).add(value);
  return seen.size < values.length / 5 || (values.length >= 8 && repeated.size === seen.size);
}

/** Evidence that a row names the columns below it, less evidence that it is one more row of them. */
function headerVotes(cells: readonly Cell[], below: readonly GridRow[], options: ReadOptions): number {
  const vote = (cell: Cell, c: number) => {
    const values = below.map((row) => row.cells[c]).filter((value) => !isEmpty(value));
    if (isEmpty(cell) || values.length === 0) return 0;
    if (values.filter(isTyped).length > 0.9 * values.length)
      return isTyped(cell) && (!isCode(cell) || values.some(isCode)) ? -1 : 1;
    if (recurs(cell, c, below)) return -1;
    return isColumnName(cell, options) ? 2 : Number(areLabels(values));
  };
  return sum(cells.map(vote));
}

/** In doubt a row with a sentence is data, so that no text is lost. */
export function isHeader(cells: readonly Cell[], below: readonly GridRow[], options: ReadOptions): boolean {
  if (options.header !== undefined) return options.header;
  // A name that recurs often in its column, such as "comment", is a label.
  const isName = (cell: Cell, c: number) =>
    isTextName(cell, options) && below.filter((row) => row.cells[c] === cell).length <= below.length / 20;
  if (cells.some(isName)) return true;
  if (below.length === 0 && cells.every(isTyped)) return false;
  const votes = headerVotes(cells, below, options);
  if (votes !== 0) return votes > 0;
  return cells.every((cell, c) => countWords(cell) < 4 || (below.length > 4 && asks(cell, c, below)));
}

/** Qualtrics ends its header with the fields' ids. */
const isImportRow = ({ cells }: GridRow) => /^\{["']ImportId["']/.test(textOf(cells[0]));
const ANSWER_KIND = /^(Open-Ended )?Response$/;

/** SurveyMonkey's second row has each question's choices, or its kind of answer. */
function isChoicesRow(header: GridRow, row: GridRow, rows: readonly GridRow[]): boolean {
  const { cells } = row;
  const isLabel = (cell: Cell, c: number) => rows.some((other) => other !== row && other.cells[c] === cell);
  const kinds = cells.filter((cell, c) => ANSWER_KIND.test(textOf(cell)) && !isLabel(cell, c)).map(textOf);
  if (kinds.length > 1 || kinds.includes('Open-Ended Response'))
    return extent(header) >= Math.min(2, cells.length);
  return isEmpty(cells[0]) && /^respondent.?id$/i.test(textOf(header.cells[0]));
}

/** The first row of a survey tool's header, or -1. */
function findSurveyHeader(top: readonly GridRow[]): number {
  const ids = top.findIndex(isImportRow);
  if (ids > 0) return Math.max(0, ids - 2);
  if (top[0].cells[0] === 'StartDate') return 0;
  // Its older exports have the names under a row of numbers.
  if (top[0].cells[0] === 'V1' && top[1]?.cells[0] === 'ResponseID') return 1;
  return top.findIndex((row, r) => top[r + 1] && isChoicesRow(row, top[r + 1], top));
}

/** In a single column, only the words, a gap or bold type tell a title and a name from the first answers. */
function findLoneName(rows: readonly GridRow[], options: ReadOptions): number {
  const isTitle = ({ cells }: GridRow) =>
    cells.every((cell) => countWords(cell) <= 15 && !/[.!。?？]$/.test(textOf(cell)));
  // One word, or one in lower case, is a column's name or a short answer.
  const [first] = rows[0].cells;
  const hasTitle = /^\P{Ll}.*[\s\d]/u.test(textOf(first)) || countWords(first) > 3;
  const hasGaps = rows.filter((_, r) => followsGap(rows, r)).length > Math.max(2, rows.length / 5);
  const lengths = rows.map(({ cells }) => countWords(cells[0])).toSorted((a, b) => a - b);
  for (let r = 1; r < Math.min(5, rows.length - 2) && isTitle(rows[r - 1]); r++) {
    const [cell] = rows[r].cells;
    const below = rows.slice(r + 1);
    if (recurs(cell, 0, below)) continue;
    const isSetApart = followsGap(rows, r) && !hasGaps;
    if (isTextName(cell, options) && (isSetApart || hasTitle)) return r;
    if (asks(cell, 0, below) && (isSetApart || (r === 1 && hasTitle && !isTextName(first, options))))
      return r;
    // People also put an answer in bold, to stress it.
    const isTop = isSetApart || hasTitle || rows.slice(0, r).every((row) => row.isBold);
    if (isTop && rows[r].isBold && !below[0].isBold) return r;
    const isShort = isTitle(rows[r]) && 2 * countWords(cell) < lengths[rows.length >> 1];
    if (isSetApart && isShort && (r > 1 || !isTextName(first, options))) return r;
    if (isTextName(cell, options)) break;
  }
  return 0;
}

/** Of the rows with words above the numbers and dates, the fullest; -1 if there is none. */
function findAboveValues(top: readonly GridRow[], from: number, profile: readonly ColumnProfile[]): number {
  const counts = top.map((row) => typedCells(row, profile));
  const isData = (r: number) => counts[r]?.values > counts[r]?.words;
  const end = top.findIndex((_, r) => r >= from && isData(r) && (isData(r + 1) || r + 1 === top.length));
  const rank = (r: number) =>
    filled(top[r]) +
    (top[r].cells.some((cell) => isColumnName(cell, {})) ? 1.5 : 0) +
    (top[r].isBold ? 0.4 : 0) +
    (followsGap(top, r) ? 0.2 : 0);
  const wordy = indices(Math.max(0, end)).filter((r) => r >= from && counts[r].words > counts[r].values);
  const [best = -1] = wordy.toSorted((a, b) => rank(b) - rank(a));
  // A header may be a row of years.
  return best >= 0 && rank(best) >= filled(top[from]) ? best : -1;
}

/** A title such as "Comments" has a usual name too. This finds the whole row of names below such a one, or gives -1. */
function findBelowTitle(rows: readonly GridRow[], title: number, options: ReadOptions): number {
  const isWider = (row: GridRow) => filled(row) > extent(rows[title]);
  const found = rows
    .slice(0, title + 6)
    .findIndex((row, r) => r > title && (isWider(row) || followsGap(rows, r)));
  const [row, ...below] = found < 0 ? [] : rows.slice(found);
  if (below.length < 3 || filled(row) < extent(below[0]) || row.cells.some(isTyped)) return -1;
  return headerVotes(row.cells, below, options) > (isWider(row) ? 0 : 1) ? found : -1;
}

/** The position of the table's first row, below any title. */
function findStart(
  rows: readonly GridRow[],
  profile: readonly ColumnProfile[],
  options: ReadOptions,
): number {
  if (profile.length === 1) return findLoneName(rows, options);
  const top = rows.slice(0, TITLE_ROWS);
  const widths = withoutLoneEnd(rows).map(filled);
  const usual = widths.toSorted((a, b) => a - b)[(widths.length - 1) >> 1];
  const names = (row: GridRow) => row.cells.filter((cell) => isColumnName(cell, options)).length;
  const wide = top.findIndex((row) => filled(row) >= Math.min(usual, Math.max(2, usual / 2)));
  // pandas leaves its index column unnamed, so a header may fill one cell of two.
  const named = top.findIndex(
    (row, r) =>
      extent(row) >= Math.min(usual, 2) &&
      row.cells.some(
        (cell, c) => isTextName(cell, options) && (r === 0 || !recurs(cell, c, rows.slice(r + 1))),
      ),
  );
  if (named >= 0) {
    if (named <= wide || wide < 0) return Math.max(named, findBelowTitle(rows, named, options));
    const row = top[named];
    const isSetApart =
      followsGap(top, named) ||
      filled(row) > filled(top[wide]) ||
      /^[#`]/.test(textOf(top[named - 1].cells[0]));
    if (names(row) > names(top[wide]) && (isSetApart || names(row) > 1)) return named;
  }
  const first = Math.max(0, wide);
  const aboveValues = findAboveValues(top, first, profile);
  if (aboveValues >= 0) return aboveValues;
  if (usual === 1) {
    // Most rows lack all but their text, but a header does not.
    const fuller = top.findIndex((row) => filled(row) > 1);
    if (fuller > 0 && fuller < 5 && top[fuller].cells.some((cell) => isColumnName(cell, options)))
      return fuller;
  }
  // A row with gaps above a header groups its columns.
  const [upper, lower, ...below] = rows.slice(first);
  const isGrouping =
    below.length > 0 && filled(lower) > filled(upper) && headerVotes(lower.cells, below, options) > 1;
  return first + Number(isGrouping);
}

/** Whether the row under a header goes on describing the columns, with their questions, choices or units. */
function continuesHeader(
  header: GridRow,
  row: GridRow,
  below: readonly GridRow[],
  profile: readonly ColumnProfile[],
): boolean {
  if (isImportRow(row) || isImportRow(below[0] ?? row) || isChoicesRow(header, row, below)) return true;
  const { values, words } = typedCells(row, profile);
  if (values > 0 || below.length === 0) return false;
  const count = (test: (cell: Cell, c: number) => boolean) =>
    row.cells.filter((cell, c) => !isEmpty(cell) && test(cell, c)).length;
  const squeezed = (cell: Cell | undefined) => fold(textOf(cell)).replace(/[\s_]/g, '');
  const echoes = count((cell, c) => squeezed(cell) === squeezed(header.cells[c]) && !recurs(cell, c, below));
  const questions = count((cell, c) => /^Q\d/.test(textOf(header.cells[c])) && asks(cell, c, below));
  const inGaps = count((_, c) => c > 0 && isEmpty(header.cells[c]));
  if (echoes >= 2 || questions >= filled(row) / 2) return true;
  if (inGaps > 0 && (words > 1 || (isEmpty(row.cells[0]) && profile[0].isFull))) return true;
  const hasOnlyUnits = words === filled(row) && profile.some((column) => column.isFull && !column.isTyped);
  if (hasOnlyUnits && count((cell, c) => recurs(cell, c, below) || countWords(cell) > 3) === 0) return true;
  const repeatsOneWord = new Set(row.cells.filter((_, c) => profile[c]?.isTyped)).size === 1;
  const isLikeData =
    repeatsOneWord || count((cell, c) => recurs(cell, c, below) || countWords(cell) >= 8) > 0;
  const newWords = count((cell, c) => profile[c].isTyped && !recurs(cell, c, below));
  // Two words where numbers belong may be "open" and "pending", beside a short answer.
  const hasAnswer = count((cell, c) => !profile[c]?.isTyped && countWords(cell) > 1) > 0;
  if (words === 2 && hasAnswer && count((cell, c) => asks(cell, c, below)) === 0) return false;
  return words >= 2 && (!isLikeData || Math.min(words, newWords) > 3);
}

/** Whether a header has gaps or repeats that the row above it makes up for. */
function needsRowAbove(upper: GridRow, header: GridRow): boolean {
  if (upper.line + 1 < header.line || filled(upper) < 2 || upper.cells.some(isTyped)) return false;
  const names = header.cells.map(textOf).filter(Boolean);
  const fillsGap = upper.cells.some((cell, c) => c > 0 && !isEmpty(cell) && isEmpty(header.cells[c]));
  return fillsGap || new Set(names).size < names.length;
}

/** Where the header starts among a table's first rows, and how many rows it has: 0 if the table starts with data. */
export function findHeader(
  rows: readonly GridRow[],
  options: ReadOptions,
): { start: number; height: number } {
  if (options.header === false) return { start: 0, height: 0 };
  const body = rows.slice(Math.min(TITLE_ROWS, Math.ceil(rows.length / 2))).slice(0, 50);
  const profile = profileOf(body, Math.max(...rows.map(extent)));
  const isGiven = options.range !== undefined;
  const survey = findSurveyHeader(rows.slice(0, isGiven ? 3 : TITLE_ROWS));
  const found = isGiven ? 0 : survey >= 0 ? survey : findStart(rows, profile, options);
  const [header, ...below] = rows.slice(found);
  const { values, words } = typedCells(header, profile);
  const isMarked =
    options.headerRows !== undefined ||
    survey === found ||
    (values === 0 && words >= 2) ||
    (found > 0 && profile.length === 1) ||
    (header.isBold === true && below.length > 0 && !below.at(-1)!.isBold && !below[0].isBold);
  if (!isMarked && !isHeader(header.cells, below, options)) return { start: found, height: 0 };
  const start = found > 0 && survey < 0 && needsRowAbove(rows[found - 1], header) ? found - 1 : found;
  if (options.headerRows !== undefined) return { start, height: options.headerRows };
  let end = found + 1;
  while (
    end < Math.min(rows.length, start + MOST_HEADER_ROWS) &&
    continuesHeader(header, rows[end], rows.slice(end + 1), profile)
  )
    end++;
  return { start, height: end - start };
}

/**
 * The columns' names ('' for none), and what a second row of the header says of each. Where a name stands over several
 * columns, each adds its own word from the row below.
 */
export function namesIn(header: readonly GridRow[], width: number): { names: string[]; labels: string[] } {
  const [upper, ...lower] = header.filter((row) => !isImportRow(row));
  if (!upper) return { names: indices(width).map(() => ''), labels: [] };
  const labels = indices(width).map((c) => {
    const label = textOf(lower[0]?.cells[c]);
    return ANSWER_KIND.test(label) || label === textOf(upper.cells[c]) ? '' : label;
  });
  const isUnder = (c: number) => isEmpty(upper.cells[c]) && Boolean(labels[c]);
  let above = '';
  const names = indices(width).map((c) => {
    const own = textOf((upper.spread ?? upper.cells)[c]);
    above = own || (isUnder(c) ? above : '');
    return isUnder(c) || isUnder(c + 1) ? [above, labels[c]].filter(Boolean).join(' - ') : own;
  });
  return { names, labels: labels.map((label, c) => (names[c].endsWith(label) ? '' : label)) };
}
