// An engine has one number of topics, so a stage with another number, or with other tables, opens its own.
import { WebtopicsError } from '../../core/errors.ts';
import { documentCount } from '../../corpus/counts.ts';
import type { Engine, EngineRequest } from '../../engine/engine.ts';
import { withEngine } from '../../engine/open.ts';
import type { Tallied } from '../../engine/row-terms.ts';
import { Workspace } from '../../engine/workspace.ts';
import { TEMPERED_KERNELS } from '../rules/tempered.ts';
import type { Run } from '../run.ts';

type Size = Pick<EngineRequest, 'topics' | 'documents' | 'words' | 'nonZeros' | 'expectedKernels'>;

/** Runs `work` on an engine of the same backend as `main`, with room for the tempered rule. */
export function withSideEngine<T>(
  { plan }: Run,
  main: Workspace,
  size: Size,
  work: (engine: Engine) => Promise<T>,
) {
  const request = { ...size, documentTables: 3, wordTables: 3, signal: plan.signal };
  return withEngine({ ...plan, backend: main.engine.backend }, request, work);
}

export function withSideWorkspace<T>(
  run: Run,
  main: Workspace,
  topics: number,
  data: Tallied,
  work: (space: Workspace) => Promise<T>,
): Promise<T> {
  const size = {
    topics,
    // Another sample of the documents may be a little larger.
    documents: Math.min(Math.ceil(1.1 * documentCount(data.counts)) + 100, main.matrix.documents),
    nonZeros: Math.min(Math.ceil(1.1 * data.counts.words.length) + 10_000, main.matrix.nonZeros),
    words: main.words.rows,
    expectedKernels: TEMPERED_KERNELS,
  };
  const priors = { alpha: new Float32Array(topics), eta: main.priors.eta };
  return withSideEngine(run, main, size, async (engine) => work(await Workspace.open(engine, data, priors)));
}

/** The result of a stage that a fit can do without; undefined if there was too little memory for it. */
export function ifItFits<T>(stage: Promise<T>): Promise<T | undefined> {
  return stage.catch((error: unknown) => {
    if (error instanceof WebtopicsError && ['too-large', 'out-of-memory'].includes(error.code))
      return undefined;
    throw error;
  });
}
