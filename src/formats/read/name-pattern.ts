// Columns from the names of files, by a pattern such as {country}_{session}_{year}.
import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import { type Context, listed, quoted } from './context.ts';
import { fold, withoutExtension, withoutGzip } from './names.ts';
import { type Table, withColumns } from './table.ts';
import type { Cell } from './types.ts';

interface Field {
  /** Absent for `*`. */
  readonly name?: string;
  readonly length?: number;
  /** Whether it may hold the pattern's separators, which the other fields then may not. */
  readonly isWide: boolean;
}

const FIELD = /^\{\s*([^{}:+]*[^{}:+\s])\s*(?:(\+)|:([1-9]\d{0,2}))?\}$/;

const badPattern = (problem: string) =>
  new WebtopicsError('invalid-option', say`${option('namePattern')} ${problem}`);

function parse(pattern: string): (Field | string)[] {
  const parts = pattern
    .split(/(\{[^{}]*\}|\*+)/)
    .filter(Boolean)
    .map((part): Field | string => {
      if (part.startsWith('*')) return { isWide: true };
      if (!/[{}]/.test(part)) return part;
      const [, name, plus, length] = FIELD.exec(part) ?? [];
      if (!name)
        throw badPattern(`has ${quoted(part)}, which is not a field. Write {name}, {name+} or {name:4}.`);
      return { name, isWide: plus !== undefined, length: length ? Number(length) : undefined };
    });
  const isOpen = (part?: Field | string) => typeof part === 'object' && !part.length;
  if (parts.some((part, i) => isOpen(part) && isOpen(parts[i + 1])))
    throw badPattern('has two fields with nothing between them. Give one its length, as in {year:4}.');
  return parts;
}

const escaped = (text: string) =>
  text.replaceAll(/[^\p{L}\p{N}]/gu, (mark) => `\\u{${mark.codePointAt(0)!.toString(16)}}`);

/** The expressions that give the first fields the least and the most of a name. */
function expressionsOf(parts: readonly (Field | string)[]): RegExp[] {
  const fields = parts.filter((part) => typeof part !== 'string');
  const between = parts.slice(1, -1).filter((part) => typeof part === 'string');
  const separators = fields.some(({ isWide }) => isWide)
    ? between.join('').replaceAll(/[\p{L}\p{N}]/gu, '')
    : '';
  return ['?', ''].map((lazy) => {
    const pieces = parts.map((part) => {
      if (typeof part === 'string') return escaped(part);
      if (!part.name) return `[^/]*${lazy}`;
      if (part.length) return `([^/]{${part.length}})`;
      return `([^/${part.isWide ? '' : escaped(separators)}]+${lazy})`;
    });
    return new RegExp(`(?:^|/)${pieces.join('')}$`, 'iu');
  });
}

/** A path's values, if it fits. A name that can be divided in two ways is refused, since either might be wrong. */
function valuesOf(
  path: string,
  expressions: readonly RegExp[],
  names: readonly string[],
): string[] | undefined {
  const whole = path.normalize();
  const spelling = [withoutExtension(whole), withoutGzip(whole), whole].find((text) =>
    expressions[0].test(text),
  );
  if (spelling === undefined) return undefined;
  const [least, most] = expressions.map((expression) => expression.exec(spelling)!.slice(1));
  const f = least.findIndex((value, i) => value !== most[i]);
  if (f < 0) return least;
  throw badPattern(
    `can divide ${path} in several ways: its ${names[f]} may be ${quoted(least[f])} or ${quoted(most[f])}. Put a + in the one field that may hold separators, as in {year}_{title+}.`,
  );
}

/** Adds the columns of `namePattern`, if there is one. `pathOf` tells which of the `paths` a row comes from. */
export function withNameColumns(
  table: Table,
  paths: readonly string[],
  pathOf: (cells: readonly Cell[]) => string,
  context: Context,
): Table {
  const { namePattern } = context.options;
  if (namePattern === undefined) return table;
  const parts = parse(namePattern.trim().normalize().replaceAll('\\', '/'));
  const names = parts.flatMap((part) => (typeof part === 'string' ? [] : (part.name ?? [])));
  if (names.length === 0) throw badPattern('names no column. Put each in braces, as in {country}_{year}.');
  const taken = [...table.columns, ...names].map(fold);
  const repeated = names.find((name) => taken.indexOf(fold(name)) !== taken.lastIndexOf(fold(name)));
  if (repeated) throw badPattern(`would make a second column ${quoted(repeated)}. Give it another name.`);

  const expressions = expressionsOf(parts);
  const values = new Map(paths.map((path) => [path, valuesOf(path, expressions, names)]));
  const misfits = paths.filter((path) => !values.get(path));
  if (misfits.length === paths.length)
    throw badPattern(`fits none of the files, which have names such as ${listed(paths, 3)}.`);
  const first = paths.find((path) => values.get(path))!;
  const example = names.map((name, f) => `${name} ${quoted(values.get(first)![f])}`).join(', ');
  context.note(
    `Read columns from the names of ${counted(paths.length - misfits.length, 'file')}: ${first} has ${example}.`,
  );
  if (misfits.length > 0)
    context.note(
      `These columns are empty for ${counted(misfits.length, 'file')} that the pattern does not fit: ${listed(misfits)}.`,
    );
  return withColumns(table, names, () => ({ cellsFor: (cells) => values.get(pathOf(cells)) }));
}
