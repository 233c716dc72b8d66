// The sums over texts from which topics' correlations and their errors are made.
import type { Pacer } from '../../core/pacer.ts';

/** Of texts' shares y. Only the cells of the K x K tables with j < k are filled, at j K + k. */
export interface PairSums {
  readonly texts: number;
  readonly clusters: number;
  /** K: the mean and the standard deviation of y. */
  readonly means: Float64Array;
  readonly deviations: Float64Array;
  /** K x K: the mean of y_j y_k, and the variance of that mean. */
  readonly together: Float64Array;
  readonly variances: Float64Array;
}

/** Shares under this add nothing that shows, and skipping them saves most of the K x K work. */
const LEAST_SHARE = 0.001;

/** `clusters` lists each cluster's texts, and `sharesOf` gives a text's K shares. */
export async function sumPairs(
  K: number,
  clusters: Iterable<readonly number[]>,
  sharesOf: (text: number) => ArrayLike<number>,
  pacer: Pacer,
): Promise<PairSums> {
  const [means, squares] = [new Float64Array(K), new Float64Array(K)];
  // With S a cluster's sum of y_j y_k and n its texts: the sums of S, of S squared and of n S.
  const [together, variances, weighted, ofCluster] = [0, 0, 0, 0].map(() => new Float64Array(K * K));
  const present = new Int32Array(K);
  const cells: number[] = [];
  let [texts, count, sizeSquares] = [0, 0, 0];

  function addText(shares: ArrayLike<number>): void {
    let size = 0;
    for (let k = 0; k < K; k++) {
      means[k] += shares[k];
      squares[k] += shares[k] ** 2;
      if (shares[k] < LEAST_SHARE) continue;
      for (let i = 0; i < size; i++) {
        const cell = present[i] * K + k;
        if (ofCluster[cell] === 0) cells.push(cell);
        ofCluster[cell] += shares[present[i]] * shares[k];
      }
      present[size++] = k;
    }
  }

  function endCluster(size: number): void {
    for (const cell of cells) {
      together[cell] += ofCluster[cell];
      variances[cell] += ofCluster[cell] ** 2;
      weighted[cell] += size * ofCluster[cell];
      ofCluster[cell] = 0;
    }
    cells.length = 0;
    sizeSquares += size * size;
    count++;
  }

  for (const members of clusters) {
    for (const t of members) {
      addText(sharesOf(t));
      if (++texts % 16 === 0 && pacer.due) await pacer.pause();
    }
    endCluster(members.length);
  }
  await pacer.each(K, 1, (j) => {
    means[j] /= texts;
    for (let cell = j * K + j + 1; cell < (j + 1) * K; cell++) {
      const mean = (together[cell] /= texts);
      const scatter = variances[cell] - 2 * mean * weighted[cell] + mean ** 2 * sizeSquares;
      variances[cell] = (Math.max(scatter, 0) * count) / (count - 1) / texts ** 2;
    }
  });
  const deviations = squares.map((square, k) => Math.sqrt(Math.max(square / texts - means[k] ** 2, 0)));
  return { texts, clusters: count, means, deviations, together, variances };
}
