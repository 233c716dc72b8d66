// The topic tree: node scripts/run.mjs bench/tree.ts split FOLDER MANY FEW, table FILE LABEL_COLUMN MANY FEW, or speed K
import { join } from 'node:path';
import { sum } from '../src/core/arrays.ts';
import { createRandom } from '../src/core/random.ts';
import { buildCorpus, type Corpus, fit, mergeTopics, modelFromCounts, topicTree } from '../src/index.ts';
import { agreement, labelsOf, readTexts } from './labels.ts';
import { readLines, readSplit } from './split.ts';

const SEEDS = [1, 2, 3];

/** NMI with the labels, for a default fit of `few` topics and for cuts of one of `many`. */
async function compare(corpus: Corpus, labels: readonly string[], many: number, few: number): Promise<void> {
  const scores: Record<string, number[]> = {};
  const none = new Float32Array(0);
  for (const seed of SEEDS) {
    const fine = await fit(corpus, { topics: many, seed });
    const models = {
      'direct fit': await fit(corpus, { topics: few, seed }),
      'cut, with the corpus': await mergeTopics(fine, { topics: few, corpus }),
      'cut, shares added': await mergeTopics(fine, { topics: few }),
      'cut without rows, with the corpus': await mergeTopics(
        { ...fine, docTopic: none, documentLengths: none },
        { topics: few, corpus },
      ),
    };
    for (const [name, model] of Object.entries(models)) (scores[name] ??= []).push(agreement(model, labels));
  }
  for (const [name, each] of Object.entries(scores))
    console.log(
      `${name}: ${(sum(each) / each.length).toFixed(3)} (${each.map((score) => score.toFixed(3)).join(', ')})`,
    );
}

/** Processor seconds for a made-up model, in which each word and each document has a few neighbouring topics. */
async function speed(K: number): Promise<void> {
  const [V, D, random] = [20_000, 20_000, createRandom(1, 'tree')];
  function table(rows: number): Float32Array {
    const counts = new Float32Array(rows * K);
    for (let r = 0; r < rows; r++) {
      const centre = random() * K;
      for (let i = 0; i < 20; i++)
        counts[r * K + (Math.floor(centre + K * random() ** 6) % K)] += 10 * random();
    }
    return counts;
  }
  const model = await modelFromCounts({
    vocabulary: Array.from({ length: V }, (_, w) => `w${w}`),
    wordCounts: table(V),
    documentCounts: table(D),
    alpha: new Float32Array(K).fill(0.1),
    eta: new Float32Array(V).fill(0.01),
    method: 'cvb0',
  });
  const steps = {
    topicTree: () => topicTree(model),
    'a cut at 20': () => mergeTopics(model, { topics: 20 }),
    'joining two': () => mergeTopics(model, { groups: [[0, 1]] }),
  };
  for (const [name, step] of Object.entries(steps)) {
    const started = process.cpuUsage();
    await step();
    const { user, system } = process.cpuUsage(started);
    console.log(`${name}: ${((user + system) / 1e6).toFixed(1)} s`);
  }
}

const [mode, path, ...rest] = process.argv.slice(2);
const [many, few] = rest.slice(-2).map(Number);
if (mode === 'speed') await speed(Number(path));
else if (mode === 'split')
  await compare(readSplit(path).train, readLines(join(path, 'train.labels')), many, few);
else {
  const corpus = await buildCorpus((await readTexts(path)).documents);
  await compare(corpus, labelsOf(corpus, rest[0]), many, few);
}
