import { createRandom } from '../../../core/random.ts';
import type { Stream } from '../../../corpus/stream.ts';
import { type Table, TERMS, TOKENS } from '../../../engine/engine.ts';
import { checkFinite, type Outcome } from '../../passes.ts';
import { meanFieldRule } from '../../rules/mean-field.ts';
import { sumOf, topicTerms } from '../../rules/posterior-terms.ts';
import type { Run } from '../../run.ts';
import { startEvenly } from '../../initialise/from-chance.ts';
import { tally } from '../../../engine/row-terms.ts';
import type { Workspace } from '../../../engine/workspace.ts';

/** Update t moves the topics by (DELAY + t)^-DECAY of the way to its batch's estimate. */
const DELAY = 2;
const DECAY = 0.6;

export interface OnlineState {
  readonly stream: Stream;
  readonly batches: number;
  /** V x K: the counts of the stream's documents. The topics are these plus `earlier`. */
  readonly estimate: Table;
  readonly earlier?: Table;
  /** D x K counts and D lengths, from each document's last batch; absent for a stream. */
  readonly rows?: { readonly counts: Float32Array; readonly lengths: Float32Array };
  updates: number;
}

function gatherTopics(space: Workspace, { estimate, earlier }: OnlineState): void {
  space.mix(space.words, 0, estimate, 1);
  if (earlier) space.mix(space.words, 1, earlier, 1);
}

function nextRate({ plan }: Run, state: OnlineState): number {
  if (state.batches === 1) return 1;
  // A stream may be sorted by subject, and its first batches must still count at the end of a pass. After a start
  // from a sample of all of it, nothing is lost by moving slowly.
  const isCautious = !state.rows && (plan.warmStart > 0 || plan.from !== undefined);
  return Math.min((DELAY + state.updates++) ** -DECAY, isCautious ? 1 / state.batches : 1);
}

/** Passes over the stream, an update for each batch, until the bound settles. */
export async function runBatches(run: Run, space: Workspace, state: OnlineState): Promise<Outcome> {
  const { engine } = space;
  const { stream, estimate, rows } = state;
  const { topics: K, maxPasses, tolerance, innerIterations = 10, seed } = run.plan;
  const random = createRandom(
    seed,
    run.plan.resume ? `batches after ${run.schedule.history.length}` : 'batches',
  );
  const batchSums = space.like(estimate);
  const history = [...run.schedule.history];
  let converged = false;

  while (history.length < maxPasses && !converged) {
    let bound = 0;
    for await (const { counts, places } of stream.batches(state.batches, random)) {
      const data = await tally(counts, estimate.rows, run.pacer);
      if (data.tokens === 0) continue;
      await space.load(data);
      await startEvenly(space, run.pacer);
      gatherTopics(space, state);
      if (run.anchors) space.mix(space.words, 1, run.anchors, 1);
      const rule = meanFieldRule(space, { innerIterations, batchSums });
      const objective = rule.pass();
      rule.release();
      const rate = nextRate(run, state);
      space.mix(estimate, 1 - rate, batchSums, (rate * stream.tokens) / data.tokens);

      const documentCounts = await engine.read(space.documents);
      bound += objective() * data.tokens;
      if (!rows) continue;
      places.forEach((d, i) => {
        rows.counts.set(documentCounts.subarray(i * K, (i + 1) * K), d * K);
        rows.lengths[d] = data.documentTerms[i * TERMS + TOKENS];
      });
    }
    gatherTopics(space, state);
    space.sumTopics(space.words);
    const terms = topicTerms(space, 'bound');
    await engine.finish();
    history.push(checkFinite((bound + sumOf(terms)) / stream.tokens));
    run.state.updates = state.updates;
    await run.report('fit', space, history, maxPasses);
    converged = Math.abs(history[history.length - 1] - history[history.length - 2]) < tolerance;
  }
  return { history, converged };
}
