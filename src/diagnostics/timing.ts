import { median } from '../analysis/statistics.ts';
import type { Engine } from '../engine/engine.ts';

const MAX_RUNS = 1024;

/**
 * The milliseconds that one call of `run` takes on a device, as the median of so many samples. In a sample, enough calls
 * are queued together to last `milliseconds`, which hides the wait for a read-back. The first call is not timed, since it
 * compiles.
 */
export async function timeRuns(
  engine: Pick<Engine, 'finish'>,
  run: () => unknown,
  milliseconds: number,
  samples = 1,
): Promise<number> {
  async function time(runs: number): Promise<number> {
    const started = performance.now();
    for (let i = 0; i < runs; i++) run();
    await engine.finish();
    return performance.now() - started;
  }

  await time(1);
  let runs = 1;
  let elapsed = await time(runs);
  while (elapsed < milliseconds && runs < MAX_RUNS) {
    runs = Math.min(Math.ceil((1.2 * runs * milliseconds) / elapsed), 16 * runs, MAX_RUNS);
    elapsed = await time(runs);
  }
  const times = [elapsed];
  while (times.length < samples) times.push(await time(runs));
  return median(times) / runs;
}
