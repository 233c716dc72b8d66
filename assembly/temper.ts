// `temper` of src/engine/reference/tempered.ts, over rows first..end. Its own arguments start at OWN.
import { MIN_WEIGHT, OWN, ROWS, trim } from './dense';
import { address, real, stride } from './job';
import { add, addTo, all, atLeast, clearBytes, exp, log, mul, sub } from './simd';

const OUT = OWN;
const COUNTS = OWN + 1;
const SCALES = OWN + 2;
/** For each task, a row of sums for each block. */
const TASK_SUMS = OWN + 3;
/** A vector for each row, whose first float is its block. */
const ROW_BLOCKS = OWN + 4;
const BLOCKS = OWN + 5;
const MOMENTUM = OWN + 6;
const FLOOR = OWN + 7;
const PRIOR = OWN + 8;
const PER_UNIT = OWN + 9;
const POWER = OWN + 10;

/** Rows are taken so many bytes at a time, so that each step finds the one before it in the nearest cache. */
const STRETCH_BYTES: usize = 8192;

/** Where row r's block starts, in a table with a row for each block. */
// @inline
function blockAt(r: usize): usize {
  return address(ROW_BLOCKS) ? u32(load<f32>(address(ROW_BLOCKS) + (r << 4))) * stride() : 0;
}

/** Leaves (x + prior) / unit in the rows, and adds x to `sums` if there are any. */
function extrapolate(first: usize, end: usize, sums: usize): void {
  const bytes = stride();
  const momentum = all(real(MOMENTUM)),
    floor = all(real(FLOOR));
  const prior = all(real(PRIOR)),
    perUnit = all(real(PER_UNIT));
  for (let r = first; r < end; r++) {
    const out = address(OUT) + r * bytes,
      counts = address(COUNTS) + r * bytes,
      ofBlock = sums + blockAt(r);
    for (let k: usize = 0; k < bytes; k += 16) {
      const count = v128.load(counts + k);
      const x = atLeast(add(count, mul(momentum, sub(count, v128.load(out + k)))), mul(floor, count));
      if (sums) addTo(ofBlock + k, x);
      v128.store(out + k, mul(add(x, prior), perUnit));
    }
  }
}

/** Two short loops overlap their iterations better than one long one. */
function raise(start: usize, end: usize): void {
  const power = all(real(POWER)),
    least = all(MIN_WEIGHT);
  for (let at = start; at < end; at += 16) v128.store(at, mul(power, log(v128.load(at))));
  for (let at = start; at < end; at += 16) v128.store(at, atLeast(exp(v128.load(at)), least));
}

function scale(first: usize, end: usize): void {
  const bytes = stride(),
    least = all(MIN_WEIGHT);
  for (let r = first; r < end; r++) {
    const out = address(OUT) + r * bytes,
      scales = address(SCALES) + blockAt(r);
    for (let k: usize = 0; k < bytes; k += 16)
      v128.store(out + k, atLeast(mul(v128.load(out + k), v128.load(scales + k)), least));
  }
}

export function temper(task: usize, first: usize, end: usize): void {
  const bytes = stride(),
    out = address(OUT);
  const sumBytes = address(BLOCKS) * bytes;
  const sums = address(TASK_SUMS) ? address(TASK_SUMS) + task * sumBytes : 0;
  if (sums) clearBytes(sums, sumBytes);
  for (let start = first, step = STRETCH_BYTES / bytes + 1; start < end; start += step) {
    const stop = min(start + step, end);
    extrapolate(start, stop, sums);
    raise(out + start * bytes, out + stop * bytes);
    if (address(SCALES)) scale(start, stop);
    for (let r = start; r < stop; r++) trim(out + r * bytes);
  }
}

/** Adds up what the tasks of `temper` left for blocks first..end. Its arguments are the result, those sums and the tasks. */
export function foldBlocks(first: usize, end: usize): void {
  const out = address(OWN),
    start = first * stride(),
    stop = end * stride();
  clearBytes(out + start, stop - start);
  for (let task: usize = 0; task < address(OWN + 2); task++) {
    const sums = address(OWN + 1) + task * address(ROWS) * stride();
    for (let at = start; at < stop; at += 16) addTo(out + at, v128.load(sums + at));
  }
}
