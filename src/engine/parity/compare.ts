import { Pacer } from '../../core/pacer.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import type { Engine } from '../engine.ts';
import { createReferenceEngine } from '../reference/index.ts';
import { type KernelCase, kernelCases } from './kernel-cases.ts';
import { createScene, type Scene } from './scene.ts';

/** The largest relative error that one kernel may make in f32. */
export const KERNEL_TOLERANCE = 1e-4;

export interface KernelError {
  readonly kernel: string;
  /** Relative to the reference: of the worst row of its outputs, or of its total. 1 at most, and for NaN. */
  readonly error: number;
}

/** The norm of the difference over the norm of `expected`: 0 if both are zeros; 1 at most, and for NaN. */
export function relativeError(actual: ArrayLike<number>, expected: ArrayLike<number>): number {
  let [difference, size] = [0, 0];
  for (let i = 0; i < expected.length; i++) {
    difference += (actual[i] - expected[i]) ** 2;
    size += expected[i] ** 2;
  }
  if (difference === 0) return 0;
  return difference < size ? Math.sqrt(difference / size) : 1;
}

// Row by row, since one long document would hide any fault in the short ones.
function worstRow(actual: Float32Array, expected: Float32Array, columns: number): number {
  let worst = 0;
  for (let at = 0; at < expected.length; at += columns) {
    worst = Math.max(
      worst,
      relativeError(actual.subarray(at, at + columns), expected.subarray(at, at + columns)),
    );
  }
  return worst;
}

interface Comparison {
  readonly casesOf?: (scene: Scene) => KernelCase[] | Promise<KernelCase[]>;
  readonly signal?: AbortSignal;
}

/** A case's total and outputs. */
async function resultsOf(engine: Engine, { run, outputs }: KernelCase) {
  const total = run();
  const tables = await Promise.all(outputs.map((table) => engine.read(table)));
  // A read finishes the work too.
  if (tables.length === 0) await engine.finish();
  return { total: total?.value, tables };
}

/** Runs every kernel case on the engine and on the reference. The engine must be opened for `sceneRequest`. */
export async function compareKernels(
  engine: Engine,
  corpus: Corpus,
  { casesOf = kernelCases, signal }: Comparison = {},
): Promise<KernelError[]> {
  const reference = createReferenceEngine({ topics: engine.topics, signal });
  const pacer = new Pacer(signal);
  const scene = await createScene(engine, corpus, pacer);
  const cases = await casesOf(scene);
  // Where the engine allows it, all the cases come back in one round trip.
  const underWay = engine.runsAhead ? Promise.all(cases.map((one) => resultsOf(engine, one))) : undefined;
  underWay?.catch(() => {});
  const references = await casesOf(await createScene(reference, corpus, pacer));
  const { tokens } = scene.space.data;
  const errors: KernelError[] = [];
  for (const [i, { name, outputs }] of cases.entries()) {
    const expected = await resultsOf(reference, references[i]);
    const actual = underWay ? (await underWay)[i] : await resultsOf(engine, cases[i]);
    // A total is used per token, so it is judged against the tokens where it is smaller than they are.
    const totalError =
      expected.total === undefined
        ? 0
        : relativeError([actual.total ?? NaN, tokens], [expected.total, tokens]);
    const tableErrors = outputs.map(({ columns }, j) =>
      worstRow(actual.tables[j], expected.tables[j], columns),
    );
    errors.push({ kernel: name, error: Math.max(totalError, ...tableErrors) });
    if (pacer.due) await pacer.pause();
  }
  return errors;
}
