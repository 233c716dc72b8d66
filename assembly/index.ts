// The module's entry points. The host opens a job, and every thread, the host's too, calls `step` until it is done.
import { LANE_COUNT } from './arguments';
import {
  blend,
  clear,
  dirichletTerms,
  expDigamma,
  foldRows,
  normalise,
  ROWS,
  ROWS_PER_TASK,
  TASK_TOTALS,
} from './dense';
import { drawLogGammas, exponentiate } from './gamma';
import { address, INSIDE, KERNEL, NEXT_TASK, OPEN, STOPPING, STRIDE, TASKS, TASKS_LEFT, TOPICS } from './job';
import { scoreDocuments, softmax } from './mixture';
import { claimTask, claimTile, finishTile, resetLanes } from './schedule';
import { attend } from './sentences';
import { foldBlocks, temper } from './temper';
import { runTile } from './tile';

export { ARGUMENTS, CONTROL_BYTES, MAX_LANES } from './job';
export { blockRun } from './blocks';
export { sampleRun } from './sampler';
export { fixedLeaveOneOutRun, fixedProductRun, leaveOneOutRun, productRun } from './sweep';

// Kernels over a matrix's tiles, then kernels over rows.
export const SWEEP = 0;
export const SAMPLE_TOKENS = 1;
export const SWEEP_BLOCKS = 2;
export const BLEND = 3;
export const FOLD_ROWS = 4;
export const NORMALISE = 5;
export const EXP_DIGAMMA = 6;
export const DIRICHLET_TERMS = 7;
export const DRAW_LOG_GAMMAS = 8;
export const EXPONENTIATE = 9;
export const ATTEND = 10;
export const SCORE_DOCUMENTS = 11;
export const SOFTMAX = 12;
export const CLEAR = 13;
export const TEMPER = 14;
export const FOLD_BLOCKS = 15;

function runRows(kernel: i32, task: usize, scratch: usize): void {
  const first = task * address(ROWS_PER_TASK),
    end = min(first + address(ROWS_PER_TASK), address(ROWS));
  let total: f64 = 0;
  if (kernel === CLEAR) clear(first, end);
  else if (kernel === BLEND) blend(first, end);
  else if (kernel === FOLD_ROWS) foldRows(task, first, end);
  else if (kernel === NORMALISE) normalise(first, end);
  else if (kernel === EXP_DIGAMMA) total = expDigamma(first, end, scratch);
  else if (kernel === DIRICHLET_TERMS) total = dirichletTerms(first, end);
  else if (kernel === DRAW_LOG_GAMMAS) drawLogGammas(first, end);
  else if (kernel === EXPONENTIATE) exponentiate(first, end);
  else if (kernel === ATTEND) total = attend(first, end, scratch);
  else if (kernel === SCORE_DOCUMENTS) scoreDocuments(first, end, scratch);
  else if (kernel === SOFTMAX) total = softmax(first, end);
  else if (kernel === TEMPER) temper(task, first, end);
  else if (kernel === FOLD_BLOCKS) foldBlocks(first, end);
  store<f64>(address(TASK_TOTALS) + (task << 3), total);
}

function runTask(scratch: usize): bool {
  const kernel = load<i32>(KERNEL);
  const isTiled = kernel <= SWEEP_BLOCKS;
  const lanes = isTiled ? u32(address(LANE_COUNT)) : 1;
  const task = lanes > 1 ? claimTile(lanes) : claimTask();
  if (task < 0) return false;
  if (isTiled)
    runTile(kernel === SAMPLE_TOKENS, kernel === SWEEP_BLOCKS, task / lanes, task % lanes, scratch);
  else runRows(kernel, task, scratch);
  if (lanes > 1) finishTile();
  atomic.sub<i32>(TASKS_LEFT, 1);
  return true;
}

export function setTopics(topics: u32, bytes: u32): void {
  store<u32>(TOPICS, topics);
  store<u32>(STRIDE, bytes);
}

/** Starts a job whose arguments are in place. `wake` is false for one too small to share. */
export function open(kernel: i32, tasks: i32, wake: bool): void {
  store<i32>(KERNEL, kernel);
  store<i32>(TASKS, tasks);
  store<i32>(NEXT_TASK, 0);
  store<i32>(TASKS_LEFT, tasks);
  resetLanes();
  atomic.store<i32>(OPEN, 1);
  if (wake) atomic.notify(OPEN);
}

/** Runs one task, if one is ready. It never blocks. */
export function step(scratch: usize): bool {
  if (!atomic.load<i32>(OPEN)) return false;
  atomic.add<i32>(INSIDE, 1);
  const worked = atomic.load<i32>(OPEN) !== 0 && runTask(scratch);
  atomic.sub<i32>(INSIDE, 1);
  return worked;
}

/** Ends the job if its tasks are done. Once this is true, no thread reads the job's description. */
export function close(): bool {
  if (atomic.load<i32>(TASKS_LEFT)) return false;
  atomic.store<i32>(OPEN, 0);
  return !atomic.load<i32>(INSIDE);
}

export function stop(): void {
  atomic.store<i32>(STOPPING, 1);
  atomic.store<i32>(OPEN, 0);
  atomic.notify(OPEN);
}

/** Gives up the core for 50 microseconds, in case the thread that is being waited for needs it. */
export function nap(): void {
  atomic.wait<i32>(STOPPING, 0, 50_000);
}

/** A worker's whole life. Jobs follow each other within microseconds, so it spins a little before it sleeps. */
export function serve(scratch: usize, started: usize): void {
  atomic.store<i32>(started, 1);
  for (let idle = 0; !atomic.load<i32>(STOPPING); idle++) {
    if (step(scratch)) idle = 0;
    else if (idle > 5000 && atomic.load<i32>(OPEN)) nap();
    else if (idle > 5000) atomic.wait<i32>(OPEN, 0, 500_000_000);
  }
}
