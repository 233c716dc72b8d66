/** The most non-zeros that one team adds up. A longer row is cut into segments. */
export const SEGMENT = 128;
/** The most rows that one lane adds up, of a row's partial sums or of a table. */
export const FAN_IN = 64;
/** In place of a slot: the sum is the row's last, and goes to the table. */
export const FINAL = 0xffffffff;

/**
 * The sums that make some rows of a table. A job is four integers: where its inputs start, how many they are,
 * its row, and the slot among the partial sums that it writes.
 */
export interface Plan {
  /** Jobs over entries, longest first, so that the teams of a workgroup end together. */
  readonly segments: Uint32Array;
  /** Jobs over partial sums, level after level of a tree. */
  readonly merges: readonly Uint32Array[];
  readonly slots: number;
}

/** The partial sums of a row with so many non-zeros. It also bounds the row's jobs, less one. */
export function slotsOf(length: number): number {
  let slots = 0;
  for (let parts = Math.ceil(length / SEGMENT); parts > 1; parts = Math.ceil(parts / FAN_IN)) slots += parts;
  return slots;
}

/** Adds the jobs that join a row's partial sums, which fill the slots from `firstSlot` on. Returns the next free slot. */
function planMerges(merges: number[][], row: number, firstSlot: number, partialSums: number): number {
  let inputs = firstSlot;
  let free = firstSlot + partialSums;
  for (let level = 0, parts = partialSums; parts > 1; level++, parts = Math.ceil(parts / FAN_IN)) {
    const jobs = (merges[level] ??= []);
    const outputs = free;
    for (let done = 0; done < parts; done += FAN_IN) {
      jobs.push(inputs + done, Math.min(FAN_IN, parts - done), row, parts > FAN_IN ? free++ : FINAL);
    }
    inputs = outputs;
  }
  return free;
}

/**
 * Plans the rows whose entries `offsets` bounds, numbering them from `firstRow` and the entries from 0.
 * With `withEmpty`, a row without entries gets a job too, which writes its zeros.
 */
export function planRows(offsets: Uint32Array, firstRow: number, withEmpty: boolean): Plan {
  const rows = offsets.length - 1;
  // A counting sort: next[SEGMENT - n] is the place of the next segment of length n.
  const next = new Uint32Array(SEGMENT + 2);
  for (let r = 0; r < rows; r++) {
    const length = offsets[r + 1] - offsets[r];
    next[1] += Math.floor(length / SEGMENT);
    if (length % SEGMENT > 0 || (length === 0 && withEmpty)) next[SEGMENT + 1 - (length % SEGMENT)]++;
  }
  for (let i = 1; i < next.length; i++) next[i] += next[i - 1];

  const segments = new Uint32Array(4 * next[SEGMENT + 1]);
  const merges: number[][] = [];
  let slots = 0;
  for (let r = 0; r < rows; r++) {
    const length = offsets[r + 1] - offsets[r];
    const parts = length === 0 && withEmpty ? 1 : Math.ceil(length / SEGMENT);
    for (let part = 0; part < parts; part++) {
      const count = Math.min(SEGMENT, length - part * SEGMENT);
      const at = 4 * next[SEGMENT - count]++;
      segments[at] = offsets[r] - offsets[0] + part * SEGMENT;
      segments[at + 1] = count;
      segments[at + 2] = firstRow + r;
      segments[at + 3] = parts > 1 ? slots + part : FINAL;
    }
    if (parts > 1) slots = planMerges(merges, firstRow + r, slots, parts);
  }
  return { segments, merges: merges.map((jobs) => new Uint32Array(jobs)), slots };
}
