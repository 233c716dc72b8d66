import {
  BLOCK_STARTS,
  BLOCK_TOTALS,
  DOCUMENT_SUMS,
  DOCUMENTS,
  LANE_COUNT,
  LANE_ENDS,
  OFFSETS,
  PART_WORDS,
  PROGRESS,
  WORD_IDS,
  WORD_SUMS,
  WORDS,
} from './arguments';
import { blockRun, DOCUMENT_OFFSETS, WORD_OFFSETS } from './blocks';
import { address, stride } from './job';
import { beginSweepTile } from './quads';
import { beginSamplerTile, sampleRun } from './sampler';
import { clearBytes } from './simd';
import { sweepDocument } from './sweep';

const CACHE_LINE: usize = 64;
/** More than this would not stay in the cache until it is used. */
const MOST_FETCHED: usize = 8 << 20;

/**
 * Brings bytes start..end of a table into this core's cache. Other cores wrote them last, and fetching them in order is
 * many times quicker than waiting for each row when its turn comes. `isOwn` also claims them for writing.
 */
function fetchBytes(table: usize, start: usize, end: usize, isOwn: bool): u32 {
  let seen: u32 = 0;
  for (let at = table + start; at < table + end && end - start < MOST_FETCHED; at += CACHE_LINE) {
    const bits = load<u32>(at);
    if (isOwn) store<u32>(at, bits);
    seen |= bits;
  }
  return seen;
}

/** The byte of a table at which a document's or word's rows start. `offsets` names their argument in a sweep of blocks. */
// @inline
function firstByte(inBlocks: bool, offsets: usize, owner: usize): usize {
  return (inBlocks ? load<u32>(address(offsets) + (owner << 2)) : u32(owner)) * stride();
}

/** Readies the rows of a sweep's tile: its documents', and at a lane's first tile its words'. */
function prepareRows(inBlocks: bool, block: usize, lane: usize, scratch: usize): void {
  const starts = address(BLOCK_STARTS) + (block << 2);
  const start = firstByte(inBlocks, DOCUMENT_OFFSETS, load<u32>(starts)),
    end = firstByte(inBlocks, DOCUMENT_OFFSETS, load<u32>(starts, 4));
  if (lane === 0) clearBytes(address(DOCUMENT_SUMS) + start, end - start);
  if (address(LANE_COUNT) === 1) return;
  let seen = fetchBytes(address(DOCUMENTS), start, end, false);
  if (lane > 0) seen |= fetchBytes(address(DOCUMENT_SUMS), start, end, true);
  if (block === 0) {
    const first = firstByte(inBlocks, WORD_OFFSETS, lane ? address(LANE_ENDS + lane - 1) : 0),
      last = firstByte(inBlocks, WORD_OFFSETS, address(LANE_ENDS + lane));
    seen |=
      fetchBytes(address(WORDS), first, last, false) | fetchBytes(address(WORD_SUMS), first, last, true);
  }
  // A load whose value is not used would be compiled away.
  store<u32>(scratch, seen);
}

/** Readies the rows of the words that only this block has. */
function prepareOwnWords(block: usize, scratch: usize): void {
  const firsts = address(PART_WORDS) + (block << 2);
  const start = load<u32>(firsts) * stride(),
    end = load<u32>(firsts, 4) * stride();
  clearBytes(address(WORD_SUMS) + start, end - start);
  store<u32>(scratch, fetchBytes(address(WORDS), start, end, false));
}

/** The first non-zero from `first` up to `end` whose word is `limit` or more. */
// @inline
function endOfLane(first: usize, end: usize, limit: u32): usize {
  const ids = address(WORD_IDS);
  while (first < end && load<u32>(ids + (first << 2)) < limit) first++;
  return first;
}

/** Sweeps or samples one block of documents by one lane of words. */
export function runTile(isSampler: bool, inBlocks: bool, block: usize, lane: usize, scratch: usize): void {
  if (address(PART_WORDS)) prepareOwnWords(block, scratch);
  if (!isSampler) prepareRows(inBlocks, block, lane, scratch);
  if (isSampler) beginSamplerTile(scratch);
  else beginSweepTile(scratch);
  const isLast = lane + 1 === address(LANE_COUNT);
  const starts = address(BLOCK_STARTS) + (block << 2),
    offsets = address(OFFSETS);

  let blockTotal: f64 = 0;
  for (let d: usize = load<u32>(starts), last: usize = load<u32>(starts, 4); d < last; d++) {
    const progress = address(PROGRESS) + (d << 4);
    const first: usize = lane ? load<u32>(progress, 8) : load<u32>(offsets + (d << 2));
    let total = lane ? load<f64>(progress) : 0;
    let end: usize = load<u32>(offsets + (d << 2), 4);
    if (!isLast) end = endOfLane(first, end, u32(address(LANE_ENDS + lane)));
    if (first < end) {
      if (isSampler) sampleRun(d, first, end);
      else total = inBlocks ? blockRun(d, first, end, total, scratch) : sweepDocument(d, first, end, total);
    }
    store<f64>(progress, total);
    store<u32>(progress, u32(end), 8);
    blockTotal += total;
  }
  if (isLast) store<f64>(address(BLOCK_TOTALS) + (block << 3), blockTotal);
}
