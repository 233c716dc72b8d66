// The kernels of src/engine/reference/mixture.ts, each over documents first..end.
import { isTopic, MIN_WEIGHT, OWN, trim } from './dense';
import { address, OTHERS, PRIOR, real, stride, TOKENS } from './job';
import { add, addTo, all, atLeast, clearBytes, div, exp, log, mul, sub, sumOf } from './simd';

const OUT = OWN;
const SHARES = OWN + 1;
/** The topics' totals or sizes, and the least that one can be. */
const TOTALS = OWN + 2;
const LEAST = OWN + 3;
// Only for the scores.
const WORDS = OWN + 4;
const DOCUMENT_TERMS = OWN + 5;
const WORD_TERMS = OWN + 6;
const OFFSETS = OWN + 7;
const WORD_IDS = OWN + 8;
const COUNTS = OWN + 9;
const TOPIC_WEIGHT = OWN + 10;
const BACKGROUND_WEIGHT = OWN + 11;

/** `scratch` holds the document's topicWeight / topic totals. */
export function scoreDocuments(first: usize, end: usize, scratch: usize): void {
  const bytes = stride();
  for (let d = first; d < end; d++) {
    const out = address(OUT) + d * bytes,
      shares = address(SHARES) + d * bytes,
      offsets = address(OFFSETS) + (d << 2);
    const length = v128.load32_splat(address(DOCUMENT_TERMS) + (d << 4), TOKENS);
    for (let k: usize = 0; k < bytes; k += 16) {
      const others = sub(v128.load(address(TOTALS) + k), mul(length, v128.load(shares + k)));
      v128.store(scratch + k, div(all(real(TOPIC_WEIGHT)), atLeast(others, all(real(LEAST)))));
    }
    clearBytes(out, bytes);
    for (let i: usize = load<u32>(offsets); i < load<u32>(offsets, 4); i++) {
      const w = load<u32>(address(WORD_IDS) + (i << 2));
      const word = address(WORDS) + w * bytes,
        terms = address(WORD_TERMS) + (w << 4);
      const count = v128.load32_splat(address(COUNTS) + (i << 2)),
        eta = v128.load32_splat(terms, PRIOR);
      const background = mul(all(real(BACKGROUND_WEIGHT)), add(v128.load32_splat(terms, OTHERS), eta));
      for (let k: usize = 0; k < bytes; k += 16) {
        const others = atLeast(sub(v128.load(word + k), mul(count, v128.load(shares + k))), all(0));
        addTo(out + k, mul(count, log(add(mul(add(others, eta), v128.load(scratch + k)), background))));
      }
    }
    trim(out);
  }
}

export function softmax(first: usize, end: usize): f64 {
  const bytes = stride();
  let total: f64 = 0;
  for (let d = first; d < end; d++) {
    const row = address(OUT) + d * bytes,
      shares = address(SHARES) + d * bytes;
    let top = all(-Infinity);
    for (let k: usize = 0; k < bytes; k += 16)
      top = f32x4.pmax(top, v128.bitselect(v128.load(row + k), top, isTopic(k)));
    top = f32x4.pmax(top, f32x4.shuffle(top, top, 2, 3, 0, 1));
    top = f32x4.pmax(top, f32x4.shuffle(top, top, 1, 0, 3, 2));

    let sums = all(0);
    for (let k: usize = 0; k < bytes; k += 16) {
      const others = atLeast(sub(v128.load(address(TOTALS) + k), v128.load(shares + k)), all(0));
      const weights = mul(add(others, all(real(LEAST))), exp(sub(v128.load(row + k), top)));
      v128.store(row + k, weights);
      sums = add(sums, v128.and(weights, isTopic(k)));
    }
    const normaliser = all(sumOf(sums));
    for (let k: usize = 0; k < bytes; k += 16)
      v128.store(row + k, atLeast(div(v128.load(row + k), normaliser), all(MIN_WEIGHT)));
    trim(row);
    total += f32x4.extract_lane(add(top, log(normaliser)), 0);
  }
  return total;
}
