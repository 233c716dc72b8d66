// Counter-based draws: a value depends on its key and place alone, never on the thread that makes it.
import { add, all, mul } from './simd';

/** Chris Wellons's lowbias32, a bijection on each lane. */
// @inline
function hash(value: v128): v128 {
  let x = i32x4.mul(v128.xor(value, i32x4.shr_u(value, 16)), i32x4.splat(0x7feb352d));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 15)), i32x4.splat(0x846ca68b));
  return v128.xor(x, i32x4.shr_u(x, 16));
}

/** The first random words of four places in a row. */
// @inline
export function wordsAt(place: u32, key: u32): v128 {
  return hash(i32x4.add(hash(i32x4.add(i32x4.splat(place), i32x4(0, 1, 2, 3))), i32x4.splat(key)));
}

// @inline
export function nextWords(words: v128): v128 {
  return hash(i32x4.add(words, i32x4.splat(0x9e3779b9)));
}

/** Uniform on 2^23 points strictly between 0 and 1. */
// @inline
export function uniform(words: v128): v128 {
  return mul(add(f32x4.convert_i32x4_s(i32x4.shr_u(words, 9)), all(0.5)), all(1.0 / 8388608));
}
