// A fit follows a large cluster closely, so its residuals are too small. Bell and McCaffrey (2002) undo that by
// (I - H)^(-1/2), with H the cluster's block of the hat matrix. All of it can be done on the M columns that the cluster
// uses: with S its X'X and B the bread, X' f(H) e = f(S B) X'e.
import { CholeskyDecomposition, EigenvalueDecomposition, inverse, Matrix } from 'ml-matrix';
import { indices } from '../../core/arrays.ts';
import { dot } from '../statistics.ts';
import { addRows, addScaled, zeros } from './sparse-row.ts';

/** A leverage above this is 1: the fit passes through the cluster, whose residuals then tell nothing. */
export const FULL_LEVERAGE = 1 - 1e-7;
/** Below this sum of leverages, a few terms of a power series do. All but 100 P clusters are below it. */
const SMALL_LEVERAGE = 0.01;

export interface Correction {
  /** M x M: f(S B). */
  readonly matrix: readonly Float64Array[];
  /** For a large cluster: H's eigenvalues, and for each the M weights that give a quantity's part along it. */
  readonly directions?: readonly { leverage: number; weights: Float64Array }[];
  /** The sum of H's eigenvalues. */
  readonly leverage: number;
}

/** A cluster's S and B, and room for their product, all M x M. `places` are the numbers up to M. */
export type Block = ReturnType<typeof createBlock>;

export function createBlock(M: number) {
  return { gram: zeros(M, M), bread: zeros(M, M), product: zeros(M, M), places: indices(M) };
}

function bySeries({ gram, bread, product, places }: Block, leverage: number): Correction {
  function times(
    left: readonly Float64Array[],
    right: readonly Float64Array[],
    scale: number,
    into = zeros(left.length, left.length),
  ) {
    into.forEach((row, a) => {
      addRows(row.fill(0), left[a], right, places);
      for (let b = 0; b < row.length; b++) row[b] *= scale;
    });
    return into;
  }
  const half = times(gram, bread, 0.5, product);
  const terms = [half];
  for (let power = 1; leverage ** (power + 1) > 1e-7; power++)
    terms.push(times(terms.at(-1)!, half, (2 * power + 1) / (power + 1)));
  half.forEach((row, a) => {
    for (let t = 1; t < terms.length; t++) addScaled(row, 1, terms[t][a]);
    row[a] += 1;
  });
  return { matrix: half, leverage };
}

/** With B = L L' and L' S L = U D U', f(S B) = L'^-1 U f(D) U' L'. */
function byEigenvalues({ gram, bread }: Block, leverage: number): Correction {
  const symmetric = (matrix: Matrix) => Matrix.add(matrix, matrix.transpose()).mul(0.5);
  const lower = new CholeskyDecomposition(symmetric(new Matrix([...bread]))).lowerTriangularMatrix;
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(
    symmetric(
      lower
        .transpose()
        .mmul(new Matrix([...gram]))
        .mmul(lower),
    ),
    { assumeSymmetric: true },
  );
  const left = inverse(lower).transpose().mmul(eigenvectorMatrix);
  const right = lower.mmul(eigenvectorMatrix);
  const matrix = zeros(gram.length, gram.length);
  const directions = realEigenvalues.map((value, j) => {
    const weights = Float64Array.from(left.getColumn(j));
    const along = Float64Array.from(right.getColumn(j));
    if (value < FULL_LEVERAGE)
      weights.forEach((weight, a) => addScaled(matrix[a], weight / Math.sqrt(1 - value), along));
    return { leverage: value, weights };
  });
  return { matrix, directions: directions.filter((each) => each.leverage > 1e-12), leverage };
}

/** The result holds until the block is used again. */
export function correctLeverage(block: Block): Correction {
  const leverage = block.gram.reduce((total, row, a) => total + dot(row, block.bread[a]), 0);
  return (leverage < SMALL_LEVERAGE ? bySeries : byEigenvalues)(block, leverage);
}
