import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { checkInteger, checkNumber } from '../../src/core/checks.ts';
import type { Corpus } from '../../src/corpus/corpus.ts';
import { documentCount, sliceDocuments } from '../../src/corpus/counts.ts';
import { sampleCorpus } from '../../src/models/sample.ts';
import { MAX_TOPICS } from '../../src/models/settings.ts';
import { readSplit } from '../split.ts';
import cusparseSource from './cusparse.py?raw';
import { type Figure, inspectAdapter, type Job, runJob, titleOf } from './jobs.ts';
import { storeCorpus } from './stored.ts';

const SMALL_NON_ZEROS = 10_000;
const JOB_SECONDS = 60;

const { values: flags, positionals: splits } = parseArgs({
  allowPositionals: true,
  options: {
    topics: { type: 'string', default: '128,32,512' },
    seconds: { type: 'string', default: '285' },
    python: { type: 'string', default: 'python3' },
    json: { type: 'string' },
    small: { type: 'boolean', default: false },
    job: { type: 'string' },
  },
});
const deadline = 1000 * checkNumber('--seconds', Number(flags.seconds), 1);
const results: (Figure & { job: string; share?: number })[] = [];
/** Bytes a millisecond, read and written, of the faster copy. */
let bandwidth = 0;

function record(job: string, figure: Figure): void {
  const { name, milliseconds, bytes, note, failed } = figure;
  const rate = bytes && milliseconds ? bytes / milliseconds : undefined;
  const isCopy = job === 'copy bandwidth';
  if (rate && isCopy) bandwidth = Math.max(bandwidth, rate);
  const share = rate && bandwidth && !isCopy ? rate / bandwidth : undefined;
  results.push({ job, ...figure, share });
  const cells = [
    name.padEnd(49),
    milliseconds && `${milliseconds.toFixed(3)} ms`.padStart(13),
    rate && `${(rate / 1e6).toFixed(1)} GB/s`.padStart(12),
    share && `${(100 * share).toFixed(0)}%`.padStart(5),
    failed && ' FAILED',
    note && ` ${note}`,
  ];
  console.log(`  ${cells.filter(Boolean).join(' ')}`);
}

/** Runs a job in a process of its own, so that a driver's crash or hang loses that job alone. */
function spawnJob(title: string, command: string, args: string[], optional = false): void {
  const timeout = Math.floor(Math.min(deadline - performance.now(), 1000 * JOB_SECONDS));
  console.log(`\n${title}`);
  if (timeout < 1000) return record(title, { name: 'not run', note: 'The time was up; see --seconds.' });
  const child = spawnSync(command, args, { timeout, killSignal: 'SIGKILL', encoding: 'utf8' });
  for (const line of child.stdout?.match(/^\{.*\}$/gm) ?? []) record(title, JSON.parse(line) as Figure);
  if (child.status === 0) return;
  const note = child.error?.message ?? `${child.signal ?? ''} ${child.stderr.slice(-600)}`.trim();
  record(title, { name: 'not finished', failed: !optional && performance.now() < deadline, note });
}

function firstDocuments(corpus: Corpus): Corpus {
  const end = corpus.offsets.findLastIndex((offset) => offset <= SMALL_NON_ZEROS);
  return { ...corpus, ...sliceDocuments(corpus, 0, Math.max(end, 1)) };
}

/** The folders of the stored corpora, largest first. Without a split, one is generated. */
function storeCorpora(scratch: string): string[] {
  const generate = () =>
    sampleCorpus({ topics: 50, documents: 10_000, vocabulary: 20_000, length: 500 }).corpus;
  const corpora = splits.map((split) => ({ name: basename(split), corpus: readSplit(split).train }));
  if (corpora.length === 0) corpora.push({ name: 'generated', corpus: generate() });
  corpora.sort((a, b) => b.corpus.words.length - a.corpus.words.length);
  return corpora.map(({ name, corpus: whole }) => {
    const corpus = flags.small ? firstDocuments(whole) : whole;
    console.log(
      `${name}: ${documentCount(corpus)} documents, ${corpus.vocabulary.length} words, ${corpus.words.length} non-zeros`,
    );
    storeCorpus(join(scratch, name), corpus);
    return join(scratch, name);
  });
}

function compareWithBaseline(): void {
  for (const { name, milliseconds } of results.filter(({ job }) => job === 'PyTorch')) {
    const ours = results.find((row) => row.job.startsWith(`kernels, ${name},`) && row.name === 'pass, PLSA');
    if (!ours?.milliseconds || !milliseconds) continue;
    console.log(
      `${name}: our PLSA pass takes ${(ours.milliseconds / milliseconds).toFixed(2)} of PyTorch's time`,
    );
  }
}

async function benchmark(scratch: string): Promise<number> {
  const topicCounts = flags.topics.split(',').map((K) => checkInteger('--topics', Number(K), 1, MAX_TOPICS));
  const adapter = await inspectAdapter();
  if (!adapter) {
    console.error(
      'WebGPU has no adapter here. It needs the npm package `webgpu` and, on Linux, a Vulkan driver.',
    );
    return 1;
  }
  console.log(`adapter: ${JSON.stringify(adapter)}, Node ${process.version}`);
  if (adapter.software) console.log('This adapter is software: its times say nothing of a GPU.');
  console.log(
    'A share is the least traffic over the time, against the copy bandwidth. Caches can take it past 100%.',
  );
  const corpora = storeCorpora(scratch);
  const best = adapter.subgroups !== undefined;
  const save = () => flags.json && writeFileSync(flags.json, JSON.stringify({ adapter, results }, null, 1));

  function run(
    kind: Job['kind'],
    subgroups: boolean,
    counts: number[],
    folders: (string | undefined)[] = corpora,
  ) {
    for (const corpus of folders) {
      for (const topics of counts) {
        const job: Job = { kind, subgroups, corpus, topics, small: flags.small };
        spawnJob(titleOf(job), process.execPath, [process.argv[1], '--job', JSON.stringify(job)]);
        save();
      }
    }
  }

  // The figures that matter most come first, in case the time runs out.
  run('copy', best, [1], [undefined]);
  run('parity', best, topicCounts, [undefined]);
  run('kernels', best, topicCounts);
  spawnJob('PyTorch', flags.python, ['-u', '-c', cusparseSource, flags.topics, ...corpora], true);
  run('fits', best, topicCounts);
  if (best) run('parity', false, topicCounts, [undefined]);
  if (best) run('kernels', false, topicCounts);
  run('shapes', best, topicCounts, corpora.slice(0, 1));
  if (!flags.small) run('parity', best, [7, 257, 1024], [undefined]);
  save();

  console.log();
  compareWithBaseline();
  const failures = results.filter(({ failed }) => failed);
  for (const { job, name } of failures) console.log(`FAILED: ${job}: ${name}`);
  const missed = results.filter(({ name }) => name.startsWith('not ')).length;
  console.log(
    `${results.length} lines, ${failures.length} failed, ${missed} jobs not finished, in ${(performance.now() / 1000).toFixed(0)} s`,
  );
  return failures.length > 0 ? 1 : 0;
}

if (flags.job) await runJob(JSON.parse(flags.job) as Job);
else {
  const scratch = mkdtempSync(join(tmpdir(), 'bench-gpu-'));
  process.exitCode = await benchmark(scratch).finally(() => rmSync(scratch, { recursive: true }));
}
