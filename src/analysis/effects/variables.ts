// How one column enters a regression: as groups, a straight line or a smooth curve.
import { indices, sum } from '../../core/arrays.ts';
import { WebtopicsError } from '../../core/errors.ts';
import { binGroups } from '../bins.ts';
import type { Column, ColumnSummary } from '../columns.ts';
import { toYears } from '../dates.ts';
import { type Factor, writeFactor } from './formula.ts';
import type { SparseRow } from './sparse-row.ts';
import { createSpline } from './spline.ts';

export interface Variable {
  readonly column: string;
  readonly form: 'groups' | 'line' | 'curve';
  /** The names of its columns in the design. */
  readonly names: readonly string[];
  /** N: each row's value, as a number from 0. */
  readonly codes: Int32Array;
  /** For groups, their labels with the reference first, unless each has a column. */
  readonly levels: readonly string[];
  /** For groups, those of each code. */
  readonly levelsOf?: readonly (readonly number[])[];
  /** For lines and curves, the number of each code, and a number as its user would write it. */
  readonly numbers?: readonly number[];
  readonly describe?: (x: number) => string;
  /** For a line, whose column is (x - centre) / scale so that years and their products keep their precision. */
  readonly centre?: number;
  readonly scale?: number;
  /** Adds its non-zero columns at a level or number. */
  write(at: number, row: SparseRow): void;
}

const USUAL_DF = 10;
const TEXTS_PER_DF = 10;

function onlyOneValue(column: string): WebtopicsError {
  return new WebtopicsError(
    'invalid-input',
    `"${column}" has only one value in the texts that can be used, so it has no effect to estimate. Leave it out.`,
  );
}

/** Groups that no row is in are dropped. The reference is the first of the others unless it is named. */
export function groupVariable(
  column: string,
  codes: Int32Array,
  labels: readonly string[],
  groupsOf: readonly (readonly number[])[],
  reference?: string,
): Variable {
  const lists = [...new Set(codes)].map((code) => groupsOf[code]);
  const present = [...new Set(lists.flat())].toSorted((a, b) => a - b);
  if (present.length < 2) throw onlyOneValue(column);
  const first = reference === undefined ? present[0] : present.find((group) => labels[group] === reference);
  if (first === undefined) {
    const known = present.slice(0, 20).map((group) => labels[group]);
    throw new WebtopicsError(
      'invalid-option',
      `"${column}" has no group "${reference}". It has ${known.join(', ')}${present.length > 20 ? ' and others' : ''}.`,
    );
  }
  const order = [first, ...present.filter((group) => group !== first)];
  const places = new Map(order.map((group, level) => [group, level]));
  const levels = order.map((group) => labels[group]);
  // Where lists differ in length, no group follows from the others, and each needs a column.
  const skipped = Number(lists.every((list) => list.length === lists[0].length));
  return {
    column,
    form: 'groups',
    names: levels.slice(skipped).map((level) => `${column}[${level}]`),
    codes,
    levels,
    levelsOf: groupsOf.map((groups) => groups.flatMap((group) => places.get(group) ?? [])),
    write(level, row) {
      if (level >= skipped) row.push(level - skipped, 1);
    },
  };
}

function numberVariable(factor: Factor, codes: Int32Array, numbers: readonly number[]): Variable {
  const { column } = factor;
  const sorted = new Float64Array(codes.length).map((_, i) => numbers[codes[i]]).toSorted();
  const distinct = sorted.filter((x, i) => x !== sorted[i - 1]);
  if (distinct.length < 2) throw onlyOneValue(column);
  const common = { column, codes, numbers, levels: [] };
  if (factor.as !== 'smooth') {
    const centre = sum(sorted) / sorted.length;
    const scale = sorted[sorted.length - 1] - sorted[0];
    const write: Variable['write'] = (x, row) => row.push(0, (x - centre) / scale);
    return { ...common, form: 'line', names: [column], centre, scale, write };
  }
  const affordable = Math.max(3, Math.floor(codes.length / TEXTS_PER_DF));
  const df = factor.df ?? Math.min(USUAL_DF, affordable, distinct.length - 1);
  if (df >= distinct.length) {
    throw new WebtopicsError(
      'invalid-option',
      `${writeFactor(factor)} needs over ${df} different values, but "${column}" has ${distinct.length}. Give it fewer degrees of freedom.`,
    );
  }
  const spline = createSpline(sorted, distinct, df);
  const values = new Float64Array(spline.degree + 1);
  return {
    ...common,
    form: 'curve',
    names: indices(df).map((i) => `s(${column})[${i + 1}]`),
    write(x, row) {
      const first = spline.evaluate(x, values);
      for (let i = first < 0 ? 1 : 0; i < values.length; i++) row.push(first + i, values[i]);
    },
  };
}

/** How a column is held constant when no formula says: numbers and dates as curves, which bend where they need to. */
export function heldFactor({ name, kind }: ColumnSummary): Factor {
  return { column: name, as: kind === 'group' ? 'groups' : 'smooth' };
}

/** A column that is ready to become a variable, once it is known which texts have all their values. */
export interface Covariate {
  readonly column: Column;
  has(text: number): boolean;
  /** `texts` is the text of each row. */
  over(texts: Int32Array): Variable;
}

export function toCovariate(column: Column, factor: Factor, reference?: string): Covariate {
  const { codes, dates } = column;
  const codesOf = (texts: Int32Array) => texts.map((t) => codes[t]);
  const scale = dates && toYears(dates);
  const numbers = scale?.years ?? column.numbers;
  if (numbers && reference !== undefined) {
    const remedy = `Write ${writeFactor({ column: factor.column, as: 'groups' })} to compare its values as groups.`;
    throw new WebtopicsError(
      'invalid-option',
      `"${factor.column}" has no groups, and so no reference. ${remedy}`,
    );
  }
  if (numbers) {
    return {
      column,
      has: (t) => Number.isFinite(numbers[codes[t]]),
      over: (texts) => ({ ...numberVariable(factor, codesOf(texts), numbers), describe: scale?.describe }),
    };
  }
  if (factor.as === 'smooth') {
    const cause = column.summary.note ?? 'Leave out s().';
    throw new WebtopicsError(
      'invalid-input',
      `${writeFactor(factor)} needs numbers or dates, but "${factor.column}" holds groups. ${cause}`,
    );
  }
  const { labels, binsOf } = binGroups(column);
  const names = labels.map(({ label }) => label);
  return {
    column,
    // An empty list is a value among longer lists, but otherwise a blank.
    has: (t) => codes[t] >= 0 && (column.summary.isList === true || binsOf[codes[t]].length > 0),
    over: (texts) => groupVariable(factor.column, codesOf(texts), names, binsOf, reference),
  };
}
