// `sweepBlocks` of src/engine/reference/tempered.ts, for one document's run of non-zeros. A row is 16 floats, which is
// one cache line, and its four vectors are written out: loops over them would cost more than the arithmetic.
import { countsAt, DOCUMENT_SUMS, DOCUMENTS, OWN, WORD_IDS, WORD_SUMS, WORDS } from './arguments';
import { address } from './job';
import { add, addLanes, all, div, log, mul, sums } from './simd';

// The arguments after DOCUMENT_SUMS, as `BlockRows` in src/engine/engine.ts has them.
export const DOCUMENT_OFFSETS = OWN + 1;
export const WORD_OFFSETS = OWN + 2;
const DOCUMENT_PLACES = OWN + 3;
const WORD_PLACES = OWN + 4;

const ROW_SHIFT = 6;
/** The non-zeros whose rows are looked up together. */
const BATCH: usize = 24;
// A thread's scratch has a slot for each, with the addresses of its four rows of the documents and of the words.
const WORD_ROWS: usize = 16;
const SLOT: usize = 32;

// @inline
function integer(argument: usize, i: usize): u32 {
  return load<u32>(address(argument) + (i << 2));
}

/** The addresses of non-zero i's four rows, given that of its owner's first. */
// @inline
function rowsOf(places: usize, i: usize, first: usize): v128 {
  const bytes = v128.load32_zero(address(places) + (i << 2));
  const rows = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(bytes));
  return i32x4.add(i32x4.shl(rows, ROW_SHIFT), i32x4.splat(i32(first)));
}

// @inline
function fetchRow(slot: usize, toSums: usize): u32 {
  const row = load<u32>(slot, WORD_ROWS);
  return load<u32>(row) | load<u32>(row + toSums);
}

/** Fills the slots, and asks for all the words' rows together, so that their misses of the cache overlap. */
// @inline
function locateRows(first: usize, end: usize, document: usize, scratch: usize): void {
  const toSums = address(WORD_SUMS) - address(WORDS);
  let seen: u32 = 0;
  for (let i = first, slot = scratch; i < end; i++, slot += SLOT) {
    const word = address(WORDS) + (integer(WORD_OFFSETS, integer(WORD_IDS, i)) << ROW_SHIFT);
    v128.store(slot, rowsOf(DOCUMENT_PLACES, i, document));
    v128.store(slot, rowsOf(WORD_PLACES, i, word), WORD_ROWS);
    seen |= fetchRow(slot, toSums) | fetchRow(slot + 4, toSums);
    seen |= fetchRow(slot + 8, toSums) | fetchRow(slot + 12, toSums);
  }
  // A load whose value is not used would be compiled away.
  store<u32>(scratch + BATCH * SLOT, seen);
}

/** The products of one choice's two rows, summed by lane. */
// @inline
function multiply(choice: usize): v128 {
  const a = load<u32>(choice),
    b = load<u32>(choice, WORD_ROWS);
  const low = add(mul(v128.load(a), v128.load(b)), mul(v128.load(a, 16), v128.load(b, 16)));
  return add(low, add(mul(v128.load(a, 32), v128.load(b, 32)), mul(v128.load(a, 48), v128.load(b, 48))));
}

// @inline
function normaliser(slot: usize): v128 {
  return add(add(multiply(slot), multiply(slot + 4)), add(multiply(slot + 8), multiply(slot + 12)));
}

// @inline
function addToRow(row: usize, e0: v128, e1: v128, e2: v128, e3: v128): void {
  v128.store(row, add(v128.load(row), e0));
  v128.store(row, add(v128.load(row, 16), e1), 16);
  v128.store(row, add(v128.load(row, 32), e2), 32);
  v128.store(row, add(v128.load(row, 48), e3), 48);
}

/** Adds one choice's products, times `weight`, to the sums of its two rows. */
// @inline
function accumulate(choice: usize, weight: v128, toDocumentSums: usize, toWordSums: usize): void {
  const a = load<u32>(choice),
    b = load<u32>(choice, WORD_ROWS);
  const e0 = mul(mul(v128.load(a), v128.load(b)), weight),
    e1 = mul(mul(v128.load(a, 16), v128.load(b, 16)), weight);
  const e2 = mul(mul(v128.load(a, 32), v128.load(b, 32)), weight),
    e3 = mul(mul(v128.load(a, 48), v128.load(b, 48)), weight);
  addToRow(a + toDocumentSums, e0, e1, e2, e3);
  addToRow(b + toWordSums, e0, e1, e2, e3);
}

/** Sweeps non-zeros first..end of document d, and returns `total` plus their c log Z. */
export function blockRun(d: usize, first: usize, end: usize, total: f64, scratch: usize): f64 {
  const document = address(DOCUMENTS) + (integer(DOCUMENT_OFFSETS, d) << ROW_SHIFT);
  const toDocumentSums = address(DOCUMENT_SUMS) - address(DOCUMENTS),
    toWordSums = address(WORD_SUMS) - address(WORDS);
  for (let i = first; i < end; i += 4) {
    const size = min<usize>(end - i, 4);
    let slot = scratch + ((i - first) % BATCH) * SLOT;
    if (slot === scratch) locateRows(i, min(i + BATCH, end), document, scratch);
    // Four normalisers share one division and one log. Places past the end have a count of 0.
    let z0 = all(1),
      z1 = z0,
      z2 = z0,
      z3 = z0;
    for (let last = slot + size * SLOT; last > slot; last -= SLOT) {
      z3 = z2;
      z2 = z1;
      z1 = z0;
      z0 = normaliser(last - SLOT);
    }
    const z = sums(z0, z1, z2, z3),
      c = countsAt(i, size);
    for (let weights = div(c, z), stop = slot + size * SLOT; slot < stop; slot += SLOT) {
      const weight = f32x4.shuffle(weights, weights, 0, 0, 0, 0);
      accumulate(slot, weight, toDocumentSums, toWordSums);
      accumulate(slot + 4, weight, toDocumentSums, toWordSums);
      accumulate(slot + 8, weight, toDocumentSums, toWordSums);
      accumulate(slot + 12, weight, toDocumentSums, toWordSums);
      weights = f32x4.shuffle(weights, weights, 1, 2, 3, 0);
    }
    total = addLanes(total, mul(c, log(z)));
  }
  return total;
}
