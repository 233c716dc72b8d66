// The kernels of src/engine/reference/dense.ts, each over rows first..end. Their own arguments start at OWN.
import { address, PRIOR, real, stride, TOKENS, TOPICS } from './job';
import {
  add,
  all,
  atLeast,
  clearBytes,
  digamma,
  dirichletTerm,
  div,
  exp,
  log,
  mul,
  sub,
  sumOf,
} from './simd';

export const ROWS = 0;
export const ROWS_PER_TASK = 1;
/** An f64 for each task's part of the total. */
export const TASK_TOTALS = 2;
export const OWN = 3;

export const MIN_WEIGHT: f32 = 1e-18;

export function clear(first: usize, end: usize): void {
  clearBytes(address(OWN) + first * stride(), (end - first) * stride());
}

export function blend(first: usize, end: usize): void {
  const out = address(OWN),
    x = address(OWN + 1),
    y = address(OWN + 2);
  const a = all(real(OWN + 3)),
    b = all(real(OWN + 4)),
    floor = all(real(OWN + 5));
  for (let at = first * stride(), stop = end * stride(); at < stop; at += 16) {
    const value = v128.load(x + at);
    v128.store(out + at, f32x4.pmax(add(mul(a, value), mul(b, v128.load(y + at))), mul(floor, value)));
  }
}

/** Folds the rows into row `task` of the output, by sum or by maximum, so that repeating it folds a table. */
export function foldRows(task: usize, first: usize, end: usize): void {
  const bytes = stride();
  const out = address(OWN) + task * bytes,
    table = address(OWN + 1),
    start = all(real(OWN + 2));
  const isMaximum = address(OWN + 3) !== 0;
  for (let k: usize = 0; k < bytes; k += 16) v128.store(out + k, v128.and(start, isTopic(k)));
  for (let row = table + first * bytes, stop = table + end * bytes; row < stop; row += bytes) {
    for (let k: usize = 0; k < bytes; k += 16) {
      const folded = v128.load(out + k),
        x = v128.load(row + k);
      v128.store(out + k, isMaximum ? f32x4.pmax(folded, x) : add(folded, x));
    }
  }
}

/** All ones in the lanes at byte k of a row that are topics, and not padding. */
// @inline
export function isTopic(k: usize): v128 {
  return i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(load<i32>(TOPICS) - i32(k >> 2)));
}

// The arguments that the weight kernels share. An absent alpha is a row of zeros, and absent totals are 0.
const OUT = OWN;
const COUNTS = OWN + 1;
const TERMS = OWN + 2;
const ALPHA = OWN + 3;
const TOTALS = OWN + 4;
const PARAMETER = OWN + 5;

// @inline
function rowPrior(r: usize): v128 {
  return v128.load32_splat(address(TERMS) + (r << 4), PRIOR);
}

function rowTotal(r: usize): f32 {
  const bytes = stride(),
    counts = address(COUNTS) + r * bytes,
    alpha = address(ALPHA);
  let total = all(0);
  for (let k: usize = 0; k < bytes; k += 16)
    total = add(total, add(v128.load(counts + k), v128.load(alpha + k)));
  return sumOf(total) + f32x4.extract_lane(rowPrior(r), 0) * f32(load<i32>(TOPICS));
}

/** Clears the padding at the end of a row, which the sweep relies on. */
// @inline
export function trim(row: usize): void {
  const k = stride() - 16;
  v128.store(row + k, v128.and(v128.load(row + k), isTopic(k)));
}

/** Raises a row to a power, 0 staying 0. Two short loops overlap their iterations better than one long one. */
function raise(row: usize, power: v128): void {
  const end = row + stride(),
    zero = all(0),
    least = all(-80);
  for (let at = row; at < end; at += 16) {
    const x = v128.load(at);
    v128.store(at, v128.bitselect(mul(power, log(x)), least, f32x4.gt(x, zero)));
  }
  for (let at = row; at < end; at += 16) v128.store(at, exp(v128.load(at)));
}

