import { sum } from '../core/arrays.ts';
import { Pacer } from '../core/pacer.ts';
import { assemble } from './assemble.ts';
import type { LdaMethod, Model } from './model-types.ts';
import { createModel } from './model.ts';

export interface TopicCounts {
  readonly vocabulary: readonly string[];
  /** V x K. */
  readonly wordCounts: Float32Array;
  /** D x K. */
  readonly documentCounts: Float32Array;
  /** K. */
  readonly alpha: Float32Array;
  /** V. */
  readonly eta: Float32Array;
  readonly method: LdaMethod;
}

/** An LDA model from another tool's counts, which it takes over. Topics keep their numbers. */
export async function modelFromCounts({
  vocabulary,
  method,
  alpha,
  eta,
  ...counts
}: TopicCounts): Promise<Model> {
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
  const training = { ...run, method, notes, documents, tokens: sum(documentLengths) };
  return createModel({ kind: 'lda', vocabulary, ...estimates, documentLengths, training });
}
