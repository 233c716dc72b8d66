// Short names for f32x4 arithmetic, and the functions that WebAssembly lacks.

// @inline
export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

// @inline
export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

// @inline
export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

// @inline
export function div(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

// @inline
export function all(x: f32): v128 {
  return f32x4.splat(x);
}

// @inline
export function addTo(address: usize, x: v128): void {
  v128.store(address, add(v128.load(address), x));
}

/** memory.fill is avoided, since a thread may check it against a size from before the memory grew. */
// @inline
export function clearBytes(start: usize, bytes: usize): void {
  for (let at = start, end = start + bytes; at < end; at += 16) v128.store(at, all(0));
}

// Floats order as integers unless both are negative. An integer comparison is one instruction on every
// processor, where f32x4.max takes eight on x86 to honour NaN.

// @inline
export function atLeast(x: v128, nonNegative: v128): v128 {
  return i32x4.max_s(x, nonNegative);
}

// @inline
export function atMost(x: v128, nonNegative: v128): v128 {
  return i32x4.min_s(x, nonNegative);
}

/** a x + b. */
// @inline
export function horner(a: v128, x: v128, b: f32): v128 {
  return add(mul(a, x), all(b));
}

/** Lanes (a0 + a2, b0 + b2, a1 + a3, b1 + b3). */
// @inline
function halve(a: v128, b: v128): v128 {
  return add(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
}

/** The sums of four vectors' lanes. Each is added in the same order, whichever place it takes. */
// @inline
export function sums(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = halve(a, b);
  const cd = halve(c, d);
  return add(f32x4.shuffle(ab, cd, 0, 1, 4, 5), f32x4.shuffle(ab, cd, 2, 3, 6, 7));
}

// @inline
export function sumOf(x: v128): f32 {
  return f32x4.extract_lane(sums(x, x, x, x), 0);
}

/** Adds the lanes one by one, so that a total does not depend on how its terms were grouped in fours. */
// @inline
export function addLanes(total: f64, x: v128): f64 {
  const half = total + f32x4.extract_lane(x, 0) + f32x4.extract_lane(x, 1);
  return half + f32x4.extract_lane(x, 2) + f32x4.extract_lane(x, 3);
}

// V8 rebuilds a vector constant with three instructions at every use, so the hottest ones are loaded instead.
// The polynomials are Chebyshev interpolants, highest power first: of log(1 + t) / t for 1 + t from sqrt(1/2)
// to sqrt(2), and of exp(t) for |t| up to log(2) / 2. Both are good to 2e-7.
const LOG = memory.data<f32>([
  -0.098953507, 0.16126248, -0.17278206, 0.19913348, -0.24968907, 0.33334606, -0.50000375, 1,
]);
const EXP = memory.data<f32>([0.0083691485, 0.041917507, 0.16666505, 0.49998869, 1, 1]);
const SQRT_HALF = memory.data<f32>([0.70710678]);
const ONE = memory.data<f32>([1]);
const LOG_2 = memory.data<f32>([0.69314718, 0.693359375, -2.1219444e-4]);
const LOG2_E = memory.data<f32>([1.44269504]);
const LEAST_EXPONENT = memory.data<f32>([-80]);
/** Adding 1.5 x 2^23 rounds to a whole number, and leaves it in the low bits. */
const ROUNDER = memory.data<f32>([12582912]);

// @inline
function constant(table: usize, index: usize = 0): v128 {
  return v128.load32_splat(table + (index << 2));
}

/** c0 t + c1, for the two coefficients at `index`. */
// @inline
function linear(t: v128, table: usize, index: usize): v128 {
  return add(mul(constant(table, index), t), constant(table, index + 1));
}

/** For positive normal x. */
// @inline
export function log(x: v128): v128 {
  const exponent = i32x4.shr_s(i32x4.sub(x, constant(SQRT_HALF)), 23);
  const t = sub(i32x4.sub(x, i32x4.shl(exponent, 23)), constant(ONE));
  const s = mul(t, t);
  const high = add(mul(linear(t, LOG, 0), s), linear(t, LOG, 2));
  const low = add(mul(linear(t, LOG, 4), s), linear(t, LOG, 6));
  return add(mul(t, add(mul(high, mul(s, s)), low)), mul(f32x4.convert_i32x4_s(exponent), constant(LOG_2)));
}

/** For x up to 80; anything under -80 is taken as -80. */
// @inline
export function exp(value: v128): v128 {
  const x = f32x4.pmax(value, constant(LEAST_EXPONENT));
  const shifted = add(mul(x, constant(LOG2_E)), constant(ROUNDER));
  const n = sub(shifted, constant(ROUNDER));
  const t = sub(sub(x, mul(n, constant(LOG_2, 1))), mul(n, constant(LOG_2, 2)));
  const s = mul(t, t);
  const series = add(mul(add(mul(linear(t, EXP, 0), s), linear(t, EXP, 2)), s), linear(t, EXP, 4));
  return i32x4.add(series, i32x4.shl(shifted, 23));
}

/** log(x + 4) - digamma(x), by four steps of the recurrence and then the asymptotic series. */
// @inline
function digammaGap(x: v128): v128 {
  const u = mul(x, add(x, all(3)));
  const numerator = horner(x, all(2), 3);
  const steps = add(div(numerator, u), div(numerator, add(u, all(2))));
  const r = div(all(1), add(x, all(4)));
  const s = mul(r, r);
  const series = horner(horner(horner(all(-1.0 / 240), s, 1.0 / 252), s, -1.0 / 120), s, 1.0 / 12);
  return add(steps, mul(r, horner(series, r, 0.5)));
}

// @inline
export function digamma(x: v128): v128 {
  return sub(log(add(x, all(4))), digammaGap(x));
}

/** As in src/core/special.ts, with Stirling's series at x + 4 and the large terms cancelled by hand. */
// @inline
export function dirichletTerm(x: v128, prior: v128): v128 {
  const y = add(x, all(4));
  const r = div(all(1), y);
  const s = mul(r, r);
  const u = mul(x, add(x, all(3)));
  const steps = log(mul(mul(u, s), mul(add(u, all(2)), s)));
  const series = horner(horner(horner(all(1.0 / 1260), s, -1.0 / 360), s, 1.0 / 12), r, 0.91893853 - 4);
  const stirling = add(sub(mul(sub(prior, all(0.5)), log(y)), steps), series);
  return add(stirling, mul(sub(x, prior), digammaGap(x)));
}