export function normalise(first: usize, end: usize): void {
  const bytes = stride(),
    alpha = address(ALPHA),
    totals = address(TOTALS),
    power = real(PARAMETER);
  const zero = all(0),
    least = all(MIN_WEIGHT);
  for (let r = first; r < end; r++) {
    const out = address(OUT) + r * bytes,
      counts = address(COUNTS) + r * bytes;
    const prior = rowPrior(r),
      ofRow = totals ? zero : all(rowTotal(r));
    for (let k: usize = 0; k < bytes; k += 16) {
      const total = totals ? v128.load(totals + k) : ofRow;
      const x = add(v128.load(counts + k), add(prior, v128.load(alpha + k)));
      v128.store(out + k, v128.and(div(x, total), f32x4.gt(total, zero)));
    }
    if (power !== 1) raise(out, all(power));
    for (let k: usize = 0; k < bytes; k += 16) v128.store(out + k, atLeast(v128.load(out + k), least));
    trim(out);
  }
}

export function expDigamma(first: usize, end: usize, scratch: usize): f64 {
  const bytes = stride(),
    alpha = address(ALPHA),
    totals = address(TOTALS);
  // What each column's digamma loses; a padding column loses so much that it is never a row's largest.
  for (let k: usize = 0; k < bytes; k += 16) {
    v128.store(
      scratch + k,
      v128.bitselect(totals ? digamma(v128.load(totals + k)) : all(0), all(1e30), isTopic(k)),
    );
  }
  let shifts: f64 = 0;
  for (let r = first; r < end; r++) {
    const out = address(OUT) + r * bytes,
      counts = address(COUNTS) + r * bytes,
      prior = rowPrior(r);
    const ofRow: f32 = totals ? 0 : f32x4.extract_lane(digamma(all(rowTotal(r))), 0);
    let top = all(-Infinity);
    for (let k: usize = 0; k < bytes; k += 16) {
      const x = add(v128.load(counts + k), add(prior, v128.load(alpha + k)));
      const e = sub(digamma(x), v128.load(scratch + k));
      v128.store(out + k, e);
      top = f32x4.pmax(top, e);
    }
    top = f32x4.pmax(top, f32x4.shuffle(top, top, 2, 3, 0, 1));
    top = f32x4.pmax(top, f32x4.shuffle(top, top, 1, 0, 3, 2));
    for (let k: usize = 0; k < bytes; k += 16) {
      v128.store(out + k, atLeast(exp(sub(v128.load(out + k), top)), all(MIN_WEIGHT)));
    }
    trim(out);
    shifts += f64(load<f32>(address(TERMS) + (r << 4), TOKENS)) * (f64(f32x4.extract_lane(top, 0)) - ofRow);
  }
  return shifts;
}

/** A prior total of 0 asks for the collapsed model's terms, in which each value is its own prior. */
// @inline
function termOf(x: v128, prior: v128): v128 {
  return dirichletTerm(x, real(PARAMETER) === 0 ? x : prior);
}

export function dirichletTerms(first: usize, end: usize): f64 {
  const bytes = stride(),
    alpha = address(ALPHA),
    totals = address(TOTALS),
    priorTotal = all(real(PARAMETER));
  let total: f64 = 0;
  for (let k: usize = 0; k < bytes && totals && first === 0; k += 16) {
    total -= sumOf(v128.and(termOf(v128.load(totals + k), priorTotal), isTopic(k)));
  }
  for (let r = first; r < end; r++) {
    const counts = address(COUNTS) + r * bytes,
      ofRow = rowPrior(r);
    let terms = all(0);
    for (let k: usize = 0; k < bytes; k += 16) {
      const prior = add(ofRow, v128.load(alpha + k));
      terms = add(terms, v128.and(termOf(add(v128.load(counts + k), prior), prior), isTopic(k)));
    }
    total += sumOf(terms);
    if (!totals) total -= f32x4.extract_lane(termOf(all(rowTotal(r)), priorTotal), 0);
  }
  return total;
}
