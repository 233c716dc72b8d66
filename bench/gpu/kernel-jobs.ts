import { indices } from '../../src/core/arrays.ts';
import { messageOf, WebtopicsError } from '../../src/core/errors.ts';
import { Pacer } from '../../src/core/pacer.ts';
import type { Corpus } from '../../src/corpus/corpus.ts';
import { awkwardCorpus } from '../../src/engine/parity/awkward-corpus.ts';
import { type KernelCase, kernelCases } from '../../src/engine/parity/kernel-cases.ts';
import { KERNEL_TOLERANCE, relativeError } from '../../src/engine/parity/compare.ts';
import { createScene, type Scene, sceneRequest } from '../../src/engine/parity/scene.ts';
import { sentenceCase } from '../../src/engine/parity/sentence-case.ts';
import { timeRuns } from '../../src/diagnostics/timing.ts';
import { judgeBackend } from '../../src/diagnostics/verdict.ts';
import { BLOCK_WIDTH, CHOICES, type Engine } from '../../src/engine/engine.ts';
import { blockCases } from '../../src/engine/parity/block-cases.ts';
import { describeAdapter, findAdapter, isSoftware, requestDevice } from '../../src/engine/webgpu/adapter.ts';
import { createUncheckedEngine } from '../../src/engine/webgpu/index.ts';
import { Owner } from '../../src/engine/webgpu/owner.ts';
import { type Kernel, WORKGROUP } from '../../src/engine/webgpu/pipelines.ts';
import { bindingBytes, Queue } from '../../src/engine/webgpu/queue.ts';
import { chooseTeam, type Tuning } from '../../src/engine/webgpu/team.ts';
import { fitLda } from '../../src/models/fit.ts';
import { emRule } from '../../src/models/rules/em.ts';
import { leaveOneOutRule } from '../../src/models/rules/leave-one-out.ts';
import { meanFieldRule } from '../../src/models/rules/mean-field.ts';
import type { Rule } from '../../src/models/rules/rule.ts';
import { warmStartRule } from '../../src/models/initialise/warm-start.ts';
import copySource from './copy.wgsl?raw';
import { attempt, emit, type Job } from './job.ts';
import { loadCorpus } from './stored.ts';

const TUNINGS: Tuning[] = [
  {},
  ...[1, 2, 4].flatMap((vectorsPerLane) => [4, 8].map((loads) => ({ vectorsPerLane, loads }))),
];

const SAMPLES = 5;

/** The median time of a call. A sample lasts at least so many milliseconds. */
function timeOf(
  engine: Pick<Engine, 'finish'>,
  run: () => unknown,
  { small }: Job,
  milliseconds = 15,
): Promise<number> {
  return timeRuns(engine, run, small ? 1 : milliseconds, SAMPLES);
}

async function using<T>(
  device: GPUDevice,
  corpus: Corpus,
  job: Job,
  work: (engine: Engine) => Promise<T>,
  tuning?: Tuning,
) {
  const engine = createUncheckedEngine(sceneRequest(corpus, job.topics), device, tuning);
  return work(engine).finally(() => engine.dispose());
}

async function copy(device: GPUDevice, job: Job): Promise<void> {
  const size = Math.min(bindingBytes(device), job.small ? 2 ** 24 : 2 ** 29);
  const queue = new Queue(new Owner(device, 2 * size), 2 ** 16);
  const buffers = ['copy', 'original'].map((label) => queue.owner.allocate(label, size));
  // Some GPUs compress zeros on the way to memory.
  const noise = Float32Array.from({ length: 2 ** 20 }, (_, i) => Math.sin(i));
  for (let at = 0; at + noise.byteLength <= size; at += noise.byteLength) queue.write(buffers[1], at, noise);
  const kernel: Kernel = { name: 'copy', sources: [copySource], bindings: ['storage', 'read-only-storage'] };
  const ways = {
    'copy by a shader': () =>
      queue.launch({ kernel, buffers, groups: size / (32 * WORKGROUP), work: 64 * WORKGROUP }),
    'copy by the driver': () => {
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(buffers[1], 0, buffers[0], 0, size);
      device.queue.submit([encoder.finish()]);
    },
  };
  for (const [name, run] of Object.entries(ways)) {
    await attempt(name, async () => ({
      milliseconds: await timeOf(queue, run, job, 50),
      bytes: 2 * size,
    }));
  }
}

async function parity(device: GPUDevice, job: Job): Promise<void> {
  const lengths = [0, 1, 127, 128, 129, 300, ...indices(200).map((d) => 1 + (d % 20))];
  const corpus = awkwardCorpus({ lengths, words: 400, fractional: true });
  await attempt('kernels against the reference', async () => {
    const { ok, parity: worst, samplers } = await judgeBackend({ backend: 'webgpu', device }, [job.topics]);
    const drawn = `samplers within ${samplers.deviation.toFixed(1)} standard errors`;
    return { failed: !ok, note: `largest error ${worst.error.toExponential(1)} (${worst.kernel}); ${drawn}` };
  });
  await attempt('ten passes against the reference, twice', async () => {
    const options = { topics: job.topics, warmStart: 0, maxPasses: 10, tolerance: 0, sortTopics: false };
    const expected = await fitLda(corpus, { ...options, backend: 'reference' });
    const fit = () => fitLda(corpus, { ...options, backend: 'webgpu', device });
    const [first, second] = [await fit(), await fit()];
    const error = relativeError(first.topicWord, expected.topicWord);
    const same = relativeError(first.topicWord, second.topicWord) === 0;
    return {
      failed: error > 1e-3 || !same,
      note: `error ${error.toExponential(1)}, ${same ? 'same' : 'OTHER'} bytes`,
    };
  });
}

