// The inverse of X'X, and what follows when it has none.
import { WebtopicsError } from '../../core/errors.ts';
import type { Pacer } from '../../core/pacer.ts';
import { dot } from '../statistics.ts';
import type { Design, Weights } from './design.ts';
import { addScaled, zeros } from './sparse-row.ts';

export interface Inverse {
  /** P x P: the inverse of X'X, with zeros for the dropped columns. */
  readonly bread: readonly Float64Array[];
  /** The columns of interactions that follow from the others, as where a group has no texts in some years. R drops them too. */
  readonly dropped: ReadonlySet<number>;
  /** Whether a quantity would be the same had other columns been dropped in their place. */
  isDetermined(weights: Weights): boolean;
}

/** A column is collinear when the earlier ones leave less than this share of its sum of squares. */
const COLLINEAR = 1e-10;
/** That of an interaction is dropped sooner, since a group of few texts leaves many small remainders, whose errors multiply. */
const NEARLY_COLLINEAR = 1e-7;

/** The weights with which the earlier columns add up to column j. `lower` is Cholesky's factor as far as row j. */
function combination(lower: readonly Float64Array[], j: number): Float64Array {
  const weights = lower[j].slice(0, j);
  for (let a = j - 1; a >= 0; a--) {
    for (let b = a + 1; b < j; b++) weights[a] -= lower[b][a] * weights[b];
    weights[a] /= lower[a][a];
  }
  return weights;
}

function collinear(design: Design, weights: Float64Array, gram: readonly Float64Array[], j: number) {
  const { columns, variables } = design;
  const { name, term } = columns[j];
  const involved = columns.filter((_, a) => a < j && weights[a] ** 2 * gram[a][a] > 1e-8 * gram[j][j]);
  const others = [...new Set(involved.flatMap((column) => column.term))].filter((v) => !term.includes(v));
  const names = new Intl.ListFormat('en-GB').format(others.map((v) => `"${variables[v].column}"`));
  const { column, form } = variables[term[0]];
  return new WebtopicsError(
    'invalid-input',
    others.length > 0 || form !== 'curve'
      ? `"${column}" is collinear with ${names || 'itself'}: ${name} follows from ${others.length > 0 ? 'them' : 'its other groups'}, so their effects cannot be told apart. Leave out one of them.`
      : `"${column}" is collinear: too few texts vary in ${name} to estimate it. A curve needs texts all along its range. Give it fewer degrees of freedom, as in s(${column}, 3).`,
  );
}

/** By Cholesky's method, written out since it must say which column is collinear, and pause. */
export async function invert(gram: readonly Float64Array[], design: Design, pacer: Pacer): Promise<Inverse> {
  const P = gram.length;
  const [lower, lowerInverse, bread] = [zeros(P, P), zeros(P, P), zeros(P, P)];
  const combinations = new Map<number, Float64Array>();
  await pacer.each(P, 1, (j) => {
    const row = lower[j];
    for (let a = 0; a < j; a++) row[a] = (gram[j][a] - dot(lower[a].subarray(0, a), row)) / lower[a][a];
    const left = gram[j][j] - dot(row, row);
    const isInteraction = design.columns[j].term.length > 1;
    if (!(left > (isInteraction ? NEARLY_COLLINEAR : COLLINEAR) * gram[j][j])) {
      if (!isInteraction) throw collinear(design, combination(lower, j), gram, j);
      combinations.set(j, combination(lower, j));
      // Dividing by this gives the column no weight in the later ones.
      row.fill(0)[j] = Infinity;
      return;
    }
    row[j] = Math.sqrt(left);
    lowerInverse[j][j] = 1 / row[j];
    for (let a = 0; a < j; a++)
      addScaled(lowerInverse[j], -row[a] / row[j], lowerInverse[a].subarray(0, a + 1));
    const filled = lowerInverse[j].subarray(0, j + 1);
    filled.forEach((value, a) => addScaled(bread[a], value, filled));
  });
  // A text's own row passes, since it differs from the combination by no more than all the rows do together.
  const isDetermined = (weights: Weights) =>
    [...combinations].every(
      ([j, earlier]) => (weights[j] - dot(earlier, weights)) ** 2 <= NEARLY_COLLINEAR * gram[j][j],
    );
  return { bread, dropped: new Set(combinations.keys()), isDetermined };
}
