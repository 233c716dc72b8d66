import { checkKeys } from '../core/checks.ts';
import { messageOf, throwIfAborted, unlessAborted } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { Engine } from '../engine/engine.ts';
import { type BackendChoice, checkBackendChoice, noAdapter, withEngine } from '../engine/open.ts';
import { describeAdapter, findAdapter, isSoftware } from '../engine/webgpu/adapter.ts';
import { sampleCorpus } from '../models/sample.ts';
import type { AdapterReport, BackendReport, DeviceReport, SweepTiming } from './report.ts';
import { createScene, sceneRequest } from '../engine/parity/scene.ts';
import { timeRuns } from './timing.ts';
import { judgeBackend } from './verdict.ts';

/** The options of `checkDevice`. */
export interface DeviceCheckOptions {
  /** CPU threads; all by default. */
  readonly threads?: number;
  readonly signal?: AbortSignal;
}

const LIMITS = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxStorageBuffersPerShaderStage',
  'maxComputeInvocationsPerWorkgroup',
  'maxComputeWorkgroupsPerDimension',
] as const;
/** A GPU needs many documents to be kept busy, and at 600 topics it needs barriers. A software adapter bears little. */
const SIZES = {
  hardware: { topicCounts: [50, 600], documents: 10_000 },
  software: { topicCounts: [50], documents: 100 },
  wasm: { topicCounts: [50], documents: 2000 },
};
const BENCHMARK_TOPICS = 128;
const BENCHMARK_MS = 300;

function describePlatform(): string {
  const { navigator, process } = globalThis as Partial<typeof globalThis>;
  if (!process?.versions?.node) return navigator?.userAgent ?? 'unknown';
  return `${navigator?.userAgent ?? `Node.js/${process.versions.node}`} on ${process.platform} ${process.arch}`;
}

function reportAdapter(adapter: GPUAdapter): AdapterReport {
  const { vendor, architecture, subgroupMinSize = 4, subgroupMaxSize = 128 } = adapter.info;
  const subgroups = adapter.features.has('subgroups') ? ([subgroupMinSize, subgroupMaxSize] as const) : null;
  return {
    name: describeAdapter(adapter.info),
    vendor,
    architecture,
    software: isSoftware(adapter),
    subgroups,
  };
}

async function timeSweep(engine: Engine, corpus: Corpus, signal?: AbortSignal): Promise<SweepTiming> {
  const { space, out } = await createScene(engine, corpus, new Pacer(signal));
  const { matrix, documents, words } = space;
  const task = {
    matrix,
    documents,
    words,
    documentSums: out.documents,
    wordSums: out.words,
    leaveOneOut: space,
  };
  const milliseconds = await timeRuns(engine, () => engine.sweep(task), BENCHMARK_MS);
  return { topics: engine.topics, nonZeros: matrix.nonZeros, milliseconds };
}

async function checkBackend(
  backend: BackendReport['backend'],
  { topicCounts, documents }: (typeof SIZES)[keyof typeof SIZES],
  { threads, signal }: DeviceCheckOptions,
): Promise<BackendReport> {
  const choice: BackendChoice = { backend, threads };
  let report: BackendReport = { backend, available: true, ok: false };
  try {
    const { ok, ...distances } = await judgeBackend(choice, topicCounts, signal);
    report = { ...report, ...distances };

    const { corpus } = sampleCorpus({ topics: 8, documents, vocabulary: 10_000, length: 150, eta: 0.2 });
    return await withEngine(choice, sceneRequest(corpus, BENCHMARK_TOPICS, signal), async (engine) => {
      const benchmark = await timeSweep(engine, corpus, signal);

      const problem = 'Its results are wrong on this device. Use another backend, and please report this.';
      return { ...report, ok, device: engine.device, benchmark, ...(!ok && { problem }) };
    });
  } catch (error) {
    throwIfAborted(signal);
    return { ...report, problem: messageOf(error) };
  }
}

export async function runChecks(options: DeviceCheckOptions = {}): Promise<DeviceReport> {
  checkKeys('checkDevice', options, ['threads', 'signal']);
  checkBackendChoice(options);
  throwIfAborted(options.signal);
  const adapter = await unlessAborted(findAdapter(), options.signal);
  const hardware = adapter !== undefined && !isSoftware(adapter);
  const backends: BackendReport[] = [
    adapter
      ? await checkBackend('webgpu', hardware ? SIZES.hardware : SIZES.software, options)
      : { backend: 'webgpu', available: false, ok: false, problem: noAdapter() },
    await checkBackend('wasm', SIZES.wasm, options),
  ];
  return {
    ok: backends.every(({ available, ok }) => ok || !available),
    platform: describePlatform(),
    adapter: adapter ? reportAdapter(adapter) : null,
    limits: adapter ? Object.fromEntries(LIMITS.map((name) => [name, adapter.limits[name]])) : null,
    automatic: hardware ? 'webgpu' : 'wasm',
    backends,
  };
}
