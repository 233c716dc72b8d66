// Quality under other settings: node scripts/run.mjs bench/settings.ts plsa SPLIT, labels FILE LABEL_COLUMN K,
// or short FILE LABEL_COLUMN K
import { readFileSync } from 'node:fs';
import { indices, largest, sum } from '../src/core/arrays.ts';
import {
  buildCorpus,
  type Corpus,
  createProject,
  fileFrom,
  fit,
  fitLda,
  fitPlsa,
  type Model,
  perplexity,
  readInput,
} from '../src/index.ts';
import { createScorer } from './quality/score.ts';
import { readSplit } from './split.ts';

async function report(options: object, score: (seed: number) => Promise<number>): Promise<void> {
  const scores: number[] = [];
  for (const seed of [1, 2, 3]) scores.push(await score(seed));
  console.log(JSON.stringify(options), (sum(scores) / scores.length).toPrecision(4));
}

function entropy(labels: readonly string[]): number {
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return -sum([...counts.values()].map((count) => (count / labels.length) * Math.log(count / labels.length)));
}

/** Mutual information over the mean of the two entropies. */
function nmi(a: readonly string[], b: readonly string[]): number {
  return 2 - (2 * entropy(a.map((label, d) => `${label} ${b[d]}`))) / (entropy(a) + entropy(b));
}

/** Held-out perplexity at K = 100. */
async function plsa(folder: string): Promise<void> {
  const { train, test } = readSplit(folder);
  const perplexityOf = createScorer(test, train.vocabulary.length);
  for (const options of [
    { temperature: 1, warmStart: 0 },
    { temperature: 1 },
    {},
    { temperature: 'auto' },
  ] as const) {
    await report(options, async (seed) =>
      perplexityOf((await fitPlsa(train, { topics: 100, seed, ...options })).topicWord),
    );
  }
}

async function readTexts(path: string) {
  const input = await readInput([fileFrom(path, readFileSync(path))]);
  if (input.kind !== 'texts') throw new Error(`${path} holds no texts.`);
  return input;
}

/** How well each text's top topic agrees with its label. */
function agreement({ topics, docTopic }: Model, corpus: Corpus, column: string): number {
  const wanted = corpus.metadata!.map((row) => String(row[column]));
  const top = indices(wanted.length).map((d) =>
    largest(docTopic.subarray(d * topics, (d + 1) * topics), 1).join(),
  );
  return nmi(top, wanted);
}

async function labels(path: string, column: string, topics: number): Promise<void> {
  const corpus = await buildCorpus((await readTexts(path)).documents);
  const learned = { alpha: 'auto', eta: 'auto' } as const;
  for (const options of [{}, learned, { ...learned, method: 'gibbs' }] as const)
    await report(options, async (seed) =>
      agreement(await fitLda(corpus, { topics, seed, ...options }), corpus, column),
    );
}

/** What the command chooses and why; then each model's NMI, and its perplexity on every fifth text when fitted to the others. */
async function short(path: string, column: string, topics: number): Promise<void> {
  const input = await readTexts(path);
  const project = await createProject(input, { fit: { topics } });
  console.log((await project.fit()).training.notes[0]);
  const corpus = await project.corpus();
  const texts: string[] = [];
  for await (const { text } of input.documents) texts.push(text);
  const training = await buildCorpus(texts.filter((_, d) => d % 5 > 0));
  const test = await buildCorpus(
    texts.filter((_, d) => d % 5 === 0),
    { minDocuments: 1 },
  );
  for (const options of [{ topics: 1 }, { topics, model: 'lda' }, { topics, model: 'mixture' }] as const) {
    await report({ nmi: options }, async (seed) =>
      agreement(await fit(corpus, { ...options, seed }), corpus, column),
    );
    await report({ perplexity: options }, async (seed) =>
      perplexity(await fit(training, { ...options, seed }), test),
    );
  }
}

const [mode, path, column, topics] = process.argv.slice(2);
await (mode === 'plsa' ? plsa(path) : (mode === 'short' ? short : labels)(path, column, Number(topics)));
