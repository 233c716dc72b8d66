// Quality against time, beside other libraries. docs/performance.md gives the method and the commands.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { mean, median } from '../../src/analysis/statistics.ts';
import { indices, sum } from '../../src/core/arrays.ts';
import type { LdaOptions } from '../../src/models/index.ts';
import { readSplit } from '../split.ts';
import { drawChart } from './chart.ts';
import {
  type Curve,
  type Point,
  pointRow,
  type Results,
  type Setting,
  TABLE_HEAD,
  titleOf,
  verdicts,
} from './results.ts';
import { type Fit, leaveCorpus, runOurs, runPeer, serveIfChild } from './runners.ts';
import { createScorer, meanNpmi } from './score.ts';

const USAGE = `npm run bench -- SPLIT [options]
SPLIT is a folder that npm run bench:corpora makes. Prints a table, and writes OUT.json and OUT.svg.
  --topics 50
  --peers mallet:500,...   Of tomotopy, mallet, warplda, sklearn and gensim, each with its final passes
  --peer-points 5          Points on a peer's curve, each at half the passes of the next
  --peer-inner N           sklearn's iterations on a document
  --reuse FILE.json        Takes from an earlier run the peers that --peers does not name
  --passes 14+1,1,2,4,8,16,auto
                           Our caps on the passes, from one start; 14+1 also caps the warm start, at 14;
                           auto is the default fit, left to stop
  --seeds 3                Our fits for each point
  --options JSON           Options of all our fits, such as '{"method":"vb"}'
  --capped-options JSON    Further options of the capped fits
  --backend auto
  --threads N              All cores by default
  --out bench-results/CORPUS-K`;
const PRIORS = { alpha: 0.1, eta: 0.01 };
const PEER = /^(tomotopy|mallet|warplda|sklearn|gensim):[1-9]\d*$/;

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function readArguments() {
  const text = (fallback = '') => ({ type: 'string', default: fallback }) as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      topics: text('50'),
      peers: text(),
      'peer-points': text('5'),
      'peer-inner': text(),
      reuse: text(),
      passes: text('14+1,1,2,4,8,16,auto'),
      seeds: text('3'),
      options: text('{}'),
      'capped-options': text('{}'),
      backend: text('auto'),
      threads: text(String(availableParallelism())),
      out: text(),
      help: { type: 'boolean' },
    },
  });
  const [peers, caps] = [values.peers, values.passes].map((list) => list.split(',').filter(Boolean));
  if (positionals.length !== 1 || !peers.every((peer) => PEER.test(peer))) refuse(USAGE);
  return { ...values, split: positionals[0], peers: peers.map((peer) => peer.split(':')), caps };
}

function earlierPeers(path: string, setting: Setting): Curve[] {
  const earlier = JSON.parse(readFileSync(path, 'utf8')) as Results;
  if (!isDeepStrictEqual(earlier.setting, setting))
    refuse(
      `${path} is for ${JSON.stringify(earlier.setting)}, but this run is for ${JSON.stringify(setting)}.`,
    );
  return earlier.peers.map((curve) => ({ ...curve, reused: true }));
}

await serveIfChild();
const given = readArguments();
const { train, test } = readSplit(given.split);
const [topics, threads] = [Number(given.topics), Number(given.threads)];
const corpus = basename(resolve(given.split));
const setting = { corpus, tokens: sum(train.counts), topics, threads, processor: cpus()[0].model.trim() };
const reused = (given.reuse ? earlierPeers(given.reuse, setting) : []).filter(
  ({ name }) => !given.peers.some(([peer]) => peer === name),
);
const perplexityOf = createScorer(test, train.vocabulary.length);
const folder = mkdtempSync(join(tmpdir(), 'webtopics-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
process.on('SIGINT', () => process.exit(130));
leaveCorpus(folder, train);

/** Prints and gives the median time and the mean scores of some fits. */
async function measure(name: string, fits: Iterable<Fit>, warmStart?: number): Promise<Point> {
  const runs: Point[] = [];
  for (const { topics: table, ...cost } of fits)
    runs.push({ ...cost, perplexity: await perplexityOf(table), npmi: await meanNpmi(table, train) });
  const all = (key: Exclude<keyof Point, 'warmStart'>) => runs.map((run) => run[key]);
  const point = {
    passes: median(all('passes')),
    warmStart,
    seconds: median(all('seconds')),
    perplexity: mean(all('perplexity')),
    npmi: mean(all('npmi')),
  };
  console.log(pointRow(name, point));
  return point;
}

async function peerCurve(name: string, passes: number): Promise<Curve> {
  const halvings = indices(Number(given['peer-points'])).toReversed();
  const budgets = [...new Set(halvings.map((times) => Math.ceil(passes / 2 ** times)))];
  const inner = given['peer-inner'] ? Number(given['peer-inner']) : undefined;
  const job = { ...PRIORS, topics, words: train.vocabulary.length, threads, inner, seed: 1 };
  const points = [];
  for (const fit of runPeer(folder, name, budgets, job)) points.push(await measure(name, [fit]));
  return { name, points };
}

/** A point for each of `settings`, up to the first that stops short of its cap. */
async function ourCurve(name: string, settings: readonly Partial<LdaOptions>[]): Promise<Curve> {
  const common = {
    ...PRIORS,
    topics,
    threads,
    backend: given.backend,
    ...JSON.parse(given.options),
  } as LdaOptions;
  function* fits(options: Partial<LdaOptions>) {
    for (const i of indices(Number(given.seeds)))
      yield runOurs(folder, { ...common, ...options, seed: i + 1 });
  }
  const points = [];
  for (const options of settings) {
    const point = await measure(name, fits(options), options.warmStart);
    points.push(point);
    if (point.passes < (options.maxPasses ?? 0)) break;
  }
  return { name, points };
}

console.log(`${titleOf(setting)}\n\n${TABLE_HEAD}`);
const peers = [...reused];
for (const { name, points } of reused)
  for (const point of points) console.log(pointRow(`${name}, reused`, point));
for (const [name, passes] of given.peers) peers.push(await peerCurve(name, Number(passes)));
const quick = { starts: 1, ...(JSON.parse(given['capped-options']) as Partial<LdaOptions>) };
const caps = given.caps
  .filter((cap) => cap !== 'auto')
  .map((cap) => {
    const [maxPasses, warmStart] = cap.split('+').map(Number).toReversed();
    return { ...quick, maxPasses, ...(warmStart && { warmStart }) };
  });
const results: Results = {
  setting,
  command: process.argv.slice(2),
  peers,
  capped: await ourCurve('webtopics, one start', caps),
  usual: await ourCurve('webtopics, default', given.caps.includes('auto') ? [{}] : []),
};

const out = given.out || join('bench-results', `${corpus}-${topics}`);
mkdirSync(dirname(out), { recursive: true });
writeFileSync(`${out}.json`, `${JSON.stringify(results, null, 2)}\n`);
writeFileSync(`${out}.svg`, drawChart(results));
console.log(['', ...verdicts(results), `Wrote ${out}.json and ${out}.svg.`].join('\n'));
