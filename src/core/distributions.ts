// The beta and t distributions. stdlib's would add over 130 packages to every installation, so only the tests use them,
// as the measure of these.
import { logGamma } from './special.ts';

/** Keeps a denominator of the continued fraction from 0. */
const TINY = 1e-300;
/** The fraction takes about the square root of its larger parameter in steps. */
const MAX_STEPS = 1e6;
/** From here on, t is normal to seven digits, and larger logs of the gamma function would lose more than that. */
const MAX_DF = 1e7;

/** The incomplete beta function's continued fraction (DLMF 8.17.22), by Lentz's method. */
function continuedFraction(x: number, a: number, b: number): number {
  let value = 1;
  let numerators = 1;
  let denominators = 0;
  for (let step = 1; step < MAX_STEPS; step++) {
    const m = step >> 1;
    const term =
      (x * (step % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m))) / ((a + step - 1) * (a + step));
    denominators = 1 / (1 + term * denominators || TINY);
    numerators = 1 + term / numerators || TINY;
    value *= numerators * denominators;
    if (step % 2 === 1 && Math.abs(numerators * denominators - 1) < 1e-15) break;
  }
  return 1 / value;
}

/** P(X <= x) for X ~ Beta(a, b). It takes log(x / (1 - x)), which stays exact near both 0 and 1. */
function betaCdf(logOdds: number, a: number, b: number): number {
  const [logX, logRest] = [-logOdds, logOdds].map(
    (z) => -Math.max(z, 0) - Math.log1p(Math.exp(-Math.abs(z))),
  );
  const front = Math.exp(a * logX + b * logRest + logGamma(a + b) - logGamma(a) - logGamma(b));
  // The fraction converges quickly only below the mean.
  return Math.exp(logX) < (a + 1) / (a + b + 2)
    ? (front * continuedFraction(Math.exp(logX), a, b)) / a
    : 1 - (front * continuedFraction(Math.exp(logRest), b, a)) / b;
}

/** The log-odds at which `betaCdf` is p, by bisection over all that a double can tell from 0 and 1. */
function logOddsAt(p: number, a: number, b: number): number {
  let low = -750;
  let high = 750;
  while (high - low > 1e-12) {
    const middle = (low + high) / 2;
    if (betaCdf(middle, a, b) < p) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** 0 < p < 1. NaN unless a and b are above 0. */
export function betaQuantile(p: number, a: number, b: number): number {
  return a > 0 && b > 0 ? 1 / (1 + Math.exp(-logOddsAt(p, a, b))) : NaN;
}

/** Student's t. With df degrees of freedom, df / (df + t²) is Beta(df / 2, 1 / 2). NaN unless df is above 0. */
export function tCdf(t: number, df: number): number {
  if (Number.isNaN(t) || !(df > 0)) return NaN;
  const capped = Math.min(df, MAX_DF);
  const tail = betaCdf(Math.log(capped / t ** 2), capped / 2, 0.5) / 2;
  return t < 0 ? tail : 1 - tail;
}

/** 0 < p < 1. */
export function tQuantile(p: number, df: number): number {
  if (!(df > 0)) return NaN;
  const capped = Math.min(df, MAX_DF);
  const logOdds = logOddsAt(2 * Math.min(p, 1 - p), capped / 2, 0.5);
  return Math.sign(p - 0.5) * Math.sqrt(capped * Math.exp(-logOdds));
}
