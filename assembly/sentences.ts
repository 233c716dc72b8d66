// attend of src/engine/reference/sentences.ts, for documents first..end.
import { OWN } from './dense';
import { address, OTHERS, real, stride, TOKENS } from './job';
import { add, addTo, all, atLeast, clearBytes, div, horner, log, mul, sub, sumOf, sums } from './simd';

const OFFSETS = OWN;
const COUNTS = OWN + 1;
const TERMS = OWN + 2;
const ALPHA = OWN + 3;
const SLOT_USE = OWN + 4;
const DOCUMENTS = OWN + 5;
const MEANS = OWN + 6;
const PRIORS = OWN + 7;
const CONCENTRATION = OWN + 8;
const WINDOW = OWN + 9;
const SLOT_PRIORS = OWN + 10;

// Slots are taken four at a time, and those past the last have no prior and no use, so no attention.
// The scratch holds three rows: the document's mean v, a sentence's prior mean m, and its tables over m. Then come
// the slots' priors and their attention.
let v: usize = 0;
let m: usize = 0;
let ratios: usize = 0;
let slotPriors: usize = 0;
let attention: usize = 0;
let slotBytes: usize = 0;

/** The row of `table` that slot c of sentence s looks at, or `otherwise` where it looks at the document. */
// @inline
function rowOfSlot(table: usize, s: usize, c: usize, first: usize, otherwise: usize): usize {
  return select<usize>(table + (s - c - 1) * stride(), otherwise, c < min(address(WINDOW), s - first));
}

// @inline
function weightOf(c: usize): v128 {
  return v128.load32_splat(attention + (c << 2));
}

// @inline
function mix(s: usize, first: usize): void {
  const bytes = stride(),
    use = address(SLOT_USE) + s * slotBytes,
    means = address(MEANS),
    out = m;
  let total = all(0);
  for (let at: usize = 0; at < slotBytes; at += 16)
    total = add(total, add(v128.load(use + at), v128.load(slotPriors + at)));
  total = sums(total, total, total, total);
  for (let c: usize = 0; c << 2 < slotBytes; c += 4) {
    v128.store(
      attention + (c << 2),
      div(add(v128.load(use + (c << 2)), v128.load(slotPriors + (c << 2))), total),
    );
    const e0 = weightOf(c),
      e1 = weightOf(c + 1),
      e2 = weightOf(c + 2),
      e3 = weightOf(c + 3);
    const p0 = rowOfSlot(means, s, c, first, v),
      p1 = rowOfSlot(means, s, c + 1, first, v);
    const p2 = rowOfSlot(means, s, c + 2, first, v),
      p3 = rowOfSlot(means, s, c + 3, first, v);
    for (let k: usize = 0; k < bytes; k += 16) {
      const low = add(mul(e0, v128.load(p0 + k)), mul(e1, v128.load(p1 + k)));
      const part = add(low, add(mul(e2, v128.load(p2 + k)), mul(e3, v128.load(p3 + k))));
      v128.store(out + k, c ? add(v128.load(out + k), part) : part);
    }
  }
}

/** Sends slot c its share of sentence s's tables, and returns that share's sums by lane. */
// @inline
function sendBack(s: usize, c: usize, first: usize, rho: usize): v128 {
  const source = rowOfSlot(address(MEANS), s, c, first, v),
    target = rowOfSlot(address(PRIORS), s, c, first, rho);
  const weight = weightOf(c),
    from = ratios;
  let used = all(0);
  for (let k: usize = 0, bytes = stride(); k < bytes; k += 16) {
    const share = mul(mul(weight, v128.load(source + k)), v128.load(from + k));
    addTo(target + k, share);
    used = add(used, share);
  }
  return used;
}

// @inline
function expectedTables(y: v128, concentration: v128): v128 {
  const one = all(1);
  const x = div(atLeast(sub(y, one), all(0)), add(concentration, all(0.5)));
  const series = mul(x, horner(horner(all(1.0 / 3), x, -0.5), x, 1));
  const log1p = v128.bitselect(series, log(add(one, x)), f32x4.lt(x, all(0.01)));
  return add(f32x4.pmin(y, one), mul(concentration, log1p));
}

function forward(s: usize, first: usize): void {
  const bytes = stride(),
    kappa = real(CONCENTRATION);
  const n = address(COUNTS) + s * bytes,
    f = address(MEANS) + s * bytes,
    g = address(PRIORS) + s * bytes;
  const scale = all(1 / (kappa + load<f32>(address(TERMS) + (s << 4), TOKENS)));
  mix(s, first);
  for (let k: usize = 0, mean = m; k < bytes; k += 16) {
    v128.store(f + k, mul(add(mul(all(kappa), v128.load(mean + k)), v128.load(n + k)), scale));
    v128.store(g + k, all(0));
  }
}

