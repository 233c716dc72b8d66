// Formulas as R writes them: `party * s(year) + factor(district)`.
import { WebtopicsError } from '../../core/errors.ts';

/** A column as a formula uses it. */
export interface Factor {
  readonly column: string;
  /** By its kind unless given: a straight line for a number or date, and otherwise groups. */
  readonly as?: 'smooth' | 'groups';
  /** For a smooth curve, its degrees of freedom. */
  readonly df?: number;
}

export interface Formula {
  readonly factors: readonly Factor[];
  /** The positions of each term's factors, in rising order. The intercept, with none, is first; simpler terms come earlier. */
  readonly terms: readonly (readonly number[])[];
}

const PLAIN_NAME = String.raw`[\p{L}\p{M}\p{N}_.]+`;
const TOKEN = new RegExp(String.raw`\x60(?:[^\x60]|\x60\x60)+\x60|"[^"]+"|'[^']+'|${PLAIN_NAME}|\S`, 'gu');
const MAX_FACTORS = 30;
const MAX_TERMS = 200;
const MAX_DF = 50;

const isPlain = (name: string) => new RegExp(`^${PLAIN_NAME}$`, 'u').test(name);

/** A factor as a formula writes it. */
export function writeFactor({ column, as, df }: Factor): string {
  const name = isPlain(column) ? column : `\`${column.replaceAll('`', '``')}\``;
  if (as === 'smooth') return `s(${name}${df ? `, ${df}` : ''})`;
  return as === 'groups' ? `factor(${name})` : name;
}

/** A term is a set of factors, held as bits. */
class Parser {
  readonly factors: Factor[] = [];
  readonly #text: string;
  readonly #tokens: string[];

  constructor(text: string) {
    this.#text = text;
    this.#tokens = text.match(TOKEN) ?? [];
  }

  fail(problem: string): never {
    throw new WebtopicsError('invalid-option', `The formula "${this.#text}" ${problem}`);
  }

  #unexpected(): never {
    const [token] = this.#tokens;
    const cause = token === undefined ? 'ends too soon' : `has "${token}" where it cannot be read`;
    return this.fail(
      `${cause}. Write one such as "party * s(year) + factor(district)", and put a name with spaces or signs in quotes.`,
    );
  }

  #take(token: string): boolean {
    return this.#tokens[0] === token && this.#tokens.shift() !== undefined;
  }

  #name(): string {
    const [token = ''] = this.#tokens;
    const isQuoted = /^[`"']./su.test(token);
    if (!isQuoted && !isPlain(token)) this.#unexpected();
    this.#tokens.shift();
    return isQuoted ? token.slice(1, -1).replaceAll('``', '`') : token;
  }

  #factor(): Factor {
    const name = this.#name();
    if (!this.#take('(')) return { column: name };
    if (name !== 's' && name !== 'factor') this.fail(`uses ${name}(), but only s() and factor() are known.`);
    const column = this.#name();
    let df: number | undefined;
    if (name === 's' && this.#take(',')) {
      if (this.#take('df') && !this.#take('=')) this.#unexpected();
      df = Number(this.#name());
      if (!(Number.isInteger(df) && df >= 2 && df <= MAX_DF))
        this.fail(`must give a curve from 2 to ${MAX_DF} degrees of freedom, as in s(${column}, 5).`);
    }
    if (!this.#take(')')) this.#unexpected();
    return { column, as: name === 's' ? 'smooth' : 'groups', df };
  }

  #atom(): number[] {
    if (this.#take('(')) {
      const terms = this.#sum();
      return this.#take(')') ? terms : this.#unexpected();
    }
    const factor = this.#factor();
    const known = this.factors.findIndex(({ column }) => column === factor.column);
    if (known >= 0 && writeFactor(this.factors[known]) !== writeFactor(factor))
      this.fail(`has both ${writeFactor(this.factors[known])} and ${writeFactor(factor)}. Keep one of them.`);
    if (known < 0 && this.factors.push(factor) > MAX_FACTORS) this.fail(`has over ${MAX_FACTORS} columns.`);
    return [1 << (known < 0 ? this.factors.length - 1 : known)];
  }

  #cross(left: number[], right: number[]): number[] {
    if (left.length * right.length > MAX_TERMS) this.fail('has too many interactions.');
    return left.flatMap((a) => right.map((b) => a | b));
  }

  #interaction(): number[] {
    let terms = this.#atom();
    while (this.#take(':')) terms = this.#cross(terms, this.#atom());
    return terms;
  }

  #product(): number[] {
    let terms = this.#interaction();
    while (this.#take('*')) {
      const right = this.#interaction();
      terms = [...terms, ...right, ...this.#cross(terms, right)];
    }
    return terms;
  }

  #sum(): number[] {
    const terms = this.#product();
    while (this.#take('+')) terms.push(...this.#product());
    return terms;
  }

  parse(): Set<number> {
    if (this.#tokens.indexOf('~') > 0)
      this.fail('has something before "~". Leave it out: every topic is regressed.');
    this.#take('~');
    const terms = this.#sum();
    return this.#tokens.length > 0 ? this.#unexpected() : new Set([0, ...terms]);
  }
}

export function parseFormula(text: string): Formula {
  const parser = new Parser(text);
  const sets = parser.parse();
  const { factors } = parser;
  const members = (set: number) => [...factors.keys()].filter((f) => set & (1 << f));
  for (const set of sets) {
    if (members(set).every((f) => sets.has(set ^ (1 << f)))) continue;
    const names = members(set).map((f) => writeFactor(factors[f]));
    parser.fail(`has ${names.join(':')} without its parts. Write ${names.join(' * ')}.`);
  }
  return { factors, terms: [...sets].map(members).toSorted((a, b) => a.length - b.length) };
}
