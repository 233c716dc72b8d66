import { indices } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import { type Axis, type Engine, PRIOR, type Table, type Temper, type Weights } from '../../engine.ts';
import { relativeError } from '../../parity/compare.ts';
import { denseKernels } from '../../reference/dense.ts';
import { entries, type ReferenceTable, row } from '../../reference/tables.ts';
import { temperedKernels } from '../../reference/tempered.ts';
import { wrongResult } from '../failures.ts';
import type { Queue } from '../queue.ts';
import { piecesOf, vectorsOf } from '../tables.ts';

const REFERENCE = { ...denseKernels, ...temperedKernels };
const TOLERANCE = 1e-3;
/** Uses 1, 8, 64 and so on are checked, since a first use is often trivial: a blend without momentum is a copy. */
const SPACING = 8;
/** A GPU may flush a smaller number, or its product with a weight, to 0. */
const TINY = 1e-30;
/** Near 0, digamma(x) is about -1 / x, which f32 rounds by well under this over x. */
const DIGAMMA_ROUNDING = 1e-5;
const ENTRIES_PER_STEP = 1 << 16;

function hostTable({ axis, columns }: Table, values: ArrayLike<number>): ReferenceTable {
  return { axis, rows: values.length / columns, columns, values: Float64Array.from(values) };
}

/**
 * The first, middle and last row of each piece, as the work so far leaves them. They arrive with the next read-back,
 * in the order in which they were asked for.
 */
function sampleRows(queue: Queue, table: Table, onArrival?: () => void): ReferenceTable {
  const { columns } = table;
  const stride = 4 * vectorsOf(columns);
  const places = piecesOf(table).flatMap(({ buffer, rows }) =>
    rows === 0 ? [] : [...new Set([0, rows >> 1, rows - 1])].map((r) => ({ buffer, r })),
  );
  const sample = hostTable(table, new Float64Array(places.length * columns));
  places.forEach(({ buffer, r }, i) => {
    queue.copy(buffer, 4 * stride * r, 4 * stride, (floats) => {
      row(sample, i).set(floats.subarray(0, columns));
      if (i === places.length - 1) onArrival?.();
    });
  });
  return sample;
}

/** Whether row r of a task's samples, or a row that all rows share, has a number that a GPU may take for 0. */
function hasTinyInput(inputs: readonly Table[], r: number): boolean {
  return inputs.some((table) =>
    row(table, table.axis === 'topics' ? 0 : r).some((value) => value !== 0 && Math.abs(value) < TINY),
  );
}

function digammaTolerance({ counts, terms }: Weights, r: number): number {
  return TOLERANCE + DIGAMMA_ROUNDING / (Math.max(...row(counts, r)) + row(terms, r)[PRIOR]);
}

/**
 * Has the reference repeat a little of the job's own work, for the kernels between sweeps. Their faults may show only at
 * sizes that the self-test does not reach, and a sweep conserves tokens whatever it is given. It adds no round trip.
 */
export function withSpotChecks(engine: Engine, queue: Queue, pacer: Pacer): Engine {
  /** For each kernel on each axis: its uses, the next to check, and the rows of the largest table checked. */
  const schedules = new Map<string, { uses: number; next: number; rows: number }>();
  const summedAxes = new Set<Axis>();
  const checkedAxes = new Set<Axis>();

  function isDue(name: string, { axis, rows }: Table): boolean {
    const schedule = schedules.get(`${name} ${axis}`) ?? { uses: 0, next: 1, rows: 0 };
    schedules.set(`${name} ${axis}`, schedule);
    if (++schedule.uses === schedule.next) schedule.next *= SPACING;
    else if (rows <= schedule.rows) return false;
    schedule.rows = Math.max(schedule.rows, rows);
    return true;
  }

  function fail(kernel: string): never {
    const fault = wrongResult(engine.device, `"${kernel}" on the job's data differs from the CPU's answer`);
    queue.owner.fail(fault);
    throw fault;
  }

  /** For a kernel that makes each row of `out` from the same row of its inputs. */
  function rowByRow<Task extends { readonly out: Table }, Result>(
    kernel: 'blend' | 'normalise' | 'expDigamma' | 'temper',
    inputNames: readonly (keyof Task)[],
    pick: (kernels: typeof REFERENCE) => (task: Task) => Result,
    toleranceOf: (samples: Task, r: number) => number = () => TOLERANCE,
  ): (task: Task) => Result {
    return (task) => {
      if (!isDue(kernel, task.out)) return pick(engine)(task);
      // Inputs are copied first, since the output may be one of them.
      const inputs = inputNames
        .filter((name) => task[name])
        .map((name) => [name, sampleRows(queue, task[name] as Table)] as const);
      const result = pick(engine)(task);
      const actual = sampleRows(queue, task.out, () => {
        const samples = { ...task, out: hostTable(actual, entries(actual)), ...Object.fromEntries(inputs) };
        // The sums are of the whole table, and not of these rows.
        pick(REFERENCE)({ ...samples, sums: undefined });
        const tables = inputs.map(([, table]) => table);
        const isWrong = (r: number) =>
          relativeError(row(actual, r), row(samples.out, r)) > toleranceOf(samples, r);
        if (indices(actual.rows).some((r) => isWrong(r) && !hasTinyInput(tables, r))) fail(kernel);
      });
      return result;
    };
  }

  /** A column's sum needs every row, so it is checked on a table that is being read anyway. */
  async function readAndSum(table: Table): Promise<Float32Array> {
    const { columns } = table;
    const out = engine.table('topics', 1);
    engine.columnSums({ out, table, offset: 0 });
    const actual = sampleRows(queue, out);
    engine.release(out);
    const values = await engine.read(table);
    const expected = new Float64Array(columns);
    const part = hostTable(out, expected);
    await pacer.each(table.rows, ENTRIES_PER_STEP / columns, (start, end) => {
      const rows = hostTable(table, values.subarray(start * columns, end * columns));
      denseKernels.columnSums({ out: part, table: rows, offset: 0 });
      row(part).forEach((value, k) => (expected[k] += value));
    });
    const isClose = (value: number, k: number) =>
      Math.abs(row(actual)[k] - value) <= TOLERANCE * value + TINY;
    if (!expected.every(isClose)) fail('columnSums');
    return values;
  }

  const weightInputs = ['counts', 'terms', 'alpha', 'topicTotals'] as const;
  const checkedTemper = rowByRow<Temper, void>(
    'temper',
    ['out', 'counts', 'scales'],
    (kernels) => (task) => kernels.temper(task),
  );
  return {
    ...engine,
    temper: (task) =>
      task.rowBlocks || task.out.axis === 'topics' ? engine.temper(task) : checkedTemper(task),
    blend: rowByRow('blend', ['x', 'y'], ({ blend }) => blend),
    normalise: rowByRow('normalise', weightInputs, ({ normalise }) => normalise),
    expDigamma: rowByRow('expDigamma', weightInputs, ({ expDigamma }) => expDigamma, digammaTolerance),
    columnSums(task) {
      summedAxes.add(task.table.axis);
      engine.columnSums(task);
    },
    read(table) {
      const { axis, columns } = table;
      if (!summedAxes.has(axis) || checkedAxes.has(axis) || columns !== engine.topics)
        return engine.read(table);
      checkedAxes.add(axis);
      return readAndSum(table);
    },
  };
}
