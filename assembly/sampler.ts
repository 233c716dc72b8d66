// sampleTokens of src/engine/reference/sampler.ts. Chances are summed sixteen topics at a time in four lanes, and a
// draw then picks a lane, a group of sixteen and one of its four vectors, all without a branch.
import { ALPHA, DOCUMENTS, OWN, scaleAt, WORD_IDS, WORD_SUMS, WORDS } from './arguments';
import { address, stride, TOPICS } from './job';
import { uniform, wordsAt } from './random';
import { add, all, clearBytes, mul } from './simd';

/** Non-zeros + 1: each one's first token. */
const TOKEN_STARTS = OWN;
/** A u16 for each token: its topic + 1, or 0. */
const ASSIGNMENTS = OWN + 1;
const KEY = OWN + 2;

// In the scratch: the lanes' starts, 1 / topicTotals, the document's weights, and the running sums by group.
let starts: usize = 0;
let scales: usize = 0;
let weights: usize = 0;
let running: usize = 0;

export function beginSamplerTile(scratch: usize): void {
  const bytes = stride(),
    wholeGroups = (bytes + 63) & ~63;
  starts = scratch;
  scales = starts + 16;
  weights = scales + bytes;
  running = weights + wholeGroups;
  // Weights of 0 past the row's end cancel whatever follows a word's row.
  clearBytes(scratch, running + 16 - scratch);
  for (let k: usize = 0; k < bytes; k += 16) v128.store(scales + k, scaleAt(k));
}

// @inline
function chances(word: usize, k: usize, offset: usize): v128 {
  return mul(v128.load(weights + k + offset), v128.load(word + k + offset));
}

// @inline
function chance(word: usize, k: usize): f32 {
  return load<f32>(weights + k) * load<f32>(word + k);
}

/** The byte offset in a row of the topic that the uniform draw u picks. */
// @inline
function pick(word: usize, u: f32, bytes: usize): usize {
  let total = all(0);
  let end = running;
  for (let k: usize = 0; k < bytes; k += 64) {
    const low = add(chances(word, k, 0), chances(word, k, 16)),
      high = add(chances(word, k, 32), chances(word, k, 48));
    total = add(total, add(low, high));
    v128.store((end += 16), total);
  }
  const one = f32x4.extract_lane(total, 0),
    two = one + f32x4.extract_lane(total, 1),
    three = two + f32x4.extract_lane(total, 2);
  store<f32>(starts, one, 4);
  store<f32>(starts, two, 8);
  store<f32>(starts, three, 12);
  let left = u * (three + f32x4.extract_lane(total, 3));
  const lane = (usize(left >= one) + usize(left >= two) + usize(left >= three)) << 2;
  left -= load<f32>(starts + lane);

  let group: usize = 0;
  for (let at = running + 16 + lane; at < end; at += 16) group += usize(left >= load<f32>(at));
  left -= load<f32>(running + (group << 4) + lane);

  const k = (group << 6) + lane;
  const first = chance(word, k),
    second = first + chance(word, k + 16),
    third = second + chance(word, k + 32);
  // Rounding can run off the end, about once in 10^7 draws.
  return min(
    k + ((usize(left >= first) + usize(left >= second) + usize(left >= third)) << 4),
    (load<usize>(TOPICS) - 1) << 2,
  );
}

// @inline
function change(document: usize, k: usize, by: f32): void {
  const count = load<f32>(document + k) + by;
  store<f32>(document + k, count);
  store<f32>(weights + k, (count + load<f32>(address(ALPHA) + k)) * load<f32>(scales + k));
}

/** Samples the tokens of non-zeros first..end of document d. */
export function sampleRun(d: usize, first: usize, end: usize): void {
  const bytes = stride(),
    document = address(DOCUMENTS) + d * bytes,
    alpha = address(ALPHA);
  for (let k: usize = 0; k < bytes; k += 16) {
    v128.store(weights + k, mul(add(v128.load(document + k), v128.load(alpha + k)), v128.load(scales + k)));
  }
  for (let i = first; i < end; i++) {
    const row = load<u32>(address(WORD_IDS) + (i << 2)) * bytes,
      tokens = address(TOKEN_STARTS) + (i << 2);
    for (let token = load<u32>(tokens), last = load<u32>(tokens, 4); token < last; token++) {
      const slot = address(ASSIGNMENTS) + (token << 1),
        old: usize = load<u16>(slot);
      if (old) change(document, (old - 1) << 2, -1);
      const k = pick(
        address(WORDS) + row,
        f32x4.extract_lane(uniform(wordsAt(token, address(KEY))), 0),
        bytes,
      );
      change(document, k, 1);
      store<u16>(slot, (k >> 2) + 1);
      const sum = address(WORD_SUMS) + row + k;
      store<f32>(sum, load<f32>(sum) + 1);
    }
  }
}
