import { BLOCK_STARTS, BLOCK_TOTALS, LANE_COUNT, LANE_ENDS, OFFSETS, PROGRESS, WORD_IDS } from './arguments';
import { address } from './job';
import { beginSweepTile } from './quads';
import { beginSamplerTile, sampleRun } from './sampler';
import { sweepDocument } from './sweep';

/** The first non-zero from `first` up to `end` whose word is `limit` or more. */
// @inline
function endOfLane(first: usize, end: usize, limit: u32): usize {
  const ids = address(WORD_IDS);
  while (first < end && load<u32>(ids + (first << 2)) < limit) first++;
  return first;
}

/** Sweeps or samples one block of documents by one lane of words. */
export function runTile(isSampler: bool, block: usize, lane: usize, scratch: usize): void {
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
    if (!isSampler) total = sweepDocument(d, first, end, total, lane === 0);
    else if (first < end) sampleRun(d, first, end);
    store<f64>(progress, total);
    store<u32>(progress, u32(end), 8);
    blockTotal += total;
  }
  if (isLast) store<f64>(address(BLOCK_TOTALS) + (block << 3), blockTotal);
}
