// Ours, since no library tried gives merged ranges and number formats in bounded memory: read-excel-file gives neither,
// ExcelTS's streaming reader passes over merged ranges, and SheetJS and ExcelJS unpack every sheet at once, with no way
// to abort or to limit that, and took 60 to 70% more memory on a workbook of one sheet.
import type { Source } from './bytes.ts';
import { badInput, type Context } from './context.ts';
import { parseXml, TextGatherer } from './markup.ts';
import { baseName } from './names.ts';
import { builtInFormat, meaningOf } from './number-formats.ts';
import type { Cell } from './types.ts';
import { openZip } from './zip.ts';

export interface Sheet {
  readonly name: string;
  readonly isHidden: boolean;
  readonly part: Source;
}

/** What the worksheets of an xlsx file share. */
export interface Workbook {
  readonly sheets: Sheet[];
  readonly strings: string[];
  readonly styles: { readonly meaning: (value: number) => Cell; readonly isBold: boolean }[];
}

/** Japanese cells carry their reading in `rPh`. */
export const gathererOf = (part: Source): TextGatherer =>
  new TextGatherer(part.name, { hidden: new Set(['rPh']), holder: 't', separator: () => '' });

/** XML cannot hold control characters, so Excel writes them as _x000D_. */
export function unescaped(text: string): string {
  if (!text.includes('_x')) return text;
  return text
    .replace(/_x([\dA-F]{4})_/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replaceAll('\r\n', '\n');
}

export async function openWorkbook(source: Source, context: Context): Promise<Workbook> {
  const parts = await openZip(source, context);
  // Excel keeps the parts under xl/, but other programs put them elsewhere.
  const find = (path: string) =>
    parts.find((part) => part.name.toLowerCase().endsWith(`/${path.toLowerCase().replace(/^[./]+/, '')}`));
  const visit = async (path: string, open: (tag: string, attributes: Record<string, string>) => void) => {
    const part = find(path);
    if (part) await parseXml(part, context, { open });
  };
  const book: Workbook = { sheets: [], strings: [], styles: [] };
  const worksheets = new Map<string, string>();
  const paths = new Map<string, string>();
  await visit('workbook.xml.rels', (_, { Id, Type = 'worksheet', Target = '' }) => {
    if (baseName(Type) === 'worksheet') worksheets.set(Id, Target);
    else paths.set(baseName(Type), Target);
  });
  let isFrom1904 = false;
  await visit('workbook.xml', (tag, attributes) => {
    isFrom1904 ||= /^(1|true)$/.test(attributes.date1904);
    if (tag !== 'sheet') return;
    const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1] ?? '';
    const { name = '', state = 'visible' } = attributes;
    const part = find(worksheets.get(id) ?? '');
    if (part) book.sheets.push({ name, isHidden: state !== 'visible', part });
  });
  if (book.sheets.length === 0)
    throw badInput(source.name, 'it is not an Excel workbook with a worksheet. Save it as .xlsx or CSV.');

  const formats = new Map<string, string>();
  const boldFonts: boolean[] = [];
  let section = '';
  await visit(paths.get('styles') ?? 'styles.xml', (tag, { numFmtId, formatCode = '', fontId, val }) => {
    if (/^(numFmts|fonts|cellStyleXfs|cellXfs|dxfs)$/.test(tag)) section = tag;
    else if (section === 'numFmts' && tag === 'numFmt') formats.set(numFmtId, formatCode);
    else if (section === 'fonts' && tag === 'font') boldFonts.push(false);
    else if (section === 'fonts' && tag === 'b') boldFonts[boldFonts.length - 1] = !/^(0|false)$/.test(val);
    else if (section === 'cellXfs' && tag === 'xf') {
      const meaning = meaningOf(formats.get(numFmtId) ?? builtInFormat(Number(numFmtId)), isFrom1904);
      book.styles.push({ meaning, isBold: boldFonts[Number(fontId)] ?? false });
    }
  });
  const shared = find(paths.get('sharedStrings') ?? 'sharedStrings.xml');
  if (shared) {
    const gatherer = gathererOf(shared);
    await parseXml(shared, context, {
      open: (tag) => gatherer.open(tag),
      text: (text) => gatherer.text(text),
      close: (tag) => (tag === 'si' ? book.strings.push(unescaped(gatherer.take())) : gatherer.close(tag)),
    });
  }
  return book;
}
