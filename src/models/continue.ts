import { sum } from '../core/arrays.ts';
import { WebtopicsError } from '../core/errors.ts';
import type { Pacer } from '../core/pacer.ts';
import { indexWords } from '../corpus/align.ts';
import { TERMS, TOKENS } from '../engine/engine.ts';
import type { ModelData } from './model-types.ts';
import { runPasses } from './passes.ts';
import { emRule } from './rules/em.ts';
import { startEvenly, writeRows } from './start.ts';
import type { Priors, Workspace } from './workspace.ts';

/** This share of each row is spread evenly, so that what the earlier fit ruled out can come back. */
const SOFTNESS = 0.002;
const FOLD_IN_PASSES = 20;

/** A fitted model, seen from a new corpus's vocabulary. */
export interface Inheritance {
  readonly model: ModelData;
  /** V: each word's id in the model, or -1. */
  readonly oldIds: Int32Array;
  /** Absent for PLSA. A new word gets the mean eta. */
  readonly priors?: Priors;
}

export function inherit(model: ModelData, vocabulary: readonly string[]): Inheritance {
  const index = indexWords(model.vocabulary);
  const oldIds = Int32Array.from(vocabulary, (word) => index.get(word) ?? -1);
  if (!oldIds.some((w) => w >= 0)) {
    throw new WebtopicsError(
      'invalid-corpus',
      'The corpus shares no word with the model to continue. Fit it afresh.',
    );
  }
  if (model.kind === 'plsa') return { model, oldIds };
  const meanEta = sum(model.eta) / model.eta.length;
  return {
    model,
    oldIds,
    priors: { alpha: model.alpha, eta: Float32Array.from(oldIds, (w) => model.eta[w] ?? meanEta) },
  };
}

/** Starts from a model: each word's tokens are shared out as they were there, and the documents folded in. */
export async function startFromModel(
  space: Workspace,
  { model, oldIds }: Inheritance,
  pacer: Pacer,
): Promise<void> {
  const K = model.topics;
  await writeRows(space, space.words, pacer, (row, w) => {
    if (oldIds[w] >= 0) row.set(model.wordCounts.subarray(oldIds[w] * K, (oldIds[w] + 1) * K));
    const [before, tokens] = [sum(row), space.data.wordTerms[w * TERMS + TOKENS]];
    const [scale, even] = before > 0 ? [(1 - SOFTNESS) / before, SOFTNESS / K] : [0, 1 / K];
    for (let k = 0; k < K; k++) row[k] = (row[k] * scale + even) * tokens;
  });
  await startEvenly(space, pacer);
  space.sumTopics(space.words);
  const rule = emRule(space, { fixedTopics: true, temperature: 1 });
  await runPasses(space.engine, rule, { maxPasses: FOLD_IN_PASSES, tolerance: 0 });
}
