// The two passes of drawTopics over rows first..end. Between them the host finds each column's maximum.
import { MIN_WEIGHT, OWN, trim } from './dense';
import { address, PRIOR, stride } from './job';
import { nextWords, uniform, wordsAt } from './random';
import { add, all, atLeast, div, exp, horner, log, mul, sub } from './simd';

/** A standard normal from two uniforms (Box and Muller), with Taylor's series for the sine of a half turn. */
// @inline
function normal(u: v128, v: v128): v128 {
  const angle = mul(sub(v, all(0.5)), all(3.14159265));
  const s = mul(angle, angle);
  const series = horner(
    horner(horner(horner(all(1.0 / 362880), s, -1.0 / 5040), s, 1.0 / 120), s, -1.0 / 6),
    s,
    1,
  );
  return mul(f32x4.sqrt(mul(all(-2), log(u))), mul(angle, series));
}

/** As drawLogGamma in src/core/random.ts. All lanes draw again until each has had a draw accepted. */
// @inline
function drawLogGamma(shape: v128, words: v128): v128 {
  const one = all(1);
  const isSmall = f32x4.lt(shape, one);
  const boost = v128.and(div(log(uniform(words)), shape), isSmall);
  const d = add(sub(shape, all(1.0 / 3)), v128.and(one, isSmall));
  const c = div(one, f32x4.sqrt(mul(all(9), d)));
  let logCube = all(0),
    accepted = logCube;
  do {
    const first = nextWords(words),
      second = nextWords(first);
    words = nextWords(second);
    const x = normal(uniform(first), uniform(second));
    const root = atLeast(add(one, mul(c, x)), all(1e-10));
    // log v + 1 - v for v = root^3, written in w = root - 1 so that a large d keeps its digits.
    const w = sub(root, one),
      logV = mul(all(3), log(root));
    const gap = sub(logV, mul(w, horner(add(w, all(3)), w, 3)));
    const passes = f32x4.lt(log(uniform(words)), add(mul(mul(x, x), all(0.5)), mul(d, gap)));
    logCube = v128.bitselect(logCube, logV, accepted);
    accepted = v128.or(accepted, passes);
  } while (!i32x4.all_true(accepted));
  return add(add(log(d), logCube), boost);
}

export function drawLogGammas(first: usize, end: usize): void {
  const bytes = stride(),
    out = address(OWN),
    counts = address(OWN + 1),
    terms = address(OWN + 2),
    key = address(OWN + 3);
  for (let r = first; r < end; r++) {
    const prior = v128.load32_splat(terms + (r << 4), PRIOR);
    for (let at = r * bytes, stop = at + bytes; at < stop; at += 16) {
      v128.store(out + at, drawLogGamma(add(v128.load(counts + at), prior), wordsAt(at >> 2, key)));
    }
  }
}

export function exponentiate(first: usize, end: usize): void {
  const bytes = stride(),
    maxima = address(OWN + 1),
    least = all(MIN_WEIGHT);
  for (let row = address(OWN) + first * bytes, stop = address(OWN) + end * bytes; row < stop; row += bytes) {
    for (let k: usize = 0; k < bytes; k += 16) {
      v128.store(row + k, atLeast(exp(sub(v128.load(row + k), v128.load(maxima + k))), least));
    }
    trim(row);
  }
}
