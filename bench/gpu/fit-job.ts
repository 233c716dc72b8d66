import { findGpu } from '../../src/engine/webgpu/kept-device.ts';
import { Downloads } from '../../src/engine/webgpu/downloads.ts';
import { Queue } from '../../src/engine/webgpu/queue.ts';
import { fitLda, fitPlsa } from '../../src/models/fit.ts';
import { attempt, emit, type Job } from './job.ts';
import { loadCorpus } from './stored.ts';

/** Counts read-backs, and notes when the first sweep over so many non-zeros is queued. */
function watchGpu(nonZeros: number) {
  const seen = { readBacks: 0, firstSweep: Infinity };
  // oxlint-disable-next-line typescript/unbound-method -- both are called with their own `this`
  const [launch, send] = [Queue.prototype.launch, Downloads.prototype.send];
  Queue.prototype.launch = function (task) {
    const isCorpusSweep = task.kernel.name.startsWith('sweep') && task.buffers[0].size >= nonZeros;
    if (isCorpusSweep) seen.firstSweep = Math.min(seen.firstSweep, performance.now());
    launch.call(this, task);
  };
  Downloads.prototype.send = function () {
    seen.readBacks++;
    return send.call(this);
  };
  return seen;
}

/** Default fits, from counts in memory to topics in memory. The first in a process also starts its backend. */
export async function fit({ corpus: folder, topics, threads, small }: Job): Promise<void> {
  const corpus = loadCorpus(folder!);
  const options = {
    topics,
    ...(threads ? ({ backend: 'wasm', threads } as const) : ({ backend: 'webgpu' } as const)),
    ...(small && { maxPasses: 2, warmStart: 1 }),
  };
  const seen = watchGpu(corpus.words.length);
  const time = (name: string, fitOne: typeof fitLda | typeof fitPlsa, started = performance.now()) =>
    attempt(name, async () => {
      seen.readBacks = 0;
      const { passes, history, settings } = (await fitOne(corpus, options)).training;
      const facts = [`${settings.warmStart} + ${passes} passes`, `objective ${history.at(-1)!.toFixed(4)}`];
      if (!threads) facts.push(`${seen.readBacks} read-backs`);
      return { milliseconds: performance.now() - started, note: facts.join(', ') };
    });

  const started = performance.now();
  if (!threads) await (await findGpu())!.device();
  const opened = performance.now();
  await time('LDA, first fit', fitLda, started);
  if (threads) return;
  emit({ name: 'of which opening the device', milliseconds: opened - started });
  emit({ name: 'of which host work before the first sweep', milliseconds: seen.firstSweep - opened });
  await time('LDA, second fit', fitLda);
  await time('PLSA, third fit', fitPlsa);
}
