// The sweep of src/engine/reference/sweep.ts. Non-zeros are taken four at a time, which hides the latency of
// their rows and shares the document's loads, but each is computed and added as if it were alone.
import {
  ALPHA,
  COUNTS,
  DOCUMENTS,
  OWN,
  scaleAt,
  TOPIC_TOTALS,
  WORD_IDS,
  WORD_SUMS,
  WORDS,
} from './arguments';
import { address, KEPT, OTHERS, PRIOR, stride } from './job';
import { add, addTo, all, atLeast, atMost, clearBytes, div, log, mul, sub, sumOf, sums } from './simd';

// The arguments after those of arguments.ts.
const DOCUMENT_SUMS = OWN;
const DOCUMENT_TERMS = OWN + 1;
const WORD_TERMS = OWN + 2;
/** The bytes from one document's alpha to the next: 0 where they share it. */
const ALPHA_STRIDE = OWN + 3;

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

/** The product rule's r is kept this many times too large, so that a count over a tiny normaliser is finite. */
const LIFT: f32 = 1099511627776;

/** Stores the product rule's r for four words' rows, and returns their normalisers. */
// @inline
function multiply(document: usize, w0: usize, w1: usize, w2: usize, w3: usize): v128 {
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
function prepareDocument(document: usize, alpha: usize, kept: v128): f32 {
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
function guessDots(w0: usize, w1: usize, w2: usize, w3: usize): v128 {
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

/**
 * Stores one word's leave-one-out r at `slot`, and returns its sums by lane. The token's own share m q_k is
 * (n_wk slope + base) GUESS_k. With `fixed` the word's counts do not hold it.
 */
// @inline
function leaveOut(
  fixed: bool,
  slot: usize,
  word: usize,
  terms: usize,
  slope: v128,
  base: v128,
  others: v128,
): v128 {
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
function accumulate(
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

// @inline
function gather(t0: usize, t1: usize, t2: usize, t3: usize): v128 {
  return v128.load32_lane(t3, v128.load32_lane(t2, v128.load32_lane(t1, v128.load32_splat(t0), 1), 2), 3);
}

/** Sweeps non-zeros first..end of document d, and returns `total` plus their c log Z. */
// @inline
function sweepRun(leaveOneOut: bool, fixed: bool, d: usize, first: usize, end: usize, total: f64): f64 {
  const bytes = stride();
  const ids = address(WORD_IDS),
    counts = address(COUNTS);
  const words = address(WORDS),
    wordSums = address(WORD_SUMS),
    wordTerms = address(WORD_TERMS);
  const document = address(DOCUMENTS) + d * bytes,
    documentSums = address(DOCUMENT_SUMS) + d * bytes;
  const terms = address(DOCUMENT_TERMS) + (d << 4);
  const alpha = address(ALPHA) + d * address(ALPHA_STRIDE);
  const guessTotal: f32 = leaveOneOut ? prepareDocument(document, alpha, v128.load32_splat(terms, KEPT)) : 0;

  for (let i = first; i < end; i += 4) {
    // Places past the end repeat the last word with a count of 0, which adds exactly nothing.
    const size = end - i;
    const id0 = load<u32>(ids + (i << 2)),
      id1 = load<u32>(ids + (min(i + 1, end - 1) << 2));
    const id2 = load<u32>(ids + (min(i + 2, end - 1) << 2)),
      id3 = load<u32>(ids + (min(i + 3, end - 1) << 2));
    const c = v128.and(v128.load(counts + (i << 2)), i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(i32(size))));
    const o0 = id0 * bytes,
      o1 = id1 * bytes,
      o2 = id2 * bytes,
      o3 = id3 * bytes;

    let z: v128;
    if (leaveOneOut) {
      const t0 = wordTerms + (id0 << 4),
        t1 = wordTerms + (id1 << 4);
      const t2 = wordTerms + (id2 << 4),
        t3 = wordTerms + (id3 << 4);
      const kept = fixed ? all(1) : gather(t0 + KEPT, t1 + KEPT, t2 + KEPT, t3 + KEPT);
      const eta = gather(t0 + PRIOR, t1 + PRIOR, t2 + PRIOR, t3 + PRIOR);
      const dots = guessDots(words + o0, words + o1, words + o2, words + o3);
      const toShare = div(atMost(c, all(1)), add(mul(dots, kept), mul(eta, all(guessTotal))));
      const s = mul(kept, toShare),
        b = mul(eta, toShare);
      const others = v128.load32_splat(terms, OTHERS);
      const z0 = leaveOut(
        fixed,
        R0,
        words + o0,
        t0,
        all(f32x4.extract_lane(s, 0)),
        all(f32x4.extract_lane(b, 0)),
        others,
      );
      let z1 = z0,
        z2 = z0,
        z3 = z0;
      if (size > 1)
        z1 = leaveOut(
          fixed,
          R1,
          words + o1,
          t1,
          all(f32x4.extract_lane(s, 1)),
          all(f32x4.extract_lane(b, 1)),
          others,
        );
      if (size > 2)
        z2 = leaveOut(
          fixed,
          R2,
          words + o2,
          t2,
          all(f32x4.extract_lane(s, 2)),
          all(f32x4.extract_lane(b, 2)),
          others,
        );
      if (size > 3)
        z3 = leaveOut(
          fixed,
          R3,
          words + o3,
          t3,
          all(f32x4.extract_lane(s, 3)),
          all(f32x4.extract_lane(b, 3)),
          others,
        );
      z = sums(z0, z1, z2, z3);
    } else {
      z = multiply(document, words + o0, words + o1, words + o2, words + o3);
    }
    accumulate(fixed, div(c, z), documentSums, wordSums + o0, wordSums + o1, wordSums + o2, wordSums + o3);

    const logs = mul(c, log(leaveOneOut ? z : mul(z, all(1 / LIFT))));
    total = total + f32x4.extract_lane(logs, 0) + f32x4.extract_lane(logs, 1);
    total = total + f32x4.extract_lane(logs, 2) + f32x4.extract_lane(logs, 3);
  }
  return total;
}

// The four specialisations. They are exported so that each stays a small function of its own, which an engine
// optimises within milliseconds and swaps in at the next document.
export function productRun(d: usize, first: usize, end: usize, total: f64): f64 {
  return sweepRun(false, false, d, first, end, total);
}
export function fixedProductRun(d: usize, first: usize, end: usize, total: f64): f64 {
  return sweepRun(false, true, d, first, end, total);
}
export function leaveOneOutRun(d: usize, first: usize, end: usize, total: f64): f64 {
  return sweepRun(true, false, d, first, end, total);
}
export function fixedLeaveOneOutRun(d: usize, first: usize, end: usize, total: f64): f64 {
  return sweepRun(true, true, d, first, end, total);
}

export function beginSweepTile(threadScratch: usize): void {
  scratch = threadScratch;
  scratchEnd = scratch + (stride() >> 4) * SLOT;
  for (let at = scratch, k: usize = 0; at < scratchEnd; at += SLOT, k += 16) {
    if (address(TOPIC_TOTALS)) v128.store(at, scaleAt(k), SCALE);
    // A short run leaves some of these unset, and multiplies them by 0.
    for (let slot = R0; slot <= R3; slot += 16) v128.store(at + slot, all(0));
  }
}

// @inline
export function sweepDocument(d: usize, first: usize, end: usize, total: f64, isFirstLane: bool): f64 {
  if (isFirstLane) clearBytes(address(DOCUMENT_SUMS) + d * stride(), stride());
  if (first === end) return total;
  const fixed = address(WORD_SUMS) === 0;
  if (!address(ALPHA))
    return fixed ? fixedProductRun(d, first, end, total) : productRun(d, first, end, total);
  return fixed ? fixedLeaveOneOutRun(d, first, end, total) : leaveOneOutRun(d, first, end, total);
}
