// Compares coherence with gensim's, in value and in time. --python PATH names a Python that has gensim.
//
//   node scripts/run.mjs bench/coherence.ts SPLIT_FOLDER [--topics 100] [--cases npmi:document,cv:110]
//   node scripts/run.mjs bench/coherence.ts --fixture test/analysis/gensim.json
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { coherence, type CoherenceMeasure } from '../src/analysis/index.ts';
import { indices } from '../src/core/arrays.ts';
import { createRandom, shuffle } from '../src/core/random.ts';
import type { Corpus } from '../src/corpus/corpus.ts';
import { fitLda, type Model } from '../src/models/index.ts';
import { sampleCorpus } from '../src/models/sample.ts';
import { corpusFromSentences } from '../src/text/index.ts';
import { readSplit } from './split.ts';

interface Case {
  readonly measure: CoherenceMeasure;
  readonly window: number | 'document';
  readonly cutWindows?: boolean;
}

/** Counts have no order, so each document's tokens are given a random one. */
function toTexts({ offsets, words, counts, vocabulary, ids }: Corpus): string[][] {
  const random = createRandom(1, 'token order');
  return ids.map((_, d) => {
    const entries = indices(offsets[d + 1] - offsets[d]).map((i) => offsets[d] + i);
    return shuffle(
      random,
      entries.flatMap((i) => indices(counts[i]).map(() => vocabulary[words[i]])),
    );
  });
}

function topWords(model: Model): string[][] {
  return indices(model.topics).map((k) => model.topWords(k).map(({ word }) => word));
}

function askGensim(texts: string[][], topics: string[][], cases: Case[]) {
  const input = JSON.stringify({ texts, topics, cases });
  const output = execFileSync(values.python, ['bench/coherence.py'], { input, encoding: 'utf8' });
  return JSON.parse(output) as (Case & { byTopic: number[]; seconds: number })[];
}

async function writeFixture(path: string): Promise<void> {
  const { corpus } = sampleCorpus({
    topics: 4,
    documents: 40,
    vocabulary: 80,
    length: 20,
    alpha: 0.2,
    eta: 0.1,
  });
  const texts = toTexts(corpus).map((text, d) => text.slice(0, d % 21));
  const topics = topWords(await fitLda(corpusFromSentences(texts.map((text) => [text])), { topics: 4 }));
  const cases: Case[] = [
    ...(['npmi', 'umass', 'cv'] as const).map((measure) => ({ measure, window: 'document' as const })),
    { measure: 'npmi', window: 4, cutWindows: true },
    { measure: 'cv', window: 10, cutWindows: true },
  ];
  const scores = askGensim(texts, topics, cases).map(({ measure, window, byTopic }) => ({
    measure,
    window,
    byTopic,
  }));
  const [joinedTexts, joinedTopics] = [texts, topics].map((lists) => lists.map((words) => words.join(' ')));
  writeFileSync(path, JSON.stringify({ texts: joinedTexts, topics: joinedTopics, scores }, null, 2));
}

async function compare(folder: string, topics: number, cases: Case[]): Promise<void> {
  const texts = toTexts(readSplit(folder).train);
  const corpus = corpusFromSentences(texts.map((text) => [text]));
  const model = await fitLda(corpus, { topics, maxPasses: 20 });
  for (const { measure, window, byTopic, seconds } of askGensim(texts, topWords(model), cases)) {
    const start = performance.now();
    const ours = await coherence(model, corpus, { measure, window, epsilon: 1e-12 });
    const time = (performance.now() - start) / 1000;
    const gap = Math.max(...byTopic.map((value, k) => Math.abs(value - ours.byTopic[k])));
    console.log(
      `${measure}, window ${window}: mean ${ours.mean.toFixed(4)}, largest gap ${gap.toExponential(1)};`,
      `${time.toFixed(3)} s against gensim's ${seconds.toFixed(2)} s, ${(seconds / time).toFixed(0)} times as fast`,
    );
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    python: { type: 'string', default: 'python' },
    fixture: { type: 'string' },
    topics: { type: 'string', default: '100' },
    cases: { type: 'string', default: 'npmi:document,umass:document,cv:document' },
  },
});
const cases = values.cases.split(',').map((text) => {
  const [measure, window] = text.split(':');
  return { measure, window: Number(window) || window } as Case;
});
if (values.fixture) await writeFixture(values.fixture);
else if (positionals[0]) await compare(positionals[0], Number(values.topics), cases);
else throw new Error('Give the folder of a split, or --fixture FILE.');
