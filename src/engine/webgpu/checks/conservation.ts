import { Pacer } from '../../../core/pacer.ts';
import type { SparseCounts } from '../../../corpus/counts.ts';
import { type Engine, type Matrix, type Sweep, type Table, TOKENS, type Total } from '../../engine.ts';
import { tally, termColumn } from '../../row-terms.ts';
import { wrongResult } from '../failures.ts';

/** Sound arithmetic in f32 stays within about 1e-6. */
const TOLERANCE = 1e-3;
/** Below this a GPU may flush sums to 0. */
const NEGLIGIBLE = 1e-20;
const ENTRIES_PER_STEP = 1 << 16;

/** What each row of a table must add up to. It is worked out while the device is busy. */
type RowSums = Promise<ArrayLike<number>>;

/** The tokens of a matrix's documents and words, counted when first asked for. */
function tokensOf(counts: SparseCounts, words: number): (terms: 'documentTerms' | 'wordTerms') => RowSums {
  let tallied: ReturnType<typeof tally> | undefined;
  const columns: Partial<Record<string, RowSums>> = {};
  async function count(terms: 'documentTerms' | 'wordTerms'): RowSums {
    const pacer = new Pacer();
    await pacer.pause();
    return termColumn((await (tallied ??= tally(counts, words, pacer)))[terms], TOKENS);
  }
  return (terms) => (columns[terms] ??= count(terms));
}

async function weightedSums(rows: number, parts: readonly { weight: number; sums: RowSums }[]): RowSums {
  const result = new Float64Array(rows);
  for (const { weight, sums } of parts) {
    const values = await sums;
    for (let r = 0; r < rows; r++) result[r] += weight * values[r];
  }
  return result;
}

/** What is wrong with rows start..end of a table that was read back, if anything. */
function faultIn(
  values: Float32Array,
  { axis, columns }: Table,
  expected: ArrayLike<number> | undefined,
  start: number,
  end: number,
): string | undefined {
  for (let r = start; r < end; r++) {
    let sum = 0;
    for (let at = r * columns, last = at + columns; at < last; at++) sum += values[at];
    if (!Number.isFinite(sum)) return `a table holds ${sum}`;
    if (!expected || Math.abs(sum - expected[r]) <= TOLERANCE * expected[r] + NEGLIGIBLE) continue;
    const [has, counted] = [expected[r], sum].map((tokens) => Number(tokens.toPrecision(5)));
    return `it counted ${counted} tokens for a ${axis === 'words' ? 'word' : 'document'} that has ${has}`;
  }
  return undefined;
}

/**
 * Watches the results of a real job. A sweep shares out each token among the topics, so a row of its sums must add up to
 * the row's tokens. That is checked after the first sweep and whenever such a table is read, which every fit does at its
 * end. Unlike a check for NaN alone, it also catches a NaN that the shaders' `max` has erased.
 */
export function withConservationChecks(engine: Engine, pacer: Pacer): Engine {
  const tokens = new WeakMap<Matrix, ReturnType<typeof tokensOf>>();
  const rowSums = new WeakMap<Table, RowSums>();
  const newTotals: Total[] = [];
  let firstSweep: Promise<unknown> | undefined;
  let firstSoftmax: Promise<unknown> | undefined;

  function watched(total: Total): Total {
    newTotals.push(total);
    return total;
  }

  /** For a kernel whose outputs have no known sums. */
  function forget(...outputs: Table[]): void {
    for (const table of outputs) rowSums.delete(table);
  }

  async function settled<T>(result: Promise<T>): Promise<T> {
    const totals = newTotals.splice(0);
    const [value] = await Promise.all([result, firstSweep, firstSoftmax]);
    const wrong = totals.find((total) => !Number.isFinite(total.value));
    if (wrong) throw wrongResult(engine.device, `an objective came back as ${wrong.value}`);
    return value;
  }

  async function readChecked(table: Table): Promise<Float32Array> {
    const [values, expected] = await Promise.all([engine.read(table), rowSums.get(table)]);
    await pacer.each(table.rows, ENTRIES_PER_STEP / table.columns, (start, end) => {
      const fault = faultIn(values, table, expected, start, end);
      if (fault) throw wrongResult(engine.device, fault);
    });
    return values;
  }

  /** The next `finish` or `read` reports a failure. */
  function checkLater(table: Table): Promise<void> {
    const check = readChecked(table).then(() => {});
    check.catch(() => {});
    return check;
  }

  function swept({ matrix, documentSums, wordSums }: Pick<Sweep, 'matrix' | 'documentSums' | 'wordSums'>) {
    rowSums.set(documentSums, tokens.get(matrix)!('documentTerms'));
    if (!wordSums) return;
    rowSums.set(wordSums, tokens.get(matrix)!('wordTerms'));
    firstSweep ??= checkLater(wordSums);
  }

  return {
    ...engine,
    read: (table) => settled(readChecked(table)),
    finish: () => settled(engine.finish()),
    async matrix(counts, words) {
      const matrix = await engine.matrix(counts, words);
      tokens.set(matrix, tokensOf(counts, words));
      return matrix;
    },
    sweep(task) {
      const total = engine.sweep(task);
      swept(task);
      return watched(total);
    },
    sampleTokens(task) {
      engine.sampleTokens(task);
      swept({ ...task, documentSums: task.documents });
    },
    blend(task) {
      engine.blend(task);
      const { out, a, x, b, y, floor } = task;
      const parts = [
        { weight: a, sums: rowSums.get(x)! },
        { weight: b, sums: rowSums.get(y)! },
      ].filter(({ weight }) => weight !== 0);
      // Means of counts keep their tokens, as Gibbs sampling's and online learning's results do.
      if (floor === 0 && parts.every(({ weight, sums }) => weight > 0 && sums !== undefined))
        rowSums.set(out, weightedSums(out.rows, parts));
      else forget(out);
    },
    write(table, values, firstRow) {
      forget(table);
      engine.write(table, values, firstRow);
    },
    normalise(task) {
      forget(task.out);
      engine.normalise(task);
    },
    drawTopics(task) {
      forget(task.out);
      engine.drawTopics(task);
    },
    expDigamma(task) {
      forget(task.out);
      return watched(engine.expDigamma(task));
    },
    attend(task) {
      forget(task.slotUse, task.documents, task.means, task.priors);
      return watched(engine.attend(task));
    },
    scoreDocuments(task) {
      forget(task.out);
      engine.scoreDocuments(task);
    },
    softmax(task) {
      const total = engine.softmax(task);
      rowSums.set(task.table, Promise.resolve(new Float32Array(task.table.rows).fill(1)));
      // The sweep that follows would scale wrong shares back to the right number of tokens.
      firstSoftmax ??= checkLater(task.table);
      return watched(total);
    },
    dirichletTerms: (task) => watched(engine.dirichletTerms(task)),
  };
}
