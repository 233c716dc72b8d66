import { type Task, task } from './state.ts';
import { fault, session, showFault } from './worker.ts';

export interface Handle {
  /** False once the task was cancelled or replaced. */
  readonly live: () => boolean;
  readonly update: (state: Task) => void;
}

let running: symbol | undefined;

/** Runs the one long task, and says whether it came to its end. `report` takes a failure in place of the page's alert. */
export async function run(
  state: Task,
  work: (handle: Handle) => Promise<void>,
  report = showFault,
): Promise<boolean> {
  const own = (running = Symbol(state.kind));
  const live = () => own === running;
  task.value = state;
  if (report === showFault) fault.value = undefined;
  try {
    await work({ live, update: (next) => live() && (task.value = next) });
    return live();
  } catch (error) {
    if (live()) report(error);
    return false;
  } finally {
    if (live()) task.value = running = undefined;
  }
}

export function cancel(): void {
  task.value = running = undefined;
  void session.cancel();
}
