import { sum } from '../core/arrays.ts';
import type { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { documentLengths } from '../corpus/counts.ts';
import { fingerprint } from '../corpus/fingerprint.ts';
import { invalidCorpus } from '../corpus/validate.ts';
import type { ModelData } from './model-types.ts';

/** Rows of topic shares: a model's own, or an inference's, whose `knownTokens` are the lengths. */
type Rows = Pick<ModelData, 'documentLengths' | 'state'>;

/** The same texts, prepared with other options, have lengths that correlate far better than this. */
const LEAST_CORRELATION = 0.5;

function areEqual(a: Float32Array, b: Float32Array): boolean {
  return a.length === b.length && a.every((length, d) => Math.abs(length - b[d]) <= 1e-4 * length);
}

function correlation(a: Float32Array, b: Float32Array): number {
  const [x, y] = [a, b].map((values) => {
    const mean = sum(values) / values.length;
    return Float64Array.from(values, (value) => value - mean);
  });
  const dot = (first: Float64Array, second: Float64Array) => sum(first.map((value, d) => value * second[d]));
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

/** Whether the rows are of exactly these counts, in this order. Without a stored hash, the lengths must tell. */
export async function isCorpusOf(
  { documentLengths: lengths, state }: Rows,
  corpus: Corpus,
  pacer: Pacer,
): Promise<boolean> {
  const isSameSize = corpus.offsets.length === lengths.length + 1;
  if (state?.corpusHash === undefined || !isSameSize) return areEqual(documentLengths(corpus), lengths);
  return (await fingerprint(corpus, pacer)).inOrder === state.corpusHash;
}

/** Refuses to pair rows of topic shares with other documents than their own, or with their own in another order. */
export async function checkCorpusOf(rows: Rows, corpus: Corpus, pacer: Pacer): Promise<void> {
  if (await isCorpusOf(rows, corpus, pacer)) return;
  const [given, expected] = [documentLengths(corpus), rows.documentLengths];
  let cause = `The corpus has ${given.length} documents, but there are topic shares for ${expected.length}.`;
  if (given.length === expected.length) {
    const isReordered = areEqual(given.toSorted(), expected.toSorted());
    if (!isReordered && correlation(given, expected) > LEAST_CORRELATION) return;
    cause = 'The corpus has other documents than the topic shares are of, or has them in another order.';
  }
  throw invalidCorpus(
    `${cause} Give the corpus that the model was fitted on, or use the result of model.infer.`,
  );
}
