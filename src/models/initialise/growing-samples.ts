// Long documents show their topics in a small part of their tokens. Most of a stage's passes can then be made on samples
// of the tokens, and only the last few on all.
import { createRandom } from '../../core/random.ts';
import type { Tallied } from '../../engine/row-terms.ts';
import type { Workspace } from '../../engine/workspace.ts';
import type { Run } from '../run.ts';
import { planThinning, thin } from './thinning.ts';
import type { Stage, WarmStart } from './warm-start.ts';

/** A stage on this share of each document's tokens; on all of them without one. */
export interface SampledStage extends Stage {
  readonly share?: number;
}

/** A larger first sample saves nothing. */
const MOST_SHARE = 0.2;
/** A sample is held beside the corpus, which at this size may leave no room for it. */
const MOST_NON_ZEROS = 1e8;

/** The stages that stand in for this one. */
export function onGrowingSamples(stage: Stage, data: Tallied, topics: number): SampledStage[] {
  const share = planThinning(data, topics)?.tokens ?? 1;
  if (share > MOST_SHARE || data.counts.words.length > MOST_NON_ZEROS) return [stage];
  const { length, momentum } = stage;
  return [
    { ...stage, share, length: 1.25 * length },
    { ...stage, share: Math.sqrt(share), length: 0.65 * length, momentum: Math.min(momentum, 2) },
    { ...stage, length: 0.35 * length, momentum: Math.min(momentum, 1.5) },
  ];
}

function scaleCounts(space: Workspace, factor: number): void {
  for (const table of [space.documents, space.words]) space.mix(table, factor, table, 0);
}

/** Runs a stage from the workspace's counts, and leaves them at the size of the whole corpus. */
export async function runOnSample(
  run: Run,
  space: Workspace,
  warm: WarmStart,
  stage: SampledStage,
): Promise<void> {
  const [{ engine }, { share }] = [space, stage];
  if (!share) return warm.run(space, stage);
  const random = createRandom(run.plan.seed, `sample ${share}`);
  const data = await thin(space.data, { documents: 1, tokens: share }, random, run.pacer);
  const matrix = await engine.matrix(data.counts, space.words.rows);
  scaleCounts(space, share);
  const sample = { engine, data, matrix, documents: space.documents, words: space.words };
  await warm.run(sample, stage);
  [space.documents, space.words] = [sample.documents, sample.words];
  scaleCounts(space, 1 / share);
  engine.release(matrix);
}
