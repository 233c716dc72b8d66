import type { Pacer } from '../../../core/pacer.ts';
import type { Blend, BlockLayout, Engine, Matrix, Sweep, Table, Total } from '../../engine.ts';
import { sweepName } from '../../parity/kernel-cases.ts';
import { wrongResult } from '../failures.ts';
import type { Owner } from '../owner.ts';
import { addRows, evaluate, mixSums, type RowSums, sumsFrom, tokensOf } from './row-sums.ts';

/** Sound arithmetic in f32 stays within about 1e-6. */
const TOLERANCE = 1e-3;
/** Below this a GPU may flush sums to 0. */
const NEGLIGIBLE = 1e-20;
const ENTRIES_PER_STEP = 1 << 16;

/** What is wrong with documents or words start..end of a table that was read back, if anything. In blocks, `offsets` bounds their rows. */
function faultIn(
  values: Float32Array,
  { axis, columns }: Table,
  expected: ArrayLike<number> | undefined,
  offsets: Uint32Array | undefined,
  start: number,
  end: number,
): string | undefined {
  for (let r = start; r < end; r++) {
    let sum = 0;
    const [first, last] = offsets ? [offsets[r], offsets[r + 1]] : [r, r + 1];
    for (let at = first * columns; at < last * columns; at++) sum += values[at];
    if (!Number.isFinite(sum)) return `a table holds ${sum}`;
    if (!expected || Number.isNaN(expected[r])) continue;
    if (Math.abs(sum - expected[r]) <= TOLERANCE * expected[r] + NEGLIGIBLE) continue;
    const [has, counted] = [expected[r], sum].map((tokens) => Number(tokens.toPrecision(5)));
    return `it counted ${counted} tokens for a ${axis === 'words' ? 'word' : 'document'} that has ${has}`;
  }
  return undefined;
}

/**
 * Watches the results of a real job. A sweep shares out each token among the topics, so a row of its sums must add up to
 * the row's tokens. That is checked after the first sweep and whenever such a table is read, which every fit does at its
 * end. It catches sums that are lost, doubled or not finite. It cannot tell whether a token went to the right topics, or
 * whether the sweep's inputs were right.
 */
