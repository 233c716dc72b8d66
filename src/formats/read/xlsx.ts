import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import type { Source } from './bytes.ts';
import { badInput, choices, type Context, quoted } from './context.ts';
import { tableFromGrid } from './grid.ts';
import { checkLimit } from './limits.ts';
import { parseXml, TextGatherer } from './markup.ts';
import { baseName, fold } from './names.ts';
import { dateCell, type GridRow, isEmpty, type Table } from './table.ts';
import type { Cell } from './types.ts';
import { openZip } from './zip.ts';

interface Workbook {
  readonly sheets: { name: string; hidden: boolean; part?: Source }[];
  readonly strings: string[];
  /** For each cell style, what a number in that style means. */
  readonly styles: ((value: number) => Cell)[];
}

const DAY_SECONDS = 86_400;
/** The days from Excel's two epochs to 1970. */
const EPOCHS = { from1900: 25_569, from1904: 24_107 };

/** Japanese cells carry their reading in `rPh`. */
const gathererOf = (part: Source, holder: string) =>
  new TextGatherer(part.name, { hidden: new Set(['rPh']), holder, separator: () => '' });

/** XML cannot hold control characters, so Excel writes them as _x000D_. */
function unescaped(text: string): string {
  if (!text.includes('_x')) return text;
  return text
    .replace(/_x([\dA-F]{4})_/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replaceAll('\r\n', '\n');
}

/** The built-in number formats that show dates and times, East Asian ones included (ECMA-376, 18.8.30). */
function builtInFormat(id: number): string {
  const within = (low: number, high: number) => id >= low && id <= high;
  if (within(18, 21) || within(45, 47)) return 'h:m';
  return within(14, 22) || within(27, 36) || within(50, 58) ? 'y-m-d' : '';
}

function meaningOf(format: string, epoch: number): (value: number) => Cell {
  if (/^00+$/.test(format)) {
    return (value) =>
      Number.isInteger(value) && value >= 0 ? String(value).padStart(format.length, '0') : value;
  }
  const symbols = format.replace(/"[^"]*"|\\.|\[[^\]]*\]|general/gi, '');
  if (!/[ymdhs]/i.test(symbols)) return (value) => value;
  const dateOf = (days: number) => new Date(Math.round(days * DAY_SECONDS) * 1000);
  // A worksheet's times have no zone.
  if (/[yd]|mmm/i.test(symbols)) return (value) => dateCell(dateOf(value - epoch))?.replace('Z', '') ?? value;
  return (value) => (value >= 0 && value < 1 ? dateOf(value).toISOString().slice(11, 19) : value);
}

async function openWorkbook(source: Source, context: Context): Promise<Workbook> {
  const parts = await openZip(source, context);
  const find = (path: string) =>
    parts.find((part) => part.name.toLowerCase().endsWith(`/${path.toLowerCase()}`));
  const visit = async (path: string, open: (tag: string, attributes: Record<string, string>) => void) => {
    const part = find(path);
    if (part) await parseXml(part, context, { open });
  };
  const book: Workbook = { sheets: [], strings: [], styles: [] };
  const targets = new Map<string, string>();
  await visit('workbook.xml.rels', (_, { Id, Target = '' }) => targets.set(Id, baseName(Target)));
  let epoch = EPOCHS.from1900;
  await visit('workbook.xml', (tag, attributes) => {
    if (/^(1|true)$/.test(attributes.date1904)) epoch = EPOCHS.from1904;
    if (tag !== 'sheet') return;
    const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1] ?? '';
    const { name = '', state = 'visible' } = attributes;
    book.sheets.push({
      name,
      hidden: state !== 'visible',
      part: find(`worksheets/${targets.get(id)}`) ?? find(`xl/${targets.get(id)}`),
    });
  });
  if (book.sheets.length === 0)
    throw badInput(source.name, 'it is not an Excel workbook. Save it as .xlsx or CSV.');

  const formats = new Map<string, string>();
  let inCellStyles = false;
  await visit('styles.xml', (tag, { numFmtId, formatCode }) => {
    if (tag === 'numFmt') formats.set(numFmtId, formatCode);
    else if (tag.endsWith('Xfs')) inCellStyles = tag === 'cellXfs';
    else if (tag === 'xf' && inCellStyles)
      book.styles.push(meaningOf(formats.get(numFmtId) ?? builtInFormat(Number(numFmtId)), epoch));
  });
  const shared = find('sharedStrings.xml');
  if (shared) {
    const gatherer = gathererOf(shared, 't');
    await parseXml(shared, context, {
      open: (tag) => gatherer.open(tag),
      text: (text) => gatherer.text(text),
      close: (tag) => (tag === 'si' ? book.strings.push(unescaped(gatherer.take())) : gatherer.close(tag)),
    });
  }
  return book;
}