type Timed = Pick<KernelCase, 'name' | 'run' | 'rowsMoved'>;

function passCases({ space }: Scene): Timed[] {
  const rules = {
    'pass, default rule': () => leaveOneOutRule(space),
    'pass, PLSA': () => emRule(space, { temperature: 1 }),
    'pass, vb': () => meanFieldRule(space, { innerIterations: 1 }),
    'pass, warm start': () => warmStartRule(space, { passes: 1e6, keepSmallTopics: false, momentum: 0.8 }),
  };
  return Object.entries(rules).map(([name, create]) => {
    let rule: Rule | undefined;
    return { name, run: () => void (rule ??= create()).pass(), rowsMoved: 2 * space.matrix.nonZeros };
  });
}

async function samplerCases({ engine, space, weights, out }: Scene, corpus: Corpus): Promise<Timed[]> {
  const { matrix, alpha, topicTotals, words: counts, wordTerms: terms } = space;
  const assignments = await engine.assignments(matrix, corpus);
  const tables = { documents: space.like(space.documents), words: weights.words, wordSums: out.words };
  let key = 0;
  const draw = () => engine.drawTopics({ out: out.words, counts, terms, key: key++ });
  const sample = () =>
    engine.sampleTokens({ ...tables, matrix, assignments, alpha, topicTotals, key: key++ });
  return [
    { name: 'draw topics', run: draw, rowsMoved: 2 * counts.rows },
    { name: `sample ${assignments.tokens} tokens`, run: sample, rowsMoved: matrix.nonZeros },
  ];
}

/** With blocks chosen at random, which gives more rows than a fit has. */
async function blockKernels(device: GPUDevice, corpus: Corpus, job: Job): Promise<void> {
  const blocks = Math.max(Math.ceil(job.topics / BLOCK_WIDTH), CHOICES);
  await using(device, corpus, { ...job, topics: BLOCK_WIDTH }, async (engine) => {
    for (const { name, run, rowsMoved } of await blockCases(
      await createScene(engine, corpus, new Pacer()),
      blocks,
    )) {
      const bytes = 4 * BLOCK_WIDTH * rowsMoved;
      await attempt(name, async () => ({ milliseconds: await timeOf(engine, run, job), bytes }));
    }
  }).catch((error: unknown) => {
    // A fit does without blocks that are too large.
    const failed = !(error instanceof WebtopicsError && error.code === 'too-large');
    emit({ name: 'sweep, in blocks', failed, note: messageOf(error) });
  });
}

async function kernels(device: GPUDevice, job: Job): Promise<void> {
  const corpus = loadCorpus(job.corpus!);
  // A failure ends its engine, so the cases after it go on with a new one.
  for (let next = 0, count = Infinity; next < count;) {
    await using(device, corpus, job, async (engine) => {
      const scene = await createScene(engine, corpus, new Pacer());
      await engine.finish();
      const cases = [
        // Variants of a pass over a table take the same time.
        ...kernelCases(scene).filter(({ name }) => !/(documents|words), /.test(name)),
        ...(await samplerCases(scene, corpus)),
        await sentenceCase(scene),
        ...passCases(scene),
      ];
      count = cases.length;
      for (let sound = true; sound && next < count; next++) {
        const { name, run, rowsMoved } = cases[next];
        const bytes = 4 * job.topics * rowsMoved;
        await attempt(name, async () => ({ milliseconds: await timeOf(engine, run, job), bytes }));
        sound = await engine.finish().then(
          () => true,
          () => false,
        );
      }
    });
  }
  await blockKernels(device, corpus, job);
}

/** Both sweeps with other team shapes than the usual one, which comes first and checks their totals. */
async function shapes(device: GPUDevice, job: Job): Promise<void> {
  const [corpus, seen, totals] = [loadCorpus(job.corpus!), new Set<string>(), new Map<string, number>()];
  for (const tuning of TUNINGS) {
    const { lanes, vectorsPerLane, unroll } = chooseTeam(device, job.topics, tuning);
    const shape = `${lanes} lanes x ${vectorsPerLane} vec4 x ${unroll} non-zeros`;
    if (seen.has(shape)) continue;
    seen.add(shape);
    async function time(engine: Engine): Promise<void> {
      const cases = kernelCases(await createScene(engine, corpus, new Pacer()));
      for (const { name, run, rowsMoved } of cases.filter((one) => /^sweep, \S+[^,]$/.test(one.name))) {
        const [total, milliseconds] = [run()!, await timeOf(engine, run, job)];
        if (!totals.has(name)) totals.set(name, total.value);
        const failed = relativeError([total.value], [totals.get(name)!]) > KERNEL_TOLERANCE;
        emit({ name, milliseconds, bytes: 4 * job.topics * rowsMoved, note: shape, failed });
      }
    }
    await using(device, corpus, job, time, tuning).catch((error: unknown) => {
      emit({ name: shape, failed: true, note: messageOf(error) });
    });
  }
}

export async function inspectAdapter() {
  const adapter = await findAdapter();
  if (!adapter) return undefined;
  const { info, limits, features } = adapter;
  const subgroups = features.has('subgroups')
    ? `${info.subgroupMinSize} to ${info.subgroupMaxSize}`
    : undefined;
  const binding = limits.maxStorageBufferBindingSize;
  return { name: describeAdapter(info), software: isSoftware(adapter), subgroups, binding };
}

const JOBS = { copy, parity, kernels, shapes };

export async function runKernelJob(kind: keyof typeof JOBS, job: Job): Promise<void> {
  const device = await requestDevice((await findAdapter())!, job);
  await JOBS[kind](device, job).finally(() => device.destroy());
}
