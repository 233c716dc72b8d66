import { indices } from '../../core/arrays.ts';
import type { EngineRequest } from '../engine.ts';
import type { KernelCase } from './kernel-cases.ts';
import type { Scene } from './scene.ts';

export interface SentenceSettings {
  readonly window: number;
  readonly concentration: number;
  /** The sentences of each document, repeated until the scene's rows run out. */
  readonly lengths: readonly number[];
}

export const USUAL_SENTENCES: SentenceSettings = {
  window: 3,
  concentration: 5,
  lengths: [1, 0, 2, 5, 30, 100],
};

/** A scene's request, with room for `sentenceCase`. */
export function withSentences(request: EngineRequest): EngineRequest {
  return {
    ...request,
    documents: request.documents + 1,
    documentTables: request.documentTables + 3,
    chained: true,
  };
}

/** RATM's step, taking the scene's documents for sentences. */
export async function sentenceCase(
  { engine, space, out }: Scene,
  settings = USUAL_SENTENCES,
): Promise<KernelCase> {
  const { window, concentration, lengths } = settings;
  const { documents: counts, documentTerms: terms, alpha } = space;
  const offsets = [0];
  for (let d = 0; offsets[d] < counts.rows; d++) {
    offsets.push(Math.min(offsets[d] + lengths[d % lengths.length], counts.rows));
  }
  const chains = await engine.chains(Uint32Array.from(offsets));
  const tables = {
    slotUse: engine.table('documents', counts.rows, window + 1),
    documents: engine.table('documents', chains.chains),
    means: space.like(counts),
    priors: out.documents,
  };
  const slotPriors = indices(window + 1).map((c) => 3 / (1 + (c % 4)));
  const task = { ...tables, chains, counts, terms, alpha, slotPriors, concentration };
  return {
    kernel: 'attend',
    name: 'attend, twice',
    run() {
      // The first leaves the second some use of slots and some tables to start from.
      engine.attend(task);
      return engine.attend(task);
    },
    outputs: Object.values(tables),
    // Each way: the counts, the means and the priors. Then the priors in and out.
    rowsMoved: 2 * 8 * counts.rows,
  };
}
