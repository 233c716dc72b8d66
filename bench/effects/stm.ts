// Compares the effects of `rating + s(day)` on poliblog with stm's, in value and in time, at 20 topics.
//
//   Rscript bench/effects/stm.R SPLIT_FOLDER > stm.json
//   node scripts/run.mjs bench/effects/stm.ts SPLIT_FOLDER stm.json [SEEDS]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { linearSumAssignment } from 'linear-sum-assignment';
import { estimateEffects } from '../../src/analysis/index.ts';
import { dot, mean } from '../../src/analysis/statistics.ts';
import { indices } from '../../src/core/arrays.ts';
import type { Metadata } from '../../src/corpus/corpus.ts';
import { fitLda } from '../../src/models/index.ts';
import { readLines, readSplit } from '../split.ts';

interface Stm {
  readonly seconds: number;
  readonly cpu: number;
  readonly topicWord: number[][];
  readonly rating: number[];
  readonly days: number[];
  readonly curves: number[][];
}

/** Topics match if their words' cosine is at least this. */
const MATCH = 0.7;

const cosine = (a: ArrayLike<number>, b: ArrayLike<number>) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
const centred = (values: number[]) => values.map((value) => value - mean(values));
const correlation = (a: number[], b: number[]) => cosine(centred(a), centred(b)).toFixed(3);

const [folder, stmFile, seeds = 3] = process.argv.slice(2);
const stm = JSON.parse(readFileSync(stmFile, 'utf8')) as Stm;
const metadata = parse<Metadata>(readLines(join(folder, 'train.csv')).join('\n'), { columns: true });
const corpus = { ...readSplit(folder).train, metadata };
const V = corpus.vocabulary.length;
const rows = [];
for (const starts of [undefined, 1]) {
  for (let seed = 1; seed <= Number(seeds); seed++) {
    const [began, cpuBefore] = [performance.now(), process.cpuUsage()];
    const model = await fitLda(corpus, { topics: 20, seed, starts, backend: 'wasm' });
    const { contrasts, curves } = await estimateEffects(model, corpus, { formula: 'rating + s(day)' });
    const seconds = (performance.now() - began) / 1000;
    const { user, system } = process.cpuUsage(cpuBefore);

    const cosines = indices(20).map((k) =>
      stm.topicWord.map((row) => cosine(row, model.topicWord.subarray(k * V, (k + 1) * V))),
    );
    const partner = linearSumAssignment(cosines, { maximaze: true }).rowAssignments;
    const matched = indices(20).filter((k) => cosines[k][partner[k]] >= MATCH);
    const rating = (topics: number[]) =>
      correlation(
        topics.map((k) => contrasts[k].estimate),
        topics.map((k) => stm.rating[partner[k]]),
      );
    const points = (k: number) => curves.filter(({ topic, column }) => topic === k && column === 'day');
    const theirCurve = (k: number) =>
      points(k).map(({ value }) => stm.curves[partner[k]][stm.days.indexOf(Number(value))]);
    rows.push({
      starts: starts ?? 'default',
      seed,
      matched: matched.length,
      rating: rating(matched),
      'rating, all 20': rating(indices(20)),
      day: correlation(
        matched.flatMap((k) => centred(points(k).map(({ estimate }) => estimate))),
        matched.flatMap((k) => centred(theirCurve(k))),
      ),
      seconds: seconds.toFixed(2),
      cpu: ((user + system) / 1e6).toFixed(2),
      sooner: (stm.seconds / seconds).toFixed(1),
    });
  }
}
console.log(`stm took ${stm.seconds} s, and ${stm.cpu} s of processor time.`);
console.table(rows);
