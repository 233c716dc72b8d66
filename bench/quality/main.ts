// Time to quality, beside other libraries. docs/performance.md gives the method and the commands.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { coherence } from '../../src/analysis/index.ts';
import { indices, sum } from '../../src/core/arrays.ts';
import { type LdaOptions, modelFromCounts } from '../../src/models/index.ts';
import { readSplit } from '../split.ts';
import { type Fit, leaveCorpus, runOurs, runPeer, serveIfChild } from './runners.ts';
import { createScorer } from './score.ts';

const USAGE = `npm run bench -- SPLIT --topics K [--peers mallet:500,tomotopy:500,sklearn:30,gensim:10] [--seeds 3]
  [--backend wasm] [--threads N] [--options '{"method":"vb"}'] [--passes 1,2,4] [--peer-inner N]
SPLIT holds train.ldac, test.ldac and vocab.txt. A peer is named with its passes; python and mallet must be on PATH.`;
const PRIORS = { alpha: 0.1, eta: 0.01 };
/** A fit matches a peer when its perplexity is no higher, and its NPMI at most this much lower. */
const NPMI_SLACK = 0.015;

interface Row {
  readonly name: string;
  readonly passes: number;
  readonly seconds: number;
  readonly perplexity: number;
  readonly npmi: number;
}

const mean = (values: number[]) => sum(values) / values.length;
const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const matches = (ours: Row, peer: Row) =>
  ours.perplexity <= peer.perplexity && ours.npmi >= peer.npmi - NPMI_SLACK;

async function main(folder: string): Promise<void> {
  const text = (fallback: string) => ({ type: 'string', default: fallback }) as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      topics: text('50'),
      peers: text(''),
      seeds: text('3'),
      backend: text('auto'),
      threads: text(String(availableParallelism())),
      options: text('{}'),
      passes: text('1,2,3,4,6,8,12,16,24,auto'),
      'peer-inner': text(''),
    },
  });
  if (positionals.length !== 1) return console.error(USAGE);
  const { train, test } = readSplit(positionals[0]);
  const [K, V, threads] = [Number(values.topics), train.vocabulary.length, Number(values.threads)];
  const perplexityOf = createScorer(test, V);
  leaveCorpus(folder, train);

  async function npmiOf(topics: Float32Array): Promise<number> {
    const wordCounts = new Float32Array(V * K).map((_, i) => topics[(i % K) * V + Math.floor(i / K)]);
    const tables = {
      wordCounts,
      documentCounts: new Float32Array(0),
      alpha: new Float32Array(K),
      eta: new Float32Array(V),
    };
    return (
      await coherence(
        await modelFromCounts({ ...tables, vocabulary: train.vocabulary, method: 'gibbs' }),
        train,
      )
    ).mean;
  }

  async function measure(name: string, seeds: number, fit: (seed: number) => Fit): Promise<Row> {
    const runs = [];
    for (const i of indices(seeds)) {
      const { seconds, topics, passes = 0 } = fit(i + 1);
      runs.push({ seconds, passes, perplexity: await perplexityOf(topics), npmi: await npmiOf(topics) });
    }
    const [seconds, passes] = [median(runs.map((run) => run.seconds)), median(runs.map((run) => run.passes))];
    const [perplexity, npmi] = [mean(runs.map((run) => run.perplexity)), mean(runs.map((run) => run.npmi))];
    console.log(
      `${name}: ${passes} passes, ${seconds.toFixed(2)} s, perplexity ${perplexity.toFixed(0)}, NPMI ${npmi.toFixed(3)}`,
    );
    return { name, passes, seconds, perplexity, npmi };
  }

  const peers: Row[] = [];
  for (const [name, passes] of values.peers
    .split(',')
    .filter(Boolean)
    .map((peer) => peer.split(':'))) {
    const inner = values['peer-inner'] ? Number(values['peer-inner']) : undefined;
    const job = { ...PRIORS, topics: K, words: V, threads, passes: Number(passes), inner };
    peers.push(
      await measure(name, 1, (seed) => ({ ...runPeer(folder, name, { ...job, seed }), passes: job.passes })),
    );
  }

  const ours: Row[] = [];
  const common = {
    ...PRIORS,
    topics: K,
    threads,
    backend: values.backend,
    ...JSON.parse(values.options),
  } as LdaOptions;
  for (const cap of values.passes.split(',')) {
    const allMatched = peers.length > 0 && peers.every((peer) => ours.some((row) => matches(row, peer)));
    if (allMatched && cap !== 'auto') continue;
    const limits = cap === 'auto' ? {} : { maxPasses: Number(cap) };
    const name = cap === 'auto' ? 'webtopics, left to stop' : `webtopics, maxPasses ${cap}`;
    ours.push(
      await measure(name, Number(values.seeds), (seed) => runOurs(folder, { ...common, ...limits, seed })),
    );
  }

  for (const peer of peers) {
    const rows = new Set(
      [ours.find((row) => matches(row, peer)), ours.at(-1)].filter((row) => row !== undefined),
    );
    for (const row of rows) {
      const verdict = matches(row, peer) ? 'matches' : 'does not match';
      console.log(
        `${row.name} ${verdict} ${peer.name}, ${(peer.seconds / row.seconds).toFixed(1)} times sooner`,
      );
    }
  }
}

await serveIfChild();
const folder = mkdtempSync(join(tmpdir(), 'webtopics-bench-'));
await main(folder).finally(() => rmSync(folder, { recursive: true }));
