// An option is declared once, as a row of a table. The library's checks and types, the command's flags, the workbench's
// fields, the project file's schema and the manual's tables are all made from those rows.
import * as v from 'valibot';
import { checkKeys, describeRange, invalidOption } from './checks.ts';

/** How a value is entered, which decides its flag and its field. A value of 'code' can come only from a program. */
export type Entry =
  | 'switch'
  | 'number'
  | 'switch or number'
  | 'number or auto'
  | 'prior'
  | 'choice'
  | 'text'
  | 'texts'
  | 'words'
  | 'word lists'
  | 'number lists'
  | 'file'
  | 'function'
  | 'code';

/** The values that an option takes. */
export interface ValueType<T> {
  readonly entry: Entry;
  readonly accepts: (value: unknown) => value is T;
  /** Completes "NAME must be ...". */
  readonly expected: string;
  readonly range?: { readonly min: number; readonly max: number; readonly isWhole: boolean };
  readonly choices?: readonly string[];
}

export interface Option<T = unknown> {
  readonly type: ValueType<T>;
  /** For `--help` and the manual, without a full stop. Another option is named in backquotes. */
  readonly help: string;
  /** For `--help`: what turning a switch off does. */
  readonly offHelp?: string;
  readonly default?: T;
  /** The default in words, where it depends on the input or on other options. */
  readonly defaultText?: string;
  /** The command's flag, where that is not the name in kebab case. */
  readonly flag?: string;
  /** The label of its field in the workbench. Without one it has no field. */
  readonly label?: string;
  /** The labels of some values: a list's choices, 'auto', or 'number' for the amount that goes with a switch. */
  readonly valueLabels?: Readonly<Record<string, string>>;
  readonly placeholder?: string;
}

export type OptionTable = Readonly<Record<string, Option>>;

type ValueOf<Row> = Row extends { readonly type: ValueType<infer T> } ? T : never;

/** The options that a table declares, as a caller gives them. */
export type OptionsOf<Table> = { readonly [Name in keyof Table]?: ValueOf<Table[Name]> };

/** The same once defaults are filled in. */
export type WithDefaults<Table> = OptionsOf<Table> & {
  readonly [Name in keyof Table as Table[Name] extends { default: unknown } ? Name : never]: ValueOf<
    Table[Name]
  >;
};

function typeOf<T>(entry: Entry, schema: v.GenericSchema, expected: string): ValueType<T> {
  return { entry, expected, accepts: (value): value is T => v.is(schema, value) };
}

export function number(min: number, max = Infinity, isWhole = false): ValueType<number> {
  const schema = v.pipe(v.number(), isWhole ? v.integer() : v.finite(), v.minValue(min), v.maxValue(max));
  const expected = `a ${isWhole ? 'whole ' : ''}number ${describeRange(min, max)}`;
  return { ...typeOf('number', schema, expected), range: { min, max, isWhole } };
}

export const integer = (min: number, max = Infinity): ValueType<number> => number(min, max, true);

export function choice<const T extends string>(choices: readonly T[]): ValueType<T> {
  return { ...typeOf('choice', v.picklist(choices), `one of ${choices.join(', ')}`), choices };
}

/** A type that no schema describes, such as a function or a model. */
export function custom<T>(
  entry: Entry,
  expected: string,
  test: (value: Partial<T> | undefined) => boolean,
): ValueType<T> {
  return typeOf(
    entry,
    v.custom((value) => test(value as Partial<T>)),
    expected,
  );
}

/** A value of either type, entered as `entry` says. The first type's range is kept. */
export function either<A, B>(entry: Entry, a: ValueType<A>, b: ValueType<B>): ValueType<A | B> {
  return {
    ...a,
    ...custom(entry, `${a.expected}, or ${b.expected}`, (value) => a.accepts(value) || b.accepts(value)),
  };
}

export const orAuto = <T>(type: ValueType<T>): ValueType<T | 'auto'> =>
  either('number or auto', type, typeOf<'auto'>('choice', v.literal('auto'), "'auto'"));

export const SWITCH: ValueType<boolean> = typeOf('switch', v.boolean(), 'true or false');
export const TEXT: ValueType<string> = typeOf('text', v.string(), 'a string');
export const WORDS: ValueType<readonly string[]> = typeOf(
  'words',
  v.array(v.string()),
  'an array of strings',
);
export const TEXTS: ValueType<string | readonly string[]> = either('texts', TEXT, WORDS);

export const SIGNAL = {
  type: custom<AbortSignal>('code', 'an AbortSignal', (signal) => typeof signal?.aborted === 'boolean'),
  help: 'Stops the work when it is aborted',
} satisfies Option;

/** Refuses unknown options and bad values. Returns a copy, with the defaults of those that were left out. */
export function checkOptions<Table extends OptionTable>(
  owner: string,
  table: Table,
  options: unknown,
): WithDefaults<Table> {
  checkKeys(owner, options, Object.keys(table));
  const checked: Record<string, unknown> = {};
  for (const [name, { type, default: usual }] of Object.entries(table)) {
    const given = (options as Record<string, unknown>)[name];
    if (given !== undefined && !type.accepts(given)) throw invalidOption(name, type.expected, given);
    if ((given ?? usual) !== undefined) checked[name] = given ?? usual;
  }
  return checked as WithDefaults<Table>;
}

export function withoutUndefined<T extends object>(record: T): T {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
}

/** For help and the manual; '' where there is none. */
export function describeDefault({ default: usual = '', defaultText }: Option): string {
  return (
    defaultText ?? (typeof usual === 'boolean' ? (usual ? 'on' : 'off') : String(usual as string | number))
  );
}
