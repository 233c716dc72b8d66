import { sum } from '../core/arrays.ts';
import { invalidOption } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import { assemble } from './assemble.ts';
import { chooseMethod } from './fit-plan.ts';
import type { LdaMethod, Model } from './model-types.ts';
import { createModel } from './model.ts';

/** What `modelFromCounts` takes. */
export interface TopicCounts {
  /** V words. */
  readonly vocabulary: readonly string[];
  /** V x K: each word's tokens in each topic, without the prior. */
  readonly wordCounts: Float32Array;
  /** D x K: each training document's tokens in each topic. It may be empty. */
  readonly documentCounts: Float32Array;
  /** K: the prior on a document's topics. */
  readonly alpha: Float32Array;
  /** V: the prior on a topic's words. */
  readonly eta: Float32Array;
  /** The method nearest to the tool's, which decides how new documents are inferred. */
  readonly method: LdaMethod;
}

/** A table of the wrong size would be read as other words' counts, and give topics that look real. */
function checkTables({
  vocabulary,
  wordCounts,
  documentCounts,
  alpha,
  eta,
}: Omit<TopicCounts, 'method'>): void {
  for (const [name, table] of Object.entries({ wordCounts, documentCounts, alpha, eta })) {
    if (!(table instanceof Float32Array)) throw invalidOption(name, 'a Float32Array', table);
    const bad = table.find((value) => !(value >= 0 && value < Infinity));
    if (bad !== undefined) throw invalidOption(`Each number of ${name}`, 'finite and at least 0', bad);
  }
  const [K, V] = [alpha.length, vocabulary.length];
  if (K === 0) throw invalidOption('The length of alpha', 'the number of topics', K);
  if (eta.length !== V) throw invalidOption('The length of eta', `${V}, the number of words`, eta.length);
  if (wordCounts.length !== V * K)
    throw invalidOption('The length of wordCounts', `${V} words times ${K} topics`, wordCounts.length);
  if (documentCounts.length % K !== 0)
    throw invalidOption('The length of documentCounts', `a multiple of ${K} topics`, documentCounts.length);
}

/** An LDA model from another tool's counts, which it takes over. Topics keep their numbers. */
export async function modelFromCounts({
  vocabulary,
  method,
  alpha,
  eta,
  ...counts
}: TopicCounts): Promise<Model> {
  checkTables({ vocabulary, alpha, eta, ...counts });
  const K = alpha.length;
  const documents = counts.documentCounts.length / K;
  const documentLengths = Float32Array.from({ length: documents }, (_, d) =>
    sum(counts.documentCounts.subarray(d * K, (d + 1) * K)),
  );
  const { estimates } = await assemble({ ...counts, priors: { alpha, eta } }, K, new Pacer());
  const run = {
    backend: 'reference',
    seed: 0,
    passes: 0,
    converged: false,
    history: [],
    settings: {},
  } as const;
  const notes = ['These topics were fitted by another tool.'];
  const training = {
    ...run,
    method: chooseMethod({ model: 'lda', method }),
    notes,
    documents,
    tokens: sum(documentLengths),
  };
  return createModel({ kind: 'lda', vocabulary, ...estimates, documentLengths, training });
}
