// B-splines with knots at quantiles, as R's `bs` and stm's `s` make them.
import { indices } from '../../core/arrays.ts';

export interface Spline {
  /** The basis functions, less the first, which the intercept stands for. */
  readonly width: number;
  readonly degree: number;
  /** Writes the degree + 1 functions that are not zero at x, and returns the number of the first, from -1. */
  evaluate(x: number, values: Float64Array): number;
}

function innerQuantiles(sorted: Float64Array, count: number): number[] {
  return indices(count).map((i) => {
    const at = ((sorted.length - 1) * (i + 1)) / (count + 1);
    const below = Math.floor(at);
    return sorted[below] + (at - below) * (sorted[below + 1] - sorted[below]);
  });
}

/** `sorted` has the value of each text, and `distinct` each of them once. `df` is less than their number. */
export function createSpline(sorted: Float64Array, distinct: Float64Array, df: number): Spline {
  const degree = Math.min(df, 3);
  const [least, greatest] = [sorted[0], sorted[sorted.length - 1]];
  let inner = innerQuantiles(sorted, df - degree);
  // Where many texts share a value, knots would fall together and leave a function without data.
  const isCrowded = [...inner, greatest].some((knot, i) => knot === (inner[i - 1] ?? least));
  if (isCrowded) inner = innerQuantiles(distinct, df - degree);
  const repeated = (end: number) => indices(degree + 1).map(() => end);
  const knots = Float64Array.from([...repeated(least), ...inner, ...repeated(greatest)]);

  /** De Boor's recurrence. */
  function evaluate(x: number, values: Float64Array): number {
    let span = degree;
    while (span < df && x >= knots[span + 1]) span++;
    values[0] = 1;
    for (let order = 1; order <= degree; order++) {
      let carried = 0;
      for (let r = 0; r < order; r++) {
        const left = knots[span + 1 + r - order];
        const right = knots[span + 1 + r];
        const scaled = values[r] / (right - left);
        values[r] = carried + (right - x) * scaled;
        carried = (x - left) * scaled;
      }
      values[order] = carried;
    }
    return span - degree - 1;
  }
  return { width: df, degree, evaluate };
}
