// How threads share a job. Most jobs are independent tasks. A sweep is a pipeline: its words are cut into lanes
// and its documents into blocks, and tile (block, lane) follows (block - 1, lane) and (block, lane - 1). Every
// row then receives its additions in the order of one serial pass, for any number of lanes or threads.
import { LANES, MAX_LANES, NEXT_TASK, TASKS } from './job';

/** The next independent task, or -1. */
export function claimTask(): i32 {
  const tasks = load<i32>(TASKS);
  if (atomic.load<i32>(NEXT_TASK) >= tasks) return -1;
  const task = atomic.add<i32>(NEXT_TASK, 1);
  return task < tasks ? task : -1;
}

/** A lane's state is twice its finished blocks, plus 1 while a thread holds it. */
// @inline
function stateOf(lane: u32): usize {
  return LANES + (lane << 6);
}

export function resetLanes(): void {
  for (let lane: u32 = 0; lane < MAX_LANES; lane++) store<u32>(stateOf(lane), 0);
}

// A global belongs to one thread. Keeping to a lane keeps its words in that core's cache.
let ownLane: u32 = 0;

/**
 * Takes a lane whose next tile is ready, and returns block x lanes + lane; or -1. A thread leaves its lane for one
 * with over twice as much to do, so that the lanes end together.
 */
export function claimTile(lanes: u32): i32 {
  const blocks = load<u32>(TASKS) / lanes;
  let best: u32 = 0,
    bestState: u32 = 0,
    bestClaim: u32 = 0;
  for (let lane: u32 = 0, ready = blocks; lane < lanes; lane++) {
    const state = atomic.load<u32>(stateOf(lane));
    const done = state >> 1;
    const claim = (blocks - done) * (lane === ownLane ? 2 : 1);
    if (!(state & 1) && done < ready && claim > bestClaim) {
      best = lane;
      bestState = state;
      bestClaim = claim;
    }
    ready = done;
  }
  if (!bestClaim || atomic.cmpxchg<u32>(stateOf(best), bestState, bestState + 1) !== bestState) return -1;
  ownLane = best;
  return (bestState >> 1) * lanes + best;
}

export function finishTile(): void {
  atomic.add<u32>(stateOf(ownLane), 1);
}
