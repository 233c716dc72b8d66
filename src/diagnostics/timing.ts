import type { Engine } from '../engine/engine.ts';

const MAX_RUNS = 1024;

/**
 * The milliseconds that one call of `run` takes on a device. Calls are queued together, in growing numbers until
 * they last `milliseconds`, which hides the wait for a read-back. The first call is not timed, since it compiles.
 */
export async function timeRuns(
  engine: Pick<Engine, 'finish'>,
  run: () => unknown,
  milliseconds: number,
): Promise<number> {
  run();
  await engine.finish();
  for (let runs = 1; ;) {
    const started = performance.now();
    for (let i = 0; i < runs; i++) run();
    await engine.finish();
    const elapsed = performance.now() - started;
    if (elapsed >= milliseconds || runs === MAX_RUNS) return elapsed / runs;
    runs = Math.min(Math.ceil((1.2 * runs * milliseconds) / elapsed), 16 * runs, MAX_RUNS);
  }
}
