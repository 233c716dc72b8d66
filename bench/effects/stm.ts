// Compares the effects of `rating + s(day)` on poliblog with stm's, in value and in time, at 20 topics.
//
//   Rscript bench/effects/stm.R SPLIT_FOLDER > stm.json
//   Rscript bench/effects/stm.R SPLIT_FOLDER Random > other.json
//   node scripts/run.mjs bench/effects/stm.ts SPLIT_FOLDER stm.json [SEEDS] [other.json]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { linearSumAssignment } from 'linear-sum-assignment';
import { type Effects, estimateEffects } from '../../src/analysis/index.ts';
import { signatures } from '../../src/analysis/matching.ts';
import { dot, mean } from '../../src/analysis/statistics.ts';
import { indices, sum } from '../../src/core/arrays.ts';
import { Pacer } from '../../src/core/pacer.ts';
import type { Metadata } from '../../src/corpus/corpus.ts';
import { fitLda, type Model, modelFromCounts } from '../../src/models/index.ts';
import { cosinesWith } from '../../src/models/signatures.ts';
import { readLines, readSplit } from '../split.ts';

interface Stm {
  readonly seconds: number;
  readonly cpu: number;
  readonly topicWord: number[][];
  readonly rating: number[];
  readonly days: number[];
  readonly curves: number[][];
}

const K = 20;
const OPTIONS = { formula: 'rating + s(day)' };
/** Topics match at the score from which `topicStability` says that a topic came back. */
const MATCH = 0.6;

const centred = (values: number[]) => values.map((value) => value - mean(values));

function correlation(first: number[], second: number[]): string {
  const [a, b] = [first, second].map(centred);
  return (dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b))).toFixed(3);
}

const [folder, stmFile, seeds = 3, otherFile] = process.argv.slice(2);
const readStm = (path: string) => JSON.parse(readFileSync(path, 'utf8')) as Stm;
const stm = readStm(stmFile);
const metadata = parse<Metadata>(readLines(join(folder, 'train.csv')).join('\n'), { columns: true });
const corpus = { ...readSplit(folder).train, metadata };
const { vocabulary } = corpus;
const tokens = sum(corpus.counts);
const modelOf = ({ topicWord }: Stm) =>
  modelFromCounts({
    method: 'cvb0',
    documentCounts: new Float32Array(0),
    vocabulary,
    wordCounts: Float32Array.from(
      vocabulary.flatMap((_, w) => topicWord.map((row) => (row[w] * tokens) / K)),
    ),
    alpha: new Float32Array(K).fill(1 / K),
    eta: new Float32Array(vocabulary.length).fill(0.01),
  });
const theirs = await modelOf(stm);
const compare = cosinesWith(await signatures(theirs, new Pacer()));

/** How the effects of the rating, and the curves over the days, correlate with those of stm's matching topics. */
async function agreement(model: Model, { contrasts, curves }: Effects) {
  const scores = (await signatures(model, new Pacer())).map(compare);
  const partner = linearSumAssignment(scores, { maximaze: true }).rowAssignments;
  const matched = indices(K).filter((k) => scores[k][partner[k]] >= MATCH);
  const rating = (topics: number[]) =>
    correlation(
      topics.map((k) => contrasts[k].estimate),
      topics.map((k) => stm.rating[partner[k]]),
    );
  const points = (k: number) => curves.filter(({ topic, column }) => topic === k && column === 'day');
  const theirCurve = (k: number) =>
    points(k).map(({ value }) => stm.curves[partner[k]][stm.days.indexOf(Number(value))]);
  return {
    matched: matched.length,
    rating: rating(matched),
    day: correlation(
      matched.flatMap((k) => centred(points(k).map(({ estimate }) => estimate))),
      matched.flatMap((k) => centred(theirCurve(k))),
    ),
    'rating, all 20': rating(indices(K)),
  };
}

const rows: object[] = [];
for (const starts of [undefined, 1]) {
  for (let seed = 1; seed <= Number(seeds); seed++) {
    const [began, cpuBefore] = [performance.now(), process.cpuUsage()];
    const model = await fitLda(corpus, { topics: K, seed, starts, backend: 'wasm' });
    const effects = await estimateEffects(model, corpus, OPTIONS);
    const seconds = (performance.now() - began) / 1000;
    const { user, system } = process.cpuUsage(cpuBefore);
    rows.push({
      topics: `${starts ? 'one start' : 'default'}, seed ${seed}`,
      ...(await agreement(model, effects)),
      seconds: seconds.toFixed(2),
      cpu: ((user + system) / 1e6).toFixed(2),
      sooner: (stm.seconds / seconds).toFixed(1),
    });
  }
}
// With the very same topics, what is left is the difference between the two ways of estimating. stm from another start
// shows how much any two fits differ.
const others = {
  "stm's own": theirs,
  "ours, from stm's": await fitLda(corpus, {
    topics: K,
    from: theirs,
    alpha: 0.1,
    eta: 0.01,
    backend: 'wasm',
  }),
  ...(otherFile && { "stm's other": await modelOf(readStm(otherFile)) }),
};
for (const [topics, model] of Object.entries(others)) {
  const effects = await estimateEffects(await model.infer(corpus), corpus, OPTIONS);
  rows.push({ topics, ...(await agreement(model, effects)) });
}
console.log(`stm took ${stm.seconds} s, and ${stm.cpu} s of processor time.`);
console.table(rows);
