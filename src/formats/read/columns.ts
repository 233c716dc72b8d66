import { largest, sum } from '../../core/arrays.ts';
import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import { badInput, type Context, listed, quoted } from './context.ts';
import { fold } from './names.ts';
import type { ReadOptions } from './options.ts';
import type { Cell } from './types.ts';

/** "Review text" is a name, but "no comment" is an answer. */
const TEXT_NAME =
  /^(?:\p{L}+(?:[_.-]| (?=text|body|narrative)))?(?:text|content|body|document|review|comment|abstract|message|description|summary|tweet|post|article|response|answer|feedback|sentence|speech|transcript|narrative|texte|texto|testo|tekst|текст|文本|内容|內容|正文|评论|評論|本文|テキスト)s?$/u;
const OTHER_NAME =
  /^(?:\p{L}+[ _.-])?(?:id|name|title|date|time|year|label|category|author|rating|score|url|file|filename)$/u;

function namedTextColumns({ textColumn = [] }: ReadOptions): readonly string[] {
  return typeof textColumn === 'string' ? [textColumn] : textColumn;
}

/** Whether this is the name that the user gave the text column, or else a usual one. */
export function isTextName(cell: Cell, options: ReadOptions): boolean {
  if (typeof cell !== 'string' || cell.length > 1000) return false;
  const named = namedTextColumns(options).filter((name) => !/^\d+$/.test(name));
  return named.length > 0 ? named.some((name) => fold(name) === fold(cell)) : TEXT_NAME.test(fold(cell));
}

/** Whether this is a name that headers often hold. */
export function isColumnName(cell: Cell, options: ReadOptions): boolean {
  if (typeof cell !== 'string' || cell.length > 1000) return false;
  return isTextName(cell, options) || TEXT_NAME.test(fold(cell)) || OTHER_NAME.test(fold(cell));
}

/** Roughly the words of running text in a cell. A lone label, code or address counts for little. */
export function proseIn(cell: Cell | undefined): number {
  if (typeof cell !== 'string') return 0;
  const text = cell.slice(0, 2000).trim();
  const unspaced =
    text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/gu)?.length ?? 0;
  const words = text.split(/\s+/).filter((word) => /\p{L}/u.test(word)).length;
  const structured = /^(\{|\[\{)"/.test(text);
  return structured ? 0.1 : Math.max(unspaced / 2, words > 1 ? words : words / 10);
}

/** The position of a column given by its name, in any case, or by its number from 1. */
export function findColumn(
  place: string,
  columns: readonly string[],
  name: string,
  optionName: string,
): number {
  const found = [
    columns.indexOf(name),
    columns.map(fold).indexOf(fold(name)),
    /^\d+$/.test(name) ? Number(name) - 1 : -1,
  ].find((position) => position >= 0 && position < columns.length);
  if (found !== undefined) return found;
  const names = listed(columns.map(quoted), 30);
  const message = say`${place}: there is no column ${quoted(name)}. Set ${option(optionName)} to one of ${names}.`;
  throw new WebtopicsError('invalid-option', message);
}

/** The named columns; else one called "text"; else the wordiest, where a usual name counts threefold. */
export function chooseTextColumns(
  place: string,
  columns: readonly string[],
  sample: Cell[][],
  context: Context,
): number[] {
  const named = namedTextColumns(context.options);
  if (named.length > 0)
    return [...new Set(named.map((name) => findColumn(place, columns, name, 'textColumn')))];
  if (columns.length === 1) return [0];
  const usual = (context.options.usualColumns ?? []).map((name) => columns.map(fold).indexOf(fold(name)));
  if (usual.length > 0 && !usual.includes(-1)) {
    context.note(
      `${place}: the text is read from ${listed(usual.map((c) => quoted(columns[c])))}, as for the model.`,
    );
    return usual;
  }
  const prose = columns.map((_, c) => sum(sample.map((cells) => proseIn(cells[c]))));
  const scores = columns.map((name, c) =>
    fold(name) === 'text' && prose[c] > 0 ? Infinity : prose[c] * (isTextName(name, {}) ? 3 : 1),
  );
  const [best] = largest(scores, 1);
  const isProse = sample.some((cells) => proseIn(cells[best]) > (isTextName(columns[best], {}) ? 0 : 1));
  if (!isProse) {
    const names = listed(columns.map(quoted), 30);
    throw badInput(
      place,
      say`no column holds running text in the first rows. Set ${option('textColumn')} to one of ${names}.`,
    );
  }
  const rivals = columns.filter((_, c) => c !== best && prose[c] > prose[best] / 3).map(quoted);
  const others =
    rivals.length > 0
      ? say` There is also text in ${listed(rivals)}. To choose, set ${option('textColumn')}.`
      : '';
  context.note(say`${place}: the text is read from the column ${quoted(columns[best])}.${others}`);
  return [best];
}
