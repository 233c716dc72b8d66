// How far topics can be relied on. docs/performance.md defines the figures.
//   node scripts/run.mjs bench/reliability.ts return SPLIT K [PEER PASSES]
//   node scripts/run.mjs bench/reliability.ts planted K
//   node scripts/run.mjs bench/reliability.ts seeded SPLIT_OF_20NG
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { linearSumAssignment } from 'linear-sum-assignment';
import { dot, mean } from '../src/analysis/statistics.ts';
import { indices, largest, sum } from '../src/core/arrays.ts';
import { fit, type Model, sampleCorpus } from '../src/index.ts';
import { leaveCorpus, runPeer } from './quality/runners.ts';
import { createScorer, meanNpmi } from './quality/score.ts';
import { readLines, readSplit } from './split.ts';

const FITS = { default: {}, 'one start': { starts: 1 } };
const seedsUpTo = (last: number) => indices(last).map((i) => i + 1);
const rowsOf = (table: Float32Array, rows: number) =>
  indices(rows).map((r) => table.subarray((r * table.length) / rows, ((r + 1) * table.length) / rows));

/** The share of topics whose partner in the other fit has 14 of their top 20 words. */
function shareReturning(first: number[][], second: number[][]): number {
  const shared = first.map((a) => second.map((b) => a.filter((word) => b.includes(word)).length));
  const { rowAssignments } = linearSumAssignment(shared, { maximaze: true });
  return mean(shared.map((row, k) => Number(row[rowAssignments[k]] >= 14)));
}

async function returning(folder: string, topics: number, peer?: string, passes?: number): Promise<void> {
  const { train, test } = readSplit(folder);
  const perplexityOf = createScorer(test, train.vocabulary.length);
  async function report(name: string, fitSeed: (seed: number) => Float32Array | Promise<Float32Array>) {
    const runs = [];
    for (const seed of seedsUpTo(4)) {
      const table = await fitSeed(seed);
      const tops = rowsOf(table, topics).map((row) => largest(row, 20));
      runs.push({ tops, perplexity: await perplexityOf(table), npmi: await meanNpmi(table, train) });
    }
    const shares = runs.flatMap((a, i, all) => all.slice(0, i).map((b) => shareReturning(a.tops, b.tops)));
    const [perplexity, npmi] = [mean(runs.map((run) => run.perplexity)), mean(runs.map((run) => run.npmi))];
    console.log(
      `${name}: ${mean(shares).toFixed(2)} come back, ${perplexity.toFixed(0)}, ${npmi.toFixed(3)}`,
    );
  }
  for (const [name, options] of Object.entries(FITS))
    await report(name, async (seed) => (await fit(train, { topics, seed, ...options })).topicWord);
  if (!peer || !passes) return;
  const scratch = mkdtempSync(join(tmpdir(), 'webtopics-bench-'));
  process.on('exit', () => rmSync(scratch, { recursive: true }));
  leaveCorpus(scratch, train);
  const job = {
    alpha: 0.1,
    eta: 0.01,
    topics,
    words: train.vocabulary.length,
    threads: availableParallelism(),
  };
  await report(peer, (seed) => [...runPeer(scratch, peer, [passes], { ...job, seed })][0].topics);
}

const cosine = (a: Float32Array, b: Float32Array) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

async function planted(topics: number): Promise<void> {
  const sizes = indices(topics).map((k) => 15 ** (-k / (topics - 1)));
  const alpha = sizes.map((size) => (3 * size) / sum(sizes));
  for (const [name, options] of Object.entries(FITS)) {
    const missed = [];
    for (const seed of seedsUpTo(10)) {
      const sample = sampleCorpus({
        topics,
        documents: 3000,
        vocabulary: 3000,
        length: 80,
        alpha,
        eta: 0.02,
        seed,
      });
      const found = rowsOf((await fit(sample.corpus, { topics, seed, ...options })).topicWord, topics);
      const wanted = rowsOf(sample.topicWord, topics);
      missed.push(wanted.filter((topic) => found.every((other) => cosine(topic, other) < 0.8)).length);
    }
    console.log(`${name}: each fit missed ${missed.join(', ')}`);
  }
}

const SEED_WORDS = {
  'sci.space': ['space', 'nasa', 'orbit'],
  'rec.sport.hockey': ['hockey', 'nhl', 'playoffs'],
  'sci.crypt': ['encryption', 'key', 'clipper'],
  'sci.med': ['medical', 'doctor', 'disease'],
  'rec.motorcycles': ['bike', 'motorcycle', 'ride'],
};

/** K: the F1 of each topic as a guess at this label, where it is a document's largest. */
function f1Scores({ docTopic, topics }: Model, labels: readonly string[], label: string): number[] {
  const tops = rowsOf(docTopic, labels.length).map((row) => largest(row, 1)[0]);
  const ofLabel = tops.filter((_, d) => labels[d] === label);
  const count = (list: number[], topic: number) => list.filter((top) => top === topic).length;
  return indices(topics).map((k) => (2 * count(ofLabel, k)) / (count(tops, k) + ofLabel.length));
}

async function seeded(folder: string): Promise<void> {
  const [{ train }, labels] = [readSplit(folder), readLines(join(folder, 'train.labels'))];
  for (const seed of seedsUpTo(8)) {
    const free = await fit(train, { topics: 20, seed });
    const steered = await fit(train, { topics: 20, seed, seedWords: SEED_WORDS });
    const scores = Object.keys(SEED_WORDS).map((label, k) => {
      const [own, best] = [f1Scores(steered, labels, label)[k], Math.max(...f1Scores(free, labels, label))];
      return `${label} ${own.toFixed(2)} (${best.toFixed(2)})`;
    });
    console.log(`F1 seeded (and the best unseeded): ${scores.join(', ')}`);
  }
}

const [mode, ...given] = process.argv.slice(2);
if (mode === 'return') await returning(given[0], Number(given[1]), given[2], Number(given[3]));
else await (mode === 'planted' ? planted(Number(given[0])) : seeded(given[0]));
