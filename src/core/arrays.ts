export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** 0, 1, ..., length - 1. */
export function indices(length: number): number[] {
  return Array.from({ length }, (_, i) => i);
}

/** The positions of the `count` largest values, largest first; of equal values, the earlier first. */
export function largest(values: ArrayLike<number>, count: number): number[] {
  const descending = (a: number, b: number) => values[b] - values[a] || a - b;
  let best: number[] = [];
  let least = -Infinity;
  for (let i = 0; i < values.length && count > 0; i++) {
    if (values[i] < least) continue;
    if (best.push(i) < 4 * count) continue;
    best = best.toSorted(descending).slice(0, count);
    least = values[best[count - 1]];
  }
  return best.toSorted(descending).slice(0, count);
}

/** Copies rows between arrays whose rows differ in length, as far as the shorter row goes. */
export function copyRows(to: Float32Array, toWidth: number, from: Float32Array, fromWidth: number): void {
  if (toWidth === fromWidth) return to.set(from);
  const width = Math.min(toWidth, fromWidth);
  for (let i = 0, j = 0; i < from.length; i += fromWidth, j += toWidth) {
    for (let k = 0; k < width; k++) to[j + k] = from[i + k];
  }
}
