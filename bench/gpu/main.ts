import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { indices } from '../../src/core/arrays.ts';
import { checkChoice, checkInteger, checkNumber } from '../../src/core/checks.ts';
import type { Corpus } from '../../src/corpus/corpus.ts';
import { documentCount, sliceDocuments } from '../../src/corpus/counts.ts';
import { awkwardCorpus } from '../../src/engine/parity/awkward-corpus.ts';
import { sampleCorpus } from '../../src/models/sample.ts';
import { MAX_TOPICS } from '../../src/models/options.ts';
import { readSplit } from '../split.ts';
import cusparseSource from './cusparse.py?raw';
import { fit } from './fit-job.ts';
import { type Figure, type Job, titleOf } from './job.ts';
import { inspectAdapter, runKernelJob } from './kernel-jobs.ts';
import { medians, Results } from './results.ts';
import { storeCorpus } from './stored.ts';

const PARTS = ['kernels', 'large', 'pytorch', 'fits', 'portable', 'shapes'] as const;
const SMALL_NON_ZEROS = 10_000;
/** Documents, and words, of the generated corpus. At K = 128 each table has 128 MB, which no GPU's cache holds. */
const LARGE_ROWS = 250_000;

const { values: flags, positionals: splits } = parseArgs({
  allowPositionals: true,
  options: {
    topics: { type: 'string', default: '128,32,512' },
    parts: { type: 'string', default: PARTS.join() },
    threads: { type: 'string', default: String(availableParallelism()) },
    repeats: { type: 'string', default: '3' },
    timeout: { type: 'string', default: '300' },
    python: { type: 'string', default: 'python3' },
    json: { type: 'string' },
    small: { type: 'boolean', default: false },
    job: { type: 'string' },
  },
});
const integers = (flag: 'topics' | 'threads', most: number) =>
  flags[flag].split(',').map((text) => checkInteger(`--${flag}`, Number(text), 1, most));
const topicCounts = integers('topics', MAX_TOPICS);
const threadCounts = integers('threads', 256);
const parts = new Set(flags.parts.split(',').map((part) => checkChoice('--parts', part, PARTS)));
const repeats = checkInteger('--repeats', Number(flags.repeats), 1);
const timeout = 1000 * checkNumber('--timeout', Number(flags.timeout), 1);
const results = new Results();

/** Runs a job in a process of its own, so that a driver's crash or hang loses that job alone. */
function figuresOf(command: string, args: string[]): Figure[] {
  const child = spawnSync(command, args, { timeout, killSignal: 'SIGKILL', encoding: 'utf8' });
  const figures = (child.stdout?.match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line) as Figure);
  if (child.status === 0) return figures;
  const note = child.error?.message ?? `${child.signal ?? ''} ${child.stderr.slice(-600)}`.trim();
  return [...figures, { name: 'not finished', failed: true, note }];
}

function show(title: string, measure: () => Figure[]): void {
  console.log(`\n${title}`);
  for (const figure of measure()) results.record(title, figure);
  if (flags.json) writeFileSync(flags.json, JSON.stringify(results.rows, null, 1));
}

/** Runs a kind of job for each corpus and K. */
function run(
  common: Omit<Job, 'topics' | 'small'>,
  corpora: (string | undefined)[],
  counts = topicCounts,
): void {
  for (const corpus of corpora) {
    for (const topics of counts) {
      const job: Job = { ...common, corpus, topics, small: flags.small };
      const once = () => figuresOf(process.execPath, [process.argv[1], '--job', JSON.stringify(job)]);
      show(titleOf(job), job.kind === 'fit' ? () => medians(indices(repeats).flatMap(once)) : once);
    }
  }
}

function firstDocuments(corpus: Corpus): Corpus {
  const end = corpus.offsets.findLastIndex((offset) => offset <= SMALL_NON_ZEROS);
  return { ...corpus, ...sliceDocuments(corpus, 0, Math.max(end, 1)) };
}

/** Returns the stored corpus's folder. */
function store(scratch: string, name: string, whole: Corpus): string {
  const corpus = flags.small ? firstDocuments(whole) : whole;
  const { vocabulary, words } = corpus;
  console.log(
    `${name}: ${documentCount(corpus)} documents, ${vocabulary.length} words, ${words.length} non-zeros`,
  );
  storeCorpus(join(scratch, name), corpus);
  return join(scratch, name);
}

function timeEverything(scratch: string, subgroups: boolean): void {
  console.log();
  const corpora = splits.map((split) => store(scratch, basename(split), readSplit(split).train));
  if (corpora.length === 0) {
    const { corpus } = sampleCorpus({ topics: 50, documents: 10_000, vocabulary: 20_000, length: 500 });
    corpora.push(store(scratch, 'generated', corpus));
  }
  const rows = flags.small ? 1000 : LARGE_ROWS;
  const generateLarge = () => awkwardCorpus({ lengths: indices(rows).map(() => 40), words: rows });
  const withLarge = parts.has('large') ? [...corpora, store(scratch, 'large', generateLarge())] : corpora;

  console.log(
    'A share is the least traffic over the time, against the copy bandwidth. Caches can take it past 100%.',
  );
  run({ kind: 'copy', subgroups }, [undefined], [1]);
  if (parts.has('kernels')) run({ kind: 'kernels', subgroups }, withLarge);
  if (parts.has('pytorch'))
    show('PyTorch', () => figuresOf(flags.python, ['-u', '-c', cusparseSource, flags.topics, ...withLarge]));
  if (parts.has('fits')) {
    for (const threads of [undefined, ...threadCounts]) run({ kind: 'fit', subgroups, threads }, corpora);
  }
  if (parts.has('portable') && subgroups) run({ kind: 'kernels', subgroups: false }, corpora.slice(0, 1));
  if (parts.has('shapes')) run({ kind: 'shapes', subgroups }, corpora.slice(0, 1));
}

/** Returns what stopped the benchmark, if anything. */
async function benchmark(scratch: string): Promise<string | undefined> {
  const adapter = await inspectAdapter();
  if (!adapter)
    return 'WebGPU has no adapter here. It needs the npm package `webgpu` and, on Linux, a Vulkan driver.';
  console.log(`adapter: ${JSON.stringify(adapter)}, Node ${process.version}`);
  if (adapter.software && !flags.small)
    return 'This adapter is software, so its times would say nothing of a GPU. To try the benchmark out, add --small.';

  const subgroups = adapter.subgroups !== undefined;
  run({ kind: 'parity', subgroups }, [undefined]);
  if (parts.has('portable') && subgroups) run({ kind: 'parity', subgroups: false }, [undefined]);
  if (results.failures.length > 0) return 'The kernels are wrong on this adapter, so nothing was timed.';
  timeEverything(scratch, subgroups);
  results.summarise();
  return results.failures.length > 0 ? 'Some jobs failed or did not finish.' : undefined;
}

if (flags.job) {
  const job = JSON.parse(flags.job) as Job;
  await (job.kind === 'fit' ? fit(job) : runKernelJob(job.kind, job));
} else {
  const scratch = mkdtempSync(join(tmpdir(), 'bench-gpu-'));
  const problem = await benchmark(scratch).finally(() => rmSync(scratch, { recursive: true }));
  if (problem) console.error(problem);
  process.exitCode = problem ? 1 : 0;
}