/** documentWeight of src/engine/attention.ts. */
function documentWeight(s: usize, first: usize): f32 {
  if (s === first) return 1;
  let indirect: f32 = 0,
    direct: f32 = 0;
  for (let c: usize = 0, window = address(WINDOW); c <= window; c++) {
    if (c < min(window, s - first)) indirect += load<f32>(slotPriors + (c << 2));
    else direct += load<f32>(slotPriors + (c << 2));
  }
  const previous = load<f32>(address(TERMS) + ((s - 1) << 4), TOKENS);
  return direct / (direct + (indirect * previous) / (real(CONCENTRATION) + previous));
}

function backward(s: usize, first: usize, rho: usize, size: f32): void {
  const bytes = stride(),
    kappa = all(real(CONCENTRATION));
  const n = address(COUNTS) + s * bytes,
    g = address(PRIORS) + s * bytes;
  const w = documentWeight(s, first);
  mix(s, first);
  for (let k: usize = 0; k < bytes; k += 16) {
    const mean = v128.load(m + k),
      sentBack = v128.load(g + k),
      count = v128.load(n + k);
    const customers = add(count, sentBack),
      ofDocument = mul(all(w), v128.load(v + k));
    const ratio = div(expectedTables(customers, mul(kappa, mean)), atLeast(mean, all(1e-30)));
    const own = mul(mul(ratio, f32x4.pmin(ofDocument, mean)), div(count, atLeast(customers, all(1e-30))));
    v128.store(ratios + k, ratio);
    v128.store(g + k, add(sentBack, mul(kappa, sub(sub(mean, ofDocument), mul(all(w / size), own)))));
  }
  for (let c: usize = 0; c << 2 < slotBytes; c += 4) {
    const used = sums(
      sendBack(s, c, first, rho),
      sendBack(s, c + 1, first, rho),
      sendBack(s, c + 2, first, rho),
      sendBack(s, c + 3, first, rho),
    );
    v128.store(address(SLOT_USE) + s * slotBytes + (c << 2), used);
  }
}

/** Puts the document's new tables into the sentence's prior, and returns the sentence's part of the total. */
function finishPrior(s: usize, first: usize, rho: usize, size: f32): f64 {
  const w = documentWeight(s, first),
    kappa = real(CONCENTRATION);
  const perTable = all((kappa * w) / size),
    scale = all(size / (size + kappa * w * w));
  const bytes = stride(),
    g = address(PRIORS) + s * bytes,
    alpha = address(ALPHA);
  let priorTotal = all(0);
  for (let k: usize = 0; k < bytes; k += 16) {
    const others = atLeast(add(v128.load(g + k), mul(perTable, v128.load(rho + k))), all(0));
    const prior = mul(scale, add(others, mul(perTable, v128.load(alpha + k))));
    v128.store(g + k, prior);
    priorTotal = add(priorTotal, prior);
  }
  const terms = address(TERMS) + (s << 4);
  return (
    f64(load<f32>(terms, TOKENS)) *
    f32x4.extract_lane(log(all(load<f32>(terms, OTHERS) + sumOf(priorTotal))), 0)
  );
}

export function attend(firstDocument: usize, endDocument: usize, scratch: usize): f64 {
  const bytes = stride();
  v = scratch;
  m = v + bytes;
  ratios = m + bytes;
  slotBytes = ((address(WINDOW) + 4) >> 2) << 4;
  slotPriors = ratios + bytes;
  attention = slotPriors + slotBytes;
  clearBytes(slotPriors, slotBytes);
  for (let c: usize = 0; c <= address(WINDOW); c++) store<f32>(slotPriors + (c << 2), real(SLOT_PRIORS + c));
  let total: f64 = 0;
  for (let d = firstDocument; d < endDocument; d++) {
    const rho = address(DOCUMENTS) + d * bytes,
      offsets = address(OFFSETS) + (d << 2);
    const first: usize = load<u32>(offsets),
      end: usize = load<u32>(offsets, 4);
    let size = all(0);
    for (let k: usize = 0; k < bytes; k += 16) {
      v128.store(v + k, add(v128.load(rho + k), v128.load(address(ALPHA) + k)));
      size = add(size, v128.load(v + k));
    }
    for (let k: usize = 0; k < bytes; k += 16) v128.store(v + k, div(v128.load(v + k), all(sumOf(size))));
    for (let s = first; s < end; s++) forward(s, first);
    clearBytes(rho, bytes);
    for (let s = end; s > first; s--) backward(s - 1, first, rho, sumOf(size));
    for (let s = first; s < end; s++) total += finishPrior(s, first, rho, sumOf(size));
  }
  return total;
}
