import { sum } from '../../core/arrays.ts';
import { WebtopicsError } from '../../core/errors.ts';
import type { Pacer } from '../../core/pacer.ts';
import type { Encodable } from '../../corpus/text-settings.ts';
import { matchWords } from '../../text/match.ts';
import type { ModelData } from '../model-types.ts';
import { runPasses } from '../passes.ts';
import { hasPriors, methodOf } from '../registry.ts';
import { emRule } from '../rules/em.ts';
import { startFromTopics } from './from-topics.ts';
import type { Priors, Workspace } from '../../engine/workspace.ts';

const SOFTNESS = 0.002;
const FOLD_IN_PASSES = 20;
const FAIR_PART = 0.15;
/** Pseudo-counts for each token, in a fit that revises a model. At 0.1, topics of tweets still drift. */
const HOLD = 0.3;

/** A fitted model, seen from a new corpus's vocabulary. */
export interface Inheritance {
  readonly model: ModelData;
  /** V: each word's id in the model, or -1. */
  readonly oldIds: Int32Array;
  /** Absent for a model without priors. A new word gets the mean eta. */
  readonly priors?: Priors;
}

export async function inherit(model: ModelData, words: Encodable): Promise<Inheritance> {
  const oldIds = await matchWords(words, model);
  if (!oldIds.some((w) => w >= 0)) {
    throw new WebtopicsError(
      'invalid-corpus',
      'The corpus shares no word with the model to continue. Fit it afresh.',
    );
  }
  if (!hasPriors(methodOf(model))) return { model, oldIds };
  const meanEta = sum(model.eta) / model.eta.length;
  return {
    model,
    oldIds,
    priors: { alpha: model.alpha, eta: Float32Array.from(oldIds, (w) => model.eta[w] ?? meanEta) },
  };
}

/**
 * V x K pseudo-counts that hold the topics near the start that `startFromModel` left. A new word is free, and so is a
 * topic with `seeds` that are to steer it.
 */
export async function holdingCounts(
  space: Workspace,
  { oldIds }: Inheritance,
  seeds: readonly (readonly number[])[],
): Promise<Float32Array<ArrayBuffer>> {
  const K = space.engine.topics;
  const start = await space.engine.read(space.words);
  return start.map((count, i) => (oldIds[Math.floor(i / K)] < 0 || seeds[i % K]?.length ? 0 : HOLD * count));
}

/** Whether topic k of the model already has a fair part of these words' tokens. */
function holds({ model, oldIds }: Inheritance, k: number, words: readonly number[]): boolean {
  const rows = words
    .filter((w) => oldIds[w] >= 0)
    .map((w) => model.wordCounts.subarray(oldIds[w] * model.topics, (oldIds[w] + 1) * model.topics));
  return sum(rows.map((row) => row[k])) > FAIR_PART * sum(rows.map((row) => sum(row)));
}

/**
 * Starts from a model: each word's tokens are shared out as they were there, and the documents folded in. A topic
 * whose `seeds` lay in other topics starts afresh around them, since it would not move there by itself.
 */
export async function startFromModel(
  space: Workspace,
  inheritance: Inheritance,
  seeds: readonly (readonly number[])[],
  pacer: Pacer,
): Promise<void> {
  const { model, oldIds } = inheritance;
  const K = model.topics;
  const afresh = seeds.map((words, k) => (holds(inheritance, k, words) ? [] : words));
  const fill = (row: Float32Array, w: number) => {
    if (oldIds[w] >= 0) row.set(model.wordCounts.subarray(oldIds[w] * K, (oldIds[w] + 1) * K));
  };
  await startFromTopics(space, { fill, softness: SOFTNESS, afresh }, pacer);
  space.sumTopics(space.words);
  const rule = emRule(space, { fixedTopics: true, temperature: 1 });
  await runPasses(space.engine, rule, { maxPasses: FOLD_IN_PASSES, tolerance: 0 });
}
