// The sweep's loops over the topics. Non-zeros are taken four at a time, which hides the latency of their rows and
// shares the document's loads, but each is computed and added as if it were alone.
import { scaleAt, TOPIC_TOTALS } from './arguments';
import { address, OTHERS, PRIOR, stride } from './job';
import { add, addTo, all, atLeast, atMost, mul, sub, sumOf, sums } from './simd';

// A thread's scratch has one slot for every four topics, so that a single pointer reaches all of these.
const COUNT: usize = 0;
const GUESS: usize = 16;
const PRIORS: usize = 32;
const SCALE: usize = 48;
const R0: usize = 64;
const R1: usize = 80;
const R2: usize = 96;
const R3: usize = 112;
const SLOT: usize = 128;

let scratch: usize = 0;
let scratchEnd: usize = 0;

export function beginSweepTile(threadScratch: usize): void {
  scratch = threadScratch;
  scratchEnd = scratch + (stride() >> 4) * SLOT;
  for (let at = scratch, k: usize = 0; at < scratchEnd; at += SLOT, k += 16) {
    if (address(TOPIC_TOTALS)) v128.store(at, scaleAt(k), SCALE);
    // A short run leaves some of these unset, and multiplies them by 0.
    for (let slot = R0; slot <= R3; slot += 16) v128.store(at + slot, all(0));
  }
}

/** The product rule's r is kept this many times too large, so that a count over a tiny normaliser is finite. */
export const LIFT: f32 = 1099511627776;

/** Stores the product rule's r for four words' rows, and returns their normalisers. */
// @inline
export function multiply(document: usize, w0: usize, w1: usize, w2: usize, w3: usize): v128 {
  const lift = v128.load32_splat(memory.data<f32>([LIFT]));
  let z0 = all(0),
    z1 = z0,
    z2 = z0,
    z3 = z0;
  let k: usize = 0;
  let at = scratch;
  const end = scratchEnd;
  do {
    const a = mul(v128.load(document + k), lift);
    const r0 = mul(a, v128.load(w0 + k)),
      r1 = mul(a, v128.load(w1 + k));
    const r2 = mul(a, v128.load(w2 + k)),
      r3 = mul(a, v128.load(w3 + k));
    v128.store(at, r0, R0);
    v128.store(at, r1, R1);
    v128.store(at, r2, R2);
    v128.store(at, r3, R3);
    z0 = add(z0, r0);
    z1 = add(z1, r1);
    z2 = add(z2, r2);
    z3 = add(z3, r3);
    k += 16;
  } while ((at += SLOT) < end);
  return sums(z0, z1, z2, z3);
}

/** Stores the document's counts and its factor of q, and returns the sum of that factor. */
// @inline
export function prepareDocument(document: usize, alpha: usize, kept: v128): f32 {
  let total = all(0);
  for (let at = scratch, end = scratchEnd; at < end; at += SLOT, document += 16, alpha += 16) {
    const n = v128.load(document),
      prior = v128.load(alpha);
    v128.store(at, prior, PRIORS);
    const guess = mul(add(mul(n, kept), prior), v128.load(at, SCALE));
    v128.store(at, n, COUNT);
    v128.store(at, guess, GUESS);
    total = add(total, guess);
  }
  return sumOf(total);
}

/** The dot products of four words' counts with the document's factor of q. */
// @inline
export function guessDots(w0: usize, w1: usize, w2: usize, w3: usize): v128 {
  let z0 = all(0),
    z1 = z0,
    z2 = z0,
    z3 = z0;
  let k: usize = 0;
  let at = scratch;
  const end = scratchEnd;
  do {
    const guess = v128.load(at, GUESS);
    z0 = add(z0, mul(guess, v128.load(w0 + k)));
    z1 = add(z1, mul(guess, v128.load(w1 + k)));
    z2 = add(z2, mul(guess, v128.load(w2 + k)));
    z3 = add(z3, mul(guess, v128.load(w3 + k)));
    k += 16;
  } while ((at += SLOT) < end);
  return sums(z0, z1, z2, z3);
}

/** Stores each of four words' slope and base: the token's own share m q_k is (n_wk slope + base) GUESS_k. */
// @inline
export function setShares(slopes: v128, bases: v128): void {
  v128.store(scratchEnd, slopes);
  v128.store(scratchEnd, bases, 16);
}

/** Stores the leave-one-out r of word `i` of the four, and returns its sums by lane. With `fixed` its counts stay whole. */
// @inline
export function leaveOut(fixed: bool, i: usize, word: usize, terms: usize, others: v128): v128 {
  const slope = v128.load32_splat(scratchEnd + (i << 2)),
    base = v128.load32_splat(scratchEnd + (i << 2), 16);
  const slot = R0 + (i << 4);
  const zero = all(0);
  const eta = v128.load32_splat(terms, PRIOR);
  const wordOthers = v128.load32_splat(terms, OTHERS);
  let z = zero;
  let at = scratch;
  const end = scratchEnd;
  do {
    const n = v128.load(word);
    const own = mul(add(mul(n, slope), base), v128.load(at, GUESS));
    const inDocument = add(
      atMost(atLeast(sub(v128.load(at, COUNT), own), zero), others),
      v128.load(at, PRIORS),
    );
    const ofWord = add(fixed ? n : atMost(atLeast(sub(n, own), zero), wordOthers), eta);
    const r = mul(mul(inDocument, v128.load(at, SCALE)), ofWord);
    v128.store(at + slot, r);
    z = add(z, r);
    word += 16;
  } while ((at += SLOT) < end);
  return z;
}

/** Adds each of the four stored r, times its lane of `weights`, to the document's sums and its word's. */
// @inline
export function accumulate(
  fixed: bool,
  weights: v128,
  document: usize,
  w0: usize,
  w1: usize,
  w2: usize,
  w3: usize,
): void {
  const c0 = f32x4.shuffle(weights, weights, 0, 0, 0, 0),
    c1 = f32x4.shuffle(weights, weights, 1, 1, 1, 1);
  const c2 = f32x4.shuffle(weights, weights, 2, 2, 2, 2),
    c3 = f32x4.shuffle(weights, weights, 3, 3, 3, 3);
  let k: usize = 0;
  let at = scratch;
  const end = scratchEnd;
  do {
    const e0 = mul(v128.load(at, R0), c0),
      e1 = mul(v128.load(at, R1), c1);
    const e2 = mul(v128.load(at, R2), c2),
      e3 = mul(v128.load(at, R3), c3);
    v128.store(document + k, add(add(add(add(v128.load(document + k), e0), e1), e2), e3));
    if (!fixed) {
      addTo(w0 + k, e0);
      addTo(w1 + k, e1);
      addTo(w2 + k, e2);
      addTo(w3 + k, e3);
    }
    k += 16;
  } while ((at += SLOT) < end);
}
