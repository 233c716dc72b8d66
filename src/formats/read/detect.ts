import { signatureOf } from './bytes.ts';
import { badInput, type Context } from './context.ts';
import { findDelimiter } from './csv.ts';
import type { DocumentKind } from './documents.ts';
import { isHeader } from './grid.ts';
import type { ReadOptions } from './options.ts';
import type { Found } from './sources.ts';
import { headOf, isBlank } from './text.ts';
import type { InputFormat } from './types.ts';

/** What a file is. `unknown` has an unfamiliar extension, and `unreadable` is known not to be text. */
export type Kind = Exclude<InputFormat, 'files' | 'lines'> | DocumentKind | 'unknown' | 'unreadable';

export const MALLET_STATE = /^#doc source pos /;

const EXTENSIONS: readonly (readonly [Kind, RegExp])[] = [
  ['text', /^(txt|text|rst|)$/],
  ['markdown', /^(md|markdown|mdown)$/],
  ['html', /^(html?|xhtml|xml)$/],
  ['pdf', /^pdf$/],
  ['docx', /^doc[xm]$/],
  ['csv', /^(csv|psv)$/],
  ['tsv', /^(tsv|tab)$/],
  ['xlsx', /^xls[xm]$/],
  ['json', /^json$/],
  ['jsonl', /^(jsonl|ndjson)$/],
  ['parquet', /^(parquet|pq)$/],
  ['ldac', /^(ldac|lda-c|blei)$/],
  ['mallet', /^mallet$/],
  ['uci', /^uci$/],
  ['mm', /^(mm|mtx)$/],
  [
    'unreadable',
    /^(doc|xlsb?|pptx?|od[tsp]|rtf|pages|numbers|epub|tar|tgz|rar|bz2|xz|zst|png|jpe?g|gif|svg|webp|tiff?|mp[34]|wav|index|safetensors)$/,
  ],
];

export function kindByName({ extension }: Found): Kind {
  return EXTENSIONS.find(([, pattern]) => pattern.test(extension))?.[0] ?? 'unknown';
}

function countsIn(lines: readonly string[]): Kind | undefined {
  if (/^%%MatrixMarket/i.test(lines[0])) return 'mm';
  if (
    lines.length > 3 &&
    lines.slice(0, 4).every((line, i) => (i < 3 ? /^\s*\d+\s*$/ : /^\s*\d+\s+\d+\s+\S+\s*$/).test(line))
  )
    return 'uci';
  const first = lines.find((line) => line.trim() !== '0') ?? '';
  return /^\s*\d+\s+\d+:\d/.test(first) && /^[\d\s:.e+-]+$/.test(first) ? 'ldac' : undefined;
}

function tableIn(head: readonly string[], lines: readonly string[], options: ReadOptions): Kind | undefined {
  if (/^\s*(\{\s*"|\[\s*(\{|"))/.test(lines.slice(0, 2).join('')) && /[[\]{},"]\s*$|.{1000}/.test(lines[0]))
    return 'json';
  if (options.textColumn !== undefined || options.delimiter !== undefined) return 'csv';
  const { delimiter, named } = findDelimiter(head, options);
  const rows = lines.map((text, line) => ({ line, cells: text.split('\t') }));
  const width = rows[0].cells.length;
  // Indented prose has tabs too, but nothing before them.
  const tabbed =
    width > 1 && rows.length > 1 && rows.every(({ cells }) => cells.length === width && cells[0] !== '');
  const isMallet = ({ cells }: (typeof rows)[0]) => cells.length >= 3 && /^\S+$/.test(cells[0]);
  const textIsLast = rows.filter(({ cells }) => cells[2]?.length > cells[1]?.length).length > rows.length / 2;
  if (width === 3 && textIsLast && rows.every(isMallet) && !isHeader(rows[0].cells, rows.slice(1), options))
    return 'mallet';
  if (!tabbed && !(named && lines.length > 1)) return undefined;
  return tabbed || delimiter === '\t' ? 'tsv' : 'csv';
}

/** What a file whose name says little holds. Only a file that stands `alone` is taken for a table. */
export async function kindByContent(found: Found, alone: boolean, context: Context): Promise<Kind> {
  const { source } = found;
  const signature = await signatureOf(source);
  if (signature.startsWith('%PDF-')) return 'pdf';
  if (signature.startsWith('PAR1')) return 'parquet';
  if (MALLET_STATE.test(signature))
    throw badInput(source.name, 'this is a MALLET state file. Give it as a model, not as documents.');
  const byName = kindByName(found);
  const marked = /^(\xFF\xFE|\xFE\xFF)/.test(signature);
  if (byName === 'unknown' && !marked && context.options.encoding === undefined && signature.includes('\0'))
    return 'unreadable';
  if (byName === 'unknown' && !alone) return countsIn(signature.split('\n').slice(0, 4)) ?? byName;
  const head = await headOf(source, context);
  const lines = head.filter((line) => !isBlank(line)).slice(0, 200);
  if (lines.length === 0) return byName;
  if (/^\s*<(!doctype html|html)/i.test(lines[0])) return 'html';
  return countsIn(lines) ?? (alone ? tableIn(head, lines, context.options) : undefined) ?? byName;
}
