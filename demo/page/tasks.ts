import { question } from './asking.ts';
import { type Task, task } from './state.ts';
import { fault, session, showFault } from './worker.ts';

export interface Handle {
  /** False once the task was cancelled or replaced. */
  readonly live: () => boolean;
  readonly update: (state: Task) => void;
}

/** The task that was begun last, until it ends or is cancelled. */
let running: AbortController | undefined;
/**
 * Work that may replace the fit. It can finish just as it is cancelled, so nothing else starts, and nothing can be
 * typed, until the page shows what came of it.
 */
let changing: Promise<unknown> | undefined;

/** Runs the one long task, and says whether it came to its end. `report` takes a failure in place of the page's alert. */
export async function run(
  state: Task,
  work: (handle: Handle) => Promise<void>,
  report = showFault,
): Promise<boolean> {
  if (running) cancel();
  const own = (running = new AbortController());
  const live = () => own === running;
  if (changing) await changing;
  if (!live()) return false;
  task.value = state;
  if (report === showFault) fault.value = undefined;
  const ended = work({ live, update: (next) => live() && (task.value = next) }).then(
    live,
    (error: unknown) => {
      if (live()) report(error);
      return false;
    },
  );
  if (state.kind === 'fit') {
    changing = ended.then(() => {
      changing = undefined;
      if (!running) task.value = undefined;
    });
  }
  const cancelled = new Promise<boolean>((resolve) =>
    own.signal.addEventListener('abort', () => resolve(false)),
  );
  const isDone = await Promise.race([ended, cancelled]);
  if (live()) task.value = running = undefined;
  return isDone;
}

export function cancel(): void {
  running?.abort();
  running = undefined;
  question.value?.answer(false);
  task.value = changing && { kind: 'fit', text: 'Stopping…' };
  void session.cancel();
}
