// What the formats of bibliographies share: their tags become the same columns.
import { withoutInlineTags } from '../html.ts';
import { checkLimit } from '../limits.ts';
import type { Cell } from '../types.ts';
import type { Fields } from './formats.ts';

/** Each tag's values in one record. */
export type Tags = Map<string, string[]>;

/** For each column, the tags that may hold it, the best first. Other tags become columns under their own names. */
export type TagNames = Readonly<Record<string, readonly string[]>>;

export function addTag(tags: Tags, tag: string, value: string, place: string): void {
  if (tags.get(tag)?.push(value) !== undefined) return;
  checkLimit('columns', tags.set(tag, [value]).size, place);
}

function cellOf(column: string, values: readonly string[]): Cell {
  if (column === 'year') return Number(/(?<!\d)[12]\d{3}/.exec(values[0])?.[0]) || null;
  if (column === 'title' || column === 'abstract') return withoutInlineTags(values.join('\n\n'));
  if (column !== 'doi') return values.join('; ');
  return values.map((value) => /\b10\.\d{4,9}\/\S+/.exec(value)?.[0]).find(Boolean) ?? null;
}

export function referenceOf(tags: Tags, names: TagNames): Fields {
  const rest: Tags = new Map();
  for (const [tag, values] of tags) {
    const given = values.map((value) => value.trim()).filter(Boolean);
    if (given.length > 0) rest.set(tag, given);
  }
  const fields = new Map<string, Cell>();
  for (const [column, choices] of Object.entries(names)) {
    const tag = choices.find((choice) => rest.has(choice));
    if (tag === undefined) continue;
    fields.set(column, cellOf(column, rest.get(tag)!));
    rest.delete(tag);
  }
  for (const [tag, values] of rest) if (!fields.has(tag)) fields.set(tag, values.join('; '));
  return fields;
}
