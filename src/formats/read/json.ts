import { indices } from '../../core/arrays.ts';
import { messageOf } from '../../core/errors.ts';
import { counted } from '../../core/units.ts';
import type { Source } from './bytes.ts';
import { at, badInput, type Context, quoted } from './context.ts';
import { checkLimit, INPUT_LIMITS } from './limits.ts';
import { eachField, isRecord, isTextName, type Table, toCell } from './table.ts';
import { LONG_TEXT, lookAhead, textOf } from './text.ts';
import type { Cell } from './types.ts';

interface JsonValue {
  readonly value: unknown;
  readonly line: number;
}

const [QUOTE, BACKSLASH, NEWLINE, SPACE, COMMA, ZERO, NINE, CAPITAL_N] = [34, 92, 10, 32, 44, 48, 57, 78];
const [OPEN_LIST, CLOSE_LIST, OPEN_RECORD, CLOSE_RECORD] = [91, 93, 123, 125];
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*|NaN/g;
const PLAIN = /[^"\\\n]*/y;
const SHORT_STRING = 16;
/** A number holds every integer of up to 15 digits. */
const SAFE_DIGITS = 15;

/** Keeps the digits of a long id, and takes the NaN that Python writes for a missing value as null. */
function repairToken(token: string): string {
  if (token === 'NaN') return 'null';
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}

/** Cuts JSON Lines, or one JSON list, into its values, so that neither is held whole and a fault has a line. */
class JsonSplitter {
  /** Whether the values are the items of one list. */
  list: 'none' | 'open' | 'closed' = 'none';
  /** The characters so far of the value being read. */
  pending = 0;
  readonly #name: string;
  readonly #keeps: boolean;
  #line = 1;
  #started = false;
  /** Where the value being read began; 0 between values. */
  #valueLine = 0;
  #earlier = '';
  #depth = 0;
  #inString = false;
  #escaped = false;
  #digits = 0;
  #needsRepair = false;

  /** Unless it `keeps`, it only checks the limits, and its values are empty. */
  constructor(name: string, keeps = true) {
    this.#name = name;
    this.#keeps = keeps;
  }

  push(text: string): JsonValue[] {
    const values: JsonValue[] = [];
    let start = 0;
    for (let i = 0; i < text.length; i++) {
      if (this.#inString) {
        i = this.#skipString(text, i);
        if (this.#inString || this.#depth > 0) continue;
      } else {
        const code = text.charCodeAt(i);
        if (code === NEWLINE) this.#line++;
        if (!this.#valueLine) {
          if (!this.#begins(code, text, i)) continue;
          start = i;
        }
        if (!this.#ends(code)) continue;
        // The character that ends a bare word, such as null, is no part of it.
        if (this.#depth < 0) {
          values.push(this.#parse(text.slice(start, i)));
          if (code !== NEWLINE) i--;
          continue;
        }
      }
      values.push(this.#parse(text.slice(start, i + 1)));
    }
    if (!this.#valueLine) return values;
    checkLimit('textLength', (this.pending += text.length - start), at(this.#name, this.#valueLine));
    if (this.#keeps) this.#earlier += text.slice(start);
    return values;
  }

  end(): JsonValue[] {
    const open = this.#depth > 0 || this.#inString;
    if (!open && this.list !== 'open') return this.#valueLine ? [this.#parse('')] : [];
    throw badInput(
      at(this.#name, this.#valueLine || this.#line),
      'the JSON here is never closed. Check that the file is whole.',
    );
  }

  /** The position of the closing quote, or the end of the text. */
  #skipString(text: string, from: number): number {
    for (let i = this.#escaped ? from + 1 : from; ; i++) {
      // A regular expression is slower to start, but then several times as fast.
      if (i - from > SHORT_STRING && i < text.length) {
        PLAIN.lastIndex = i;
        PLAIN.test(text);
        i = from = PLAIN.lastIndex;
      }
      if (i >= text.length) {
        this.#escaped = i > text.length;
        return text.length;
      }
      const code = text.charCodeAt(i);
      if (code === BACKSLASH) i++;
      else if (code === QUOTE) {
        this.#inString = this.#escaped = false;
        return i;
      } else if (code === NEWLINE) {
        throw badInput(
          at(this.#name, this.#line),
          'a JSON string is not closed on its line. Close it, and write line breaks as \\n.',
        );
      }
    }
  }

  /** Whether this character, met between values, starts one. */
  #begins(code: number, text: string, position: number): boolean {
    if (code <= SPACE || code === COMMA) return false;
    const first = !this.#started;
    this.#started = true;
    if (code === OPEN_LIST && first) this.list = 'open';
    else if (code === CLOSE_LIST && this.list === 'open') this.list = 'closed';
    else if (this.list === 'closed') {
      const found = quoted(text.slice(position, position + 20));
      throw badInput(
        at(this.#name, this.#line),
        `${found} follows the end of the list. Give one list, or one record a line.`,
      );
    } else this.#valueLine = this.#line;
    return this.#valueLine > 0;
  }

  /** Whether this character, met in a value but outside its strings, ends it. */
  #ends(code: number): boolean {
    this.#digits = code >= ZERO && code <= NINE ? this.#digits + 1 : 0;
    if (this.#digits > SAFE_DIGITS || code === CAPITAL_N) this.#needsRepair = true;
    if (code === QUOTE) this.#inString = true;
    else if (code === OPEN_LIST || code === OPEN_RECORD) {
      if (++this.#depth > INPUT_LIMITS.nesting)
        checkLimit('nesting', this.#depth, at(this.#name, this.#line));
    } else if (code === CLOSE_LIST || code === CLOSE_RECORD) return --this.#depth <= 0;
    else if (this.#depth === 0 && (code === COMMA || code === NEWLINE)) return --this.#depth < 0;
    return false;
  }

  #parse(rest: string): JsonValue {
    const [text, line, needsRepair] = [this.#earlier + rest, this.#valueLine, this.#needsRepair];
    this.#earlier = '';
    this.#valueLine = this.#depth = this.pending = 0;
    this.#needsRepair = false;
    if (!this.#keeps) return { line, value: null };
    try {
      return { line, value: JSON.parse(needsRepair ? text.replace(STRING_OR_NUMBER, repairToken) : text) };
    } catch (error) {
      const problem = `the value that starts here is not JSON (${messageOf(error).replace(/\s+/g, ' ')}). Fix it or delete it.`;
      throw badInput(at(this.#name, line), problem, error);
    }
  }
}

type Fields = Record<string, unknown>;

/** The rows inside a file that is a single record, or nothing if that record is itself a document. */
function unwrap(record: Fields, name: string, context: Context): unknown[] | undefined {
  const entries = Object.entries(record);
  const values = Object.values(record);
  const text = entries.find(([key]) => isTextName(key, context.options))?.[1];
  let longest: [string, unknown[]] | undefined;
  eachField(record, (key, value) => {
    if (Array.isArray(value) && value.length > (longest?.[1].length ?? 0) && (isRecord(value[0]) || !text))
      longest = [key, value];
  });
  // A description beside a list of records is shorter than they are; a post beside its tags is longer.
  if (typeof text === 'string' && text.length >= JSON.stringify(longest?.[1] ?? '').length / 2)
    return undefined;
  const row = (key: string | number) =>
    Object.fromEntries(entries.map(([column, cells]) => [column, (cells as Fields)[key]]));
  const isColumn = (cells: unknown) =>
    Array.isArray(cells) && cells.length === (values[0] as unknown[]).length && !isRecord(cells[0]);
  if (values.length > 0 && values.every(isColumn)) return indices((values[0] as unknown[]).length).map(row);
  if (isRecord(text) && values.every(isRecord)) return Object.keys(text).map(row);
  if (values.length > 1 && values.every(isRecord))
    return entries.map(([id, fields]) => ({ id, ...(fields as Fields) }));
  if (!text && values.length > 10 && values.every((value) => typeof value === 'string')) {
    return entries.map(([id, value]) => ({ id, text: value }));
  }
  if (!longest || JSON.stringify(longest[1]).length < JSON.stringify(record).length / 2) return undefined;
  context.note(
    `${name}: read the ${counted(longest[1].length, 'item')} of ${quoted(longest[0])}, and nothing around them.`,
  );
  return longest[1];
}

async function* valuesOf(source: Source, context: Context): AsyncGenerator<JsonValue[]> {
  const [splitter, lengthChecker] = [new JsonSplitter(source.name), new JsonSplitter(source.name, false)];
  // The first value is held back until it is known whether it stands alone.
  let held: JsonValue[] | undefined = [];
  for await (const text of textOf(source, context)) {
    const values: JsonValue[] = [...(held ?? []), ...splitter.push(text)];
    held = held && values.length < 2 ? values : undefined;
    if (!held) yield values;
    if (splitter.pending > LONG_TEXT)
      await lookAhead(source, context, 'value', (piece) => lengthChecker.push(piece));
  }
  const last = [...(held ?? []), ...splitter.end()];
  const only = held && last.length === 1 && splitter.list === 'none' ? last[0] : undefined;
  const inner = isRecord(only?.value) ? unwrap(only.value, source.name, context) : undefined;
  yield inner?.map((value) => ({ value, line: last[0].line })) ?? last;
}

/** Reads JSON or JSON Lines. Any record may bring a new column, so a first pass gathers the names. */
export async function openJson(source: Source, context: Context): Promise<Table> {
  const { name } = source;
  const fieldsOf = ({ value, line }: JsonValue): Fields => {
    if (isRecord(value)) return value;
    if (typeof value === 'string') return { text: value };
    if (value === null) return {};
    throw badInput(
      at(name, line),
      `${quoted(JSON.stringify(value))} is no document. Give strings, or records such as {"text": "…"}.`,
    );
  };
  const positions = new Map<string, number>();
  const add = (column: string) => {
    if (!positions.has(column)) checkLimit('columns', positions.set(column, positions.size).size, name);
  };
  for await (const values of valuesOf(source, context))
    for (const value of values) eachField(fieldsOf(value), add);
  const columns = [...positions.keys()];
  const rowOf = (value: JsonValue) => {
    const cells = columns.map((): Cell => null);
    eachField(fieldsOf(value), (column, cell) => (cells[positions.get(column)!] = toCell(cell)));
    return cells;
  };
  async function* rows() {
    for await (const values of valuesOf(source, context)) yield values.map(rowOf);
  }
  return { name, columns, rows };
}
