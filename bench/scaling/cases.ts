import * as api from '../../src/index.ts';
import { type Inputs, PASSES } from './inputs.ts';

/** A name, what grows tenfold, and the work: a call of the library, or the command's arguments. */
export type Case = [
  name: string,
  grows: 'documents' | 'topics',
  work: string | ((inputs: Inputs) => unknown),
];

async function drain(items: Iterable<unknown> | AsyncIterable<unknown>): Promise<void> {
  for await (const _ of items);
}

const ALL_STEPS = { phrases: true, stem: true, passages: 50, dropDuplicates: true };
const ldavis = (inputs: Inputs) =>
  drain(
    api
      .listExports(inputs)
      .find(({ group }) => group === 'ldavis')!
      .chunks(),
  );
const FIT = `--topics 20 --warm-start ${PASSES.warmStart} --tolerance 0 --out out`;

/** Paths that could outgrow their input: they sort, compare pairs, scan one long text or must not hold the input. */
export const CASES: Record<string, Case[]> = {
  text: [
    [
      'buildCorpus with every step',
      'documents',
      ({ source }) => api.buildCorpus(source.documents, ALL_STEPS),
    ],
    ['buildCorpus, one long text', 'documents', ({ longText }) => api.buildCorpus([longText], ALL_STEPS)],
    ['locateTokens, one long text', 'documents', ({ longText, model }) => api.locateTokens(longText, model)],
    ['corpusFromCounts, unsorted', 'documents', ({ unsorted }) => api.corpusFromCounts(unsorted)],
  ],
  fits: (['documents', 'topics'] as const).flatMap((grows): Case[] => [
    ['fitLda', grows, ({ corpus, fitting }) => api.fitLda(corpus, fitting)],
    ['fitLda, gibbs', grows, ({ corpus, fitting }) => api.fitLda(corpus, { ...fitting, method: 'gibbs' })],
    ['fitRatm', grows, ({ corpus, fitting }) => api.fitRatm(corpus, fitting)],
  ]),
  analyses: [
    ['coherence, cv', 'topics', ({ model, corpus }) => api.coherence(model, corpus, { measure: 'cv' })],
    ['topicMap', 'topics', ({ model }) => api.topicMap(model)],
    [
      'topicStability',
      'topics',
      ({ model, corpus }) => api.topicStability(model, corpus, { ...PASSES, seeds: 1 }),
    ],
    ['prevalence', 'documents', ({ model, corpus }) => api.prevalence(model, corpus, 'date')],
    ['ldavis.json', 'topics', ldavis],
    ['report.html', 'documents', (inputs) => drain(api.reportFile(inputs).chunks())],
    ['report.html', 'topics', (inputs) => drain(api.reportFile(inputs).chunks())],
  ],
  commands: [
    ['fit, CSV', 'documents', `fit rows.csv ${FIT} --max-passes ${PASSES.maxPasses} --export all`],
    ['fit, a folder', 'documents', `fit texts ${FIT} --max-passes ${PASSES.maxPasses}`],
    ['fit --method online', 'documents', `fit rows.csv ${FIT} --method online --max-passes 1`],
    ['infer', 'documents', 'infer model rows.csv'],
  ],
};