export function withConservationChecks(engine: Engine, owner: Owner, pacer: Pacer): Engine {
  const tokens = new WeakMap<Matrix, ReturnType<typeof tokensOf>>();
  const layouts = new WeakMap<Matrix, BlockLayout>();
  /** For the sums of a sweep of blocks: which rows belong to each document or word. */
  const ownerOffsets = new WeakMap<Table, Uint32Array>();
  const rowSums = new WeakMap<Table, RowSums>();
  /** The sums of tables that the host is writing, until something uses them. */
  const beingWritten = new WeakMap<Table, Float64Array>();
  /** By the number of rows. */
  const ones: Partial<Record<number, RowSums>> = {};
  const newTotals: Total[] = [];
  /** The checks of first results, by what they check. */
  const firstChecks = new Map<string, Promise<void>>();

  function fail(evidence: string): never {
    const fault = wrongResult(engine.device, evidence);
    // The caller of one read may catch its error, so the whole engine fails.
    owner.fail(fault);
    throw fault;
  }

  function watched(total: Total): Total {
    newTotals.push(total);
    return total;
  }

  /** The table's sums as they are now, which later writes leave alone. */
  function sumsOf(table: Table): RowSums | undefined {
    beingWritten.delete(table);
    return rowSums.get(table);
  }

  function remember(table: Table, sums: RowSums | undefined): void {
    beingWritten.delete(table);
    ownerOffsets.delete(table);
    if (sums) rowSums.set(table, sums);
    else rowSums.delete(table);
  }

  /** For a kernel whose outputs have no known sums. */
  function forget(...outputs: Table[]): void {
    for (const table of outputs) remember(table, undefined);
  }

  async function settled<T>(result: Promise<T>): Promise<T> {
    const totals = newTotals.splice(0);
    const [value] = await Promise.all([result, ...firstChecks.values()]);
    const wrong = totals.find((total) => !Number.isFinite(total.value));
    if (wrong) fail(`an objective came back as ${wrong.value}`);
    return value;
  }

  async function readChecked(table: Table): Promise<Float32Array> {
    const sums = sumsOf(table);
    const offsets = ownerOffsets.get(table);
    const owners = offsets ? offsets.length - 1 : table.rows;
    const [values, expected] = await Promise.all([engine.read(table), sums && evaluate(sums, owners)]);
    await pacer.each(owners, (ENTRIES_PER_STEP * owners) / values.length || 1, (start, end) => {
      const fault = faultIn(values, table, expected, offsets, start, end);
      if (fault) fail(fault);
    });
    return values;
  }

  /** Checks the first table of its kind. The next `finish` or `read` reports a failure. */
  function checkFirst(kind: string, table: Table): void {
    if (firstChecks.has(kind)) return;
    const check = readChecked(table).then(() => {});
    check.catch(() => {});
    firstChecks.set(kind, check);
  }

  function swept({ matrix, documentSums, wordSums }: Pick<Sweep, 'matrix' | 'documentSums' | 'wordSums'>) {
    remember(documentSums, tokens.get(matrix)!('documentTerms'));
    if (!wordSums) return;
    remember(wordSums, tokens.get(matrix)!('wordTerms'));
    const layout = layouts.get(matrix);
    if (layout) ownerOffsets.set(documentSums, layout.documents.offsets).set(wordSums, layout.words.offsets);
    checkFirst('word sums', wordSums);
  }

  /** For a table whose sums the host cannot foresee, but on which later results rest. */
  function measure(table: Table): RowSums {
    forget(table);
    const list = readChecked(table).then((values) => addRows(values, table.columns));
    list.catch(() => {});
    return sumsFrom(list);
  }

  /** The sums that a blend has left, where they can be known. */
  function blended({ out, a, x, b, y, floor }: Blend): RowSums | undefined {
    if (floor !== 0) return undefined;
    // A resumed online update starts from the difference of two stored tables, which the floor may cut.
    if (a < 0 || b < 0) return beingWritten.has(x) && beingWritten.has(y) ? measure(out) : undefined;
    // Means of counts keep their tokens, as Gibbs sampling's and online learning's results do.
    const parts = [
      { weight: a, sums: sumsOf(x)! },
      { weight: b, sums: sumsOf(y)! },
    ].filter(({ weight }) => weight !== 0);
    return parts.every(({ sums }) => sums) ? mixSums(parts, out.rows) : undefined;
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
      if (!task.wordSums) checkFirst(sweepName(task), task.documentSums);
      return watched(total);
    },
    async blockMatrix(counts, layout) {
      const matrix = await engine.blockMatrix(counts, layout);
      tokens.set(matrix, tokensOf(counts, layout.words.offsets.length - 1));
      layouts.set(matrix, layout);
      return matrix;
    },
    sweepBlocks(task) {
      const total = engine.sweepBlocks(task);
      swept(task);
      return watched(total);
    },
    temper(task) {
      forget(task.out, task.sums ?? task.out);
      engine.temper(task);
    },
    sampleTokens(task) {
      engine.sampleTokens(task);
      swept({ ...task, documentSums: task.documents });
    },
    blend(task) {
      engine.blend(task);
      remember(task.out, blended(task));
    },
    write(table, values, firstRow) {
      engine.write(table, values, firstRow);
      const sums = beingWritten.get(table) ?? new Float64Array(table.rows).fill(NaN);
      sums.set(addRows(values, table.columns), firstRow);
      remember(table, sumsFrom(sums));
      beingWritten.set(table, sums);
    },
    columnSums(task) {
      forget(task.out);
      engine.columnSums(task);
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
      remember(task.table, (ones[task.table.rows] ??= sumsFrom(new Float32Array(task.table.rows).fill(1))));
      // The sweep that follows would scale wrong shares back to the right number of tokens.
      checkFirst('softmax', task.table);
      return watched(total);
    },
    dirichletTerms: (task) => watched(engine.dirichletTerms(task)),
  };
}
