import type { Pacer } from '../core/pacer.ts';

/** Long work that yields wherever it may pause, so that one body serves synchronous and paced callers. */
export type Steps<Result = void> = Generator<void, Result>;

const BLOCK = 1 << 15;

export function runNow<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export async function runPaced<Result>(steps: Steps<Result>, pacer: Pacer): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (pacer.due) await pacer.pause();
  }
}

/** For cheap items, such as tokens. */
export function* eachBlock(length: number, work: (start: number, end: number) => void): Steps {
  for (let start = 0; start < length; start += BLOCK) {
    work(start, Math.min(start + BLOCK, length));
    yield;
  }
}

/** For costly items, such as words. */
export function* eachItem<Item>(items: readonly Item[], work: (item: Item, index: number) => void): Steps {
  for (let i = 0; i < items.length; i++) {
    work(items[i], i);
    if (i % 256 === 255) yield;
  }
}

/** Visits the rows that `bounds` delimits, a long row in several pieces, and then calls `finish` for each. */
export function* eachRow(
  bounds: Uint32Array,
  work: (start: number, end: number, row: number) => void,
  finish?: (row: number) => void,
): Steps {
  for (let row = 0, done = 0; row + 1 < bounds.length; row++) {
    let start = bounds[row];
    do {
      const end = Math.min(start + BLOCK, bounds[row + 1]);
      work(start, end, row);
      done += end - start + 16;
      start = end;
      if (done < BLOCK) continue;
      done = 0;
      yield;
    } while (start < bounds[row + 1]);
    finish?.(row);
  }
}
