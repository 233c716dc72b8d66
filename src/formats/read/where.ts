// Chooses rows by conditions such as year>=1945 and party=Democratic,Republican.
import { hasDateName } from '../../analysis/numeric-dates.ts';
import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import { choices, type Context, listed, quoted } from './context.ts';
import { fold } from './names.ts';
import { isEmpty, itemsOf, keyOf, type Table } from './table.ts';
import { detached } from './text.ts';
import type { Cell } from './types.ts';

interface Condition {
  readonly column: number;
  /** Undefined where the cell is empty, or cannot be compared. */
  readonly test: (cell: Cell) => boolean | undefined;
  /** The values that it names and that no row has had so far, which may be misspelt. */
  readonly unseen: ReadonlySet<string>;
}

const CONDITION = /^(.+?)\s*(<=|>=|!=|==?|<|>)\s*(.*)$/s;
/** "Trinidad and Tobago" is one value, since no comparison follows. */
const AND = /(?:\s*(?:;|&&?)\s*|\s+and\s+)(?=(?:(?!\sand\s)[^<>=;&"])+[<>=]|"[^"]+"\s*[<>=!])/i;
const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const DATE = /^(\d{4})(?:([-/])(\d\d?)(?:\2(\d\d?)(?:[T ]\d.*)?)?)?$/;
/** A year, a month or a day, as a condition gives it. */
const PERIOD = /^\d{4}([-/]\d\d?){0,2}$/;
const EXAMPLES = 12;

const ORDERS: Readonly<Record<string, ((order: number) => boolean) | undefined>> = {
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

const badCondition = (text: string, problem: string) =>
  new WebtopicsError('invalid-option', say`${option('where')} has ${quoted(text)}, ${problem}`);

const unquoted = (text: string) => text.trim().replace(/^(["'])(.*)\1$/s, '$2');

/** The year, month and day, as far as they are written. */
function dateOf(text: string): number[] | undefined {
  const [, year, , month, day] = DATE.exec(text) ?? [];
  return year ? [year, month, day].filter(Boolean).map(Number) : undefined;
}

/** Above 0 if the value is the greater. A date is compared only as finely as the bound, so 2015-06-01 equals 2015. */
function compare(value: string, bound: string): number | undefined {
  if (NUMBER.test(value) && NUMBER.test(bound)) return Number(value) - Number(bound);
  const [date, limit] = [dateOf(value), dateOf(bound)];
  if (!date || !limit) return undefined;
  const place = limit.findIndex((part, i) => part !== date[i]);
  if (place < 0) return 0;
  return place < date.length ? date[place] - limit[place] : undefined;
}

const valuesIn = (written: string) =>
  (written.match(/\s*(?:"[^"]*"|'[^']*'(?=\s*(?:,|$))|[^,，]+)/g) ?? []).map(unquoted).filter(Boolean);

function equality(
  written: string,
  wantsEqual: boolean,
  asDate: (value: string) => string,
): Omit<Condition, 'column'> {
  const values = valuesIn(written);
  const unseen = new Set(values);
  // Without quotes, "Korea, Republic of" may be one value or two.
  const wanted = [...values.map((value) => [value, [value]] as const), [written, values] as const].map(
    ([value, parts]) => ({
      value,
      parts,
      key: keyOf(value),
      isPeriod: PERIOD.test(value),
    }),
  );
  function test(cell: Cell): boolean | undefined {
    if (values.length === 0) return isEmpty(cell) === wantsEqual;
    if (isEmpty(cell)) return undefined;
    const items = itemsOf(cell).map((item) => String(item).trim());
    const found = wanted.filter(({ value, key, isPeriod }) =>
      items.some((item) => keyOf(item) === key || (isPeriod && compare(asDate(item), value) === 0)),
    );
    for (const { parts } of found) for (const part of parts) unseen.delete(part);
    return found.length > 0 === wantsEqual;
  }
  return { test, unseen };
}

const columnNamed = (name: string, columns: readonly string[]) =>
  [columns.indexOf(unquoted(name)), columns.map(fold).indexOf(fold(unquoted(name)))].find((c) => c >= 0);

/** What writes a column's dates year first, for a condition that names these values. */
async function dateWriter(table: Table, column: number, text: string): Promise<(value: string) => string> {
  const { values } = conditionParts(text);
  if (!values.some((value) => PERIOD.test(value))) return (value) => value;
  // 20150630 is a date beside a bound such as 2015-06, and else may be any number.
  const isOfNumbers = values.every((value) => NUMBER.test(value)) && !hasDateName(table.columns[column]);
  const isPlain = (value: string) => DATE.test(value) || (isOfNumbers && NUMBER.test(value));
  return (await import('./where-dates.ts')).dateWriterFor(table, column, isPlain);
}

async function parse(text: string, table: Table): Promise<Condition> {
  const { columns } = table;
  const [, name, operator, written] = CONDITION.exec(text) ?? [];
  if (!name)
    throw badCondition(
      text,
      'which compares nothing. Write a column, one of = != < <= > >= and a value, as in year>=1945. A shell needs quotes around that.',
    );
  if (/^[<>=]|(\sor\s|[|,]).*[<>=]/i.test(written.replaceAll(/"[^"]*"/g, '')))
    throw badCondition(
      text,
      'which is not one comparison. Join several with "and". For any of several values, write party=Whig,Federalist.',
    );
  const column = columnNamed(name, columns);
  if (column === undefined)
    throw badCondition(text, `but there is no column ${quoted(name)}. The columns are ${choices(columns)}.`);
  const holds = ORDERS[operator];
  const asDate = await dateWriter(table, column, text);
  if (!holds) return { column, ...equality(written, operator !== '!=', asDate) };
  const bound = unquoted(written);
  if (!NUMBER.test(bound) && !PERIOD.test(bound))
    throw badCondition(text, `but ${operator} needs a number, or a date such as 2015-06-30.`);
  function test(cell: Cell): boolean | undefined {
    const order = compare(asDate(String(cell ?? '').trim()), bound);
    return order === undefined ? undefined : holds!(order);
  }
  return { column, test, unseen: new Set() };
}

export const conditionsOf = ({ options }: Context) =>
  [options.where ?? []]
    .flat()
    .flatMap((text) => text.split(AND))
    .map((text) => text.trim());

/** The column that a condition is on, and the values that it names. */
export function conditionParts(text: string): { column: string; values: string[] } {
  const [, name = '', , written = ''] = CONDITION.exec(text) ?? [];
  return { column: unquoted(name), values: valuesIn(written) };
}

/** Whether a row is left out whatever columns are yet to be added to these. */
export async function exclusionBy(table: Table, context: Context) {
  const known = conditionsOf(context).filter(
    (text) => columnNamed(conditionParts(text).column, table.columns) !== undefined,
  );
  const conditions = await Promise.all(known.map((text) => parse(text, table)));
  return (cells: readonly Cell[]) => conditions.some(({ column, test }) => !test(cells[column]));
}

/** One pass over the rows. `finish` tells what was left out, and refuses a subset with nothing in it. */
export interface Subset {
  keeps(cells: readonly Cell[]): boolean;
  finish(): void;
}

/** Checks the conditions of `where` at once, and returns what starts a pass. */
export async function subsetOf(table: Table, context: Context): Promise<() => Subset> {
  const { columns } = table;
  const conditions = await Promise.all(conditionsOf(context).map((text) => parse(text, table)));
  if (conditions.length === 0) return () => ({ keeps: () => true, finish() {} });
  const rule = conditionsOf(context).join(' and ');
  return () => {
    const tallies = conditions.map(() => ({ values: new Set<string>(), undecided: 0, example: '' }));
    let seen = 0;
    let kept = 0;
    function keeps(cells: readonly Cell[]): boolean {
      const results = conditions.map(({ column, test }) => test(cells[column]));
      for (const [i, tally] of tallies.entries()) {
        const value = () =>
          detached(
            String(cells[conditions[i].column] ?? '')
              .slice(0, 61)
              .trim(),
          );
        if (tally.values.size < EXAMPLES) tally.values.add(value());
        if (results[i] !== undefined || results.includes(false)) continue;
        tally.undecided++;
        tally.example ||= value();
      }
      seen++;
      if (results.every(Boolean)) kept++;
      return results.every(Boolean);
    }
    function finish(): void {
      const names = conditions.map(({ column }) => quoted(columns[column]));
      const examples = tallies.map(
        ({ values }, i) => `${names[i]} has values such as ${choices([...values])}.`,
      );
      const remarks = tallies.flatMap(({ undecided, example }, i) => {
        const why = example
          ? `empty, or not a number or an unambiguous date like 2015-06-30, such as ${quoted(example)}`
          : 'empty';
        const unseen = [...conditions[i].unseen].map(quoted);
        return [
          ...(undecided > 0 ? [`Left out ${counted(undecided, 'text')} whose ${names[i]} is ${why}.`] : []),
          ...(unseen.length > 0 ? [`No text has ${listed(unseen)} as its ${names[i]}. ${examples[i]}`] : []),
        ];
      });
      if (kept === 0) {
        const more = [...new Set(remarks.length > 0 ? remarks : examples)].join(' ');
        throw new WebtopicsError(
          'invalid-option',
          say`${option('where')} leaves none of the ${counted(seen, 'text')}. ${more}`,
        );
      }
      context.note(`Kept ${kept.toLocaleString('en')} of ${counted(seen, 'text')}, where ${rule}.`);
      for (const remark of remarks) context.note(remark);
    }
    return { keeps, finish };
  };
}
