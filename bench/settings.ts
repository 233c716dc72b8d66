// Quality under other settings: node scripts/run.mjs bench/settings.ts plsa SPLIT, labels FILE LABEL_COLUMN K,
// or short FILE LABEL_COLUMN K
import { sum } from '../src/core/arrays.ts';
import { buildCorpus, createProject, fit, fitLda, fitPlsa, perplexity } from '../src/index.ts';
import { agreement, labelsOf, readTexts } from './labels.ts';
import { createScorer } from './quality/score.ts';
import { readSplit } from './split.ts';

async function report(options: object, score: (seed: number) => Promise<number>): Promise<void> {
  const scores: number[] = [];
  for (const seed of [1, 2, 3]) scores.push(await score(seed));
  console.log(JSON.stringify(options), (sum(scores) / scores.length).toPrecision(4));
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

async function labels(path: string, column: string, topics: number): Promise<void> {
  const corpus = await buildCorpus((await readTexts(path)).documents);
  const learned = { alpha: 'auto', eta: 'auto' } as const;
  for (const options of [{}, learned, { ...learned, method: 'gibbs' }] as const)
    await report(options, async (seed) =>
      agreement(await fitLda(corpus, { topics, seed, ...options }), labelsOf(corpus, column)),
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
      agreement(await fit(corpus, { ...options, seed }), labelsOf(corpus, column)),
    );
    await report({ perplexity: options }, async (seed) =>
      perplexity(await fit(training, { ...options, seed }), test),
    );
  }
}

const [mode, path, column, topics] = process.argv.slice(2);
await (mode === 'plsa' ? plsa(path) : (mode === 'short' ? short : labels)(path, column, Number(topics)));
