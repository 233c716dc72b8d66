// Both functions step x up to 10 by their recurrence, where the asymptotic series is good to 1e-13. x > 0.

export function digamma(x: number): number {
  let shift = 0;
  for (; x < 10; x++) shift -= 1 / x;
  const s = 1 / (x * x);
  const series = s * (1 / 12 - s * (1 / 120 - s * (1 / 252 - s * (1 / 240 - s / 132))));
  return shift + Math.log(x) - 0.5 / x - series;
}

export function logGamma(x: number): number {
  let product = 1;
  for (; x < 10; x++) product *= x;
  const s = 1 / (x * x);
  const series = (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s * (1 / 1680 - s / 1188)))) / x;
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + series - Math.log(product);
}

/**
 * One entry's part of a Dirichlet's E[log p] - E[log q], for a posterior parameter x and its prior. Summed over
 * the entries, less the same for their totals, it is -KL(q, p) plus a constant of the prior. The added x cancels
 * in that difference, and keeps each term small enough for f32.
 */
export function dirichletTerm(x: number, prior: number): number {
  return logGamma(x) - (x - prior) * digamma(x) + x;
}
