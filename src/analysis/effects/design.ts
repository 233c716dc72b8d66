// The design matrix of a formula, a row at a time, and the sums of coefficients that answer questions about it.
import { indices } from '../../core/arrays.ts';
import { WebtopicsError } from '../../core/errors.ts';
import type { Formula } from './formula.ts';
import { SparseRow } from './sparse-row.ts';
import type { Variable } from './variables.ts';

/** The work of a regression grows with the cube of this. */
const MAX_COLUMNS = 1000;

/** P weights: a quantity is the sum of the coefficients times these. */
export type Weights = Float64Array;

export class Design {
  readonly variables: readonly Variable[];
  readonly terms: Formula['terms'];
  /** For each of the P columns: its name, its term, and which column of each of that term's variables it multiplies. */
  readonly columns: { name: string; term: readonly number[]; parts: readonly number[] }[] = [];
  /** Each term's first column. */
  readonly #offsets: number[] = [];
  /** Each variable's part of the row that is being written. */
  readonly #parts: SparseRow[];

  constructor(variables: readonly Variable[], terms: Formula['terms']) {
    this.variables = variables;
    this.terms = terms;
    this.#parts = variables.map(({ names }) => new SparseRow(names.length));
    for (const term of terms) {
      const width = term.reduce((product, v) => product * variables[v].names.length, 1);
      if (this.columns.length + width > MAX_COLUMNS) {
        throw new WebtopicsError(
          'too-large',
          `"${this.termName(term)}" needs ${width.toLocaleString('en')} coefficients, and a regression has at most ${MAX_COLUMNS.toLocaleString('en')} in all. Leave it out, or use fewer groups or longer periods.`,
        );
      }
      this.#offsets.push(this.columns.length);
      // The first variable changes fastest, as in R.
      let lists: number[][] = [[]];
      for (const v of term)
        lists = indices(variables[v].names.length).flatMap((i) => lists.map((list) => [...list, i]));
      for (const parts of lists) {
        const name = term.map((v, i) => variables[v].names[parts[i]]).join(':') || '(Intercept)';
        this.columns.push({ name, term, parts });
      }
    }
  }

  termName(term: readonly number[]): string {
    return term.map((v) => this.variables[v].column).join(':');
  }

  #multiply(
    term: readonly number[],
    depth: number,
    column: number,
    stride: number,
    value: number,
    row: SparseRow,
  ): void {
    if (depth === term.length) return row.push(column, value);
    const part = this.#parts[term[depth]];
    const next = stride * part.columns.length;
    for (let i = 0; i < part.length; i++)
      this.#multiply(term, depth + 1, column + stride * part.columns[i], next, value * part.values[i], row);
  }

  /** Writes row i of the matrix. */
  write(i: number, row: SparseRow): void {
    for (let v = 0; v < this.variables.length; v++) {
      const variable = this.variables[v];
      const part = this.#parts[v];
      const code = variable.codes[i];
      part.length = 0;
      if (variable.numbers) variable.write(variable.numbers[code], part);
      else for (const level of variable.levelsOf![code]) variable.write(level, part);
    }
    row.length = 0;
    for (let t = 0; t < this.terms.length; t++) this.#multiply(this.terms[t], 0, this.#offsets[t], 1, 1, row);
  }

  /** The coefficient of a column, had lines been left in their own units and not centred. */
  coefficient(column: number): Weights {
    const { term, parts } = this.columns[column];
    return Float64Array.from(this.columns, (other) => {
      if (!term.every((v, i) => other.parts[other.term.indexOf(v)] === parts[i])) return 0;
      return other.term.reduce((weight, v) => {
        const { centre = 0, scale = 1 } = this.variables[v];
        return (weight * (term.includes(v) ? 1 : -centre)) / scale;
      }, 1);
    });
  }

  /**
   * The mean prediction over all rows, had each of them these levels or numbers of some variables. `means` are those of
   * the P columns. An interaction's other variables always form a term themselves, which holds the mean of their product.
   */
  prediction(settings: ReadonlyMap<number, number>, means: Float64Array): Weights {
    const set = new Map<number, Float64Array>();
    for (const [v, at] of settings) {
      const part = this.#parts[v];
      const dense = new Float64Array(part.columns.length);
      part.length = 0;
      this.variables[v].write(at, part);
      for (let i = 0; i < part.length; i++) dense[part.columns[i]] = part.values[i];
      set.set(v, dense);
    }
    const offsets = new Map(this.terms.map((term, t) => [term.join(), this.#offsets[t]]));
    const others = new Map(
      this.terms.map((term) => [term, offsets.get(term.filter((v) => !set.has(v)).join())!]),
    );
    return Float64Array.from(this.columns, ({ term, parts }) => {
      let weight = 1;
      let column = others.get(term)!;
      let stride = 1;
      term.forEach((v, i) => {
        if (set.has(v)) weight *= set.get(v)![parts[i]];
        else {
          column += stride * parts[i];
          stride *= this.variables[v].names.length;
        }
      });
      return weight * means[column];
    });
  }
}