/** The position, from 0, of the column in an address such as AB12. */
function columnOf(address: string): number {
  let column = 0;
  for (let i = 0; address[i] >= 'A'; i++) column = column * 26 + address.charCodeAt(i) - 64;
  return column - 1;
}

function valueOf(
  text: string,
  { t: type = 'n', s: style }: Record<string, string>,
  book: Workbook,
): Cell | undefined {
  if (text === '') return null;
  if (type === 's') return book.strings[Number(text)];
  if (type === 'b') return text === '1';
  const number = Number(text);
  if (type !== 'n' || !Number.isFinite(number) || /^\d{16,}$/.test(text)) return unescaped(text);
  return book.styles[Number(style ?? 0)]?.(number) ?? number;
}

/** The rows that hold anything, and the columns that they span. */
async function readSheet(name: string, part: Source, book: Workbook, context: Context) {
  const rows: GridRow[] = [];
  const gatherer = gathererOf(part, 't');
  let line = 0;
  let column = 0;
  let width = 0;
  let left = Infinity;
  let cell: Record<string, string> = {};
  await parseXml(part, context, {
    open(tag, attributes) {
      if (tag === 'row') [line, column] = [Number(attributes.r) || line + 1, -1];
      else if (tag === 'c') [cell, column] = [attributes, attributes.r ? columnOf(attributes.r) : column + 1];
      else gatherer.open(tag === 'v' ? 't' : tag);
    },
    text: (text) => gatherer.text(text),
    close(tag) {
      if (tag !== 'c') return gatherer.close(tag);
      const value = valueOf(gatherer.take(), cell, book);
      if (value === undefined || column < 0)
        throw badInput(name, `a cell in row ${line} is damaged. Save the file again.`);
      if (isEmpty(value)) return;
      if (rows.at(-1)?.line !== line) rows.push({ line, cells: [] });
      [width, left] = [Math.max(width, column + 1), Math.min(left, column)];
      checkLimit('columns', width, name);
      checkLimit('cellsInMemory', width * rows.length, name);
      rows.at(-1)!.cells[column] = value;
    },
  });
  const filled = ({ line, cells }: GridRow) => ({
    line,
    cells: Array.from(cells.slice(left), (value) => value ?? null),
  });
  return { rows: rows.map(filled), width: width - left };
}

/** Reads the named worksheet, or the visible one with the most in it. */
export async function openTable(source: Source, context: Context): Promise<Table> {
  const book = await openWorkbook(source, context);
  const { sheet: wanted } = context.options;
  const names = choices(book.sheets.map(({ name }) => name));
  const candidates = book.sheets.filter(({ name, hidden }) =>
    wanted === undefined ? !hidden : fold(name) === fold(wanted),
  );
  const [sheet] = candidates.toSorted((a, b) => (b.part?.size ?? 0) - (a.part?.size ?? 0));
  if (!sheet?.part) {
    const code = wanted === undefined ? 'invalid-input' : 'invalid-option';
    throw new WebtopicsError(
      code,
      say`${source.name}: there is no worksheet ${quoted(wanted ?? 'to read')}. Set ${option('sheet')} to one of ${names}.`,
    );
  }
  if (wanted === undefined && book.sheets.length > 1) {
    context.note(
      say`${source.name}: only the worksheet ${quoted(sheet.name)} is read. To choose, set ${option('sheet')} to one of ${names}.`,
    );
  }
  const { rows, width } = await readSheet(source.name, sheet.part, book, context);
  return tableFromGrid({ name: source.name, width, rows: () => [rows] }, context);
}
