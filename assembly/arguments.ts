// The arguments of every kernel over a matrix's tiles. A kernel's own follow from OWN.
import { address } from './job';
import { all, div } from './simd';

export const LANE_COUNT = 0;
/** The first document of each block, and then the end of the last. */
export const BLOCK_STARTS = 1;
export const OFFSETS = 2;
export const WORD_IDS = 3;
export const COUNTS = 4;
/** 16 bytes for each document, which carry its total and its next non-zero from lane to lane. */
export const PROGRESS = 5;
/** An f64 for each block. */
export const BLOCK_TOTALS = 6;
export const WORD_SUMS = 7;
export const DOCUMENTS = 8;
export const WORDS = 9;
export const ALPHA = 10;
export const TOPIC_TOTALS = 11;
export const OWN = 12;
/** The first own argument of both sweeps. */
export const DOCUMENT_SUMS = OWN;
/** Where each block has words of its own: its first, and then the end of the last. It clears their sums. Else 0. */
export const PART_WORDS = 17;
/** The word at which each lane ends. */
export const LANE_ENDS = 18;

/** The counts of four non-zeros from the i-th on, of which `size` are wanted. The others are 0. */
// @inline
export function countsAt(i: usize, size: usize): v128 {
  const isWanted = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(i32(size)));
  return v128.and(v128.load(address(COUNTS) + (i << 2)), isWanted);
}

/** 1 / topicTotals at byte k of the row. A padding topic gets 0, and so no share. */
// @inline
export function scaleAt(k: usize): v128 {
  const total = v128.load(address(TOPIC_TOTALS) + k);
  return v128.and(div(all(1), total), f32x4.gt(total, all(0)));
}
