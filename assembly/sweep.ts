// The sweep of src/engine/reference/sweep.ts, for one document's run of non-zeros.
import { ALPHA, countsAt, DOCUMENT_SUMS, DOCUMENTS, OWN, WORD_IDS, WORD_SUMS, WORDS } from './arguments';
import { address, KEPT, OTHERS, PRIOR, stride } from './job';
import { accumulate, guessDots, leaveOut, LIFT, multiply, prepareDocument, setShares } from './quads';
import { add, addLanes, all, atMost, div, log, mul, sums } from './simd';

// The arguments after those of arguments.ts.
const DOCUMENT_TERMS = OWN + 1;
const WORD_TERMS = OWN + 2;
/** The bytes from one document's alpha to the next: 0 where they share it. */
const ALPHA_STRIDE = OWN + 3;

// @inline
function gather(t0: usize, t1: usize, t2: usize, t3: usize): v128 {
  return v128.load32_lane(t3, v128.load32_lane(t2, v128.load32_lane(t1, v128.load32_splat(t0), 1), 2), 3);
}

/** Sweeps non-zeros first..end of document d, and returns `total` plus their c log Z. */
// @inline
function sweepRun(leaveOneOut: bool, fixed: bool, d: usize, first: usize, end: usize, total: f64): f64 {
  const bytes = stride();
  const ids = address(WORD_IDS);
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
    const c = countsAt(i, size);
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
      setShares(mul(kept, toShare), mul(eta, toShare));
      const others = v128.load32_splat(terms, OTHERS);
      const z0 = leaveOut(fixed, 0, words + o0, t0, others);
      const z1 = size > 1 ? leaveOut(fixed, 1, words + o1, t1, others) : z0;
      const z2 = size > 2 ? leaveOut(fixed, 2, words + o2, t2, others) : z0;
      const z3 = size > 3 ? leaveOut(fixed, 3, words + o3, t3, others) : z0;
      z = sums(z0, z1, z2, z3);
    } else {
      z = multiply(document, words + o0, words + o1, words + o2, words + o3);
    }
    accumulate(fixed, div(c, z), documentSums, wordSums + o0, wordSums + o1, wordSums + o2, wordSums + o3);

    total = addLanes(total, mul(c, log(leaveOneOut ? z : mul(z, all(1 / LIFT)))));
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

// @inline
export function sweepDocument(d: usize, first: usize, end: usize, total: f64): f64 {
  const fixed = address(WORD_SUMS) === 0;
  if (!address(ALPHA))
    return fixed ? fixedProductRun(d, first, end, total) : productRun(d, first, end, total);
  return fixed ? fixedLeaveOneOutRun(d, first, end, total) : leaveOneOutRun(d, first, end, total);
}
