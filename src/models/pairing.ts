import { sum } from '../core/arrays.ts';
import type { WebtopicsError } from '../core/errors.ts';
import type { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { documentCount, documentLengths } from '../corpus/counts.ts';
import { type Fingerprint, fingerprint } from '../corpus/fingerprint.ts';
import { invalidCorpus } from '../corpus/validate.ts';
import type { ModelData } from './model-types.ts';

/** Rows of topic shares: a model's own, or an inference's, whose `knownTokens` are the lengths and which has a `corpus`. */
type Rows = Pick<ModelData, 'documentLengths' | 'state'> & { readonly corpus?: Corpus };

/** The same texts, prepared with other options, have lengths that correlate far better than this. */
const LEAST_CORRELATION = 0.5;
/** The documents in each stretch that is compared by itself, so that a part in another order shows. */
const STRETCH = 100;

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

/** Without a hash, this is all that can be told: whether the lengths rise and fall together throughout. */
function haveLikeLengths(given: Float32Array, expected: Float32Array): boolean {
  if (areEqual(given, expected)) return true;
  const overall = correlation(given, expected);
  if (areEqual(given.toSorted(), expected.toSorted()) || !(overall > LEAST_CORRELATION)) return false;
  for (let start = 0; start + STRETCH <= given.length; start += STRETCH / 2) {
    const [a, b] = [given, expected].map((lengths) => lengths.subarray(start, start + STRETCH));
    if (correlation(a, b) < overall / 2) return false;
  }
  return true;
}

/** Whether the rows are of exactly these counts, in this order. Without a stored hash, the lengths must tell. */
export async function isCorpusOf(
  { documentLengths: lengths, state }: Rows,
  corpus: Corpus,
  pacer: Pacer,
): Promise<boolean> {
  const isSameSize = corpus.offsets.length === lengths.length + 1;
  if (!state?.rows || !isSameSize) return areEqual(documentLengths(corpus), lengths);
  return (await fingerprint(corpus, pacer)).counts === state.rows.counts;
}

/** A model's stored hashes say nothing of other rows that a program has put in place of its own. */
function storedFingerprint({ documentLengths: lengths, state }: Rows): Fingerprint | undefined {
  const stored = state?.rows;
  return stored && Math.abs(sum(lengths) - stored.tokens) <= 1e-6 * stored.tokens ? stored : undefined;
}

async function hasSameDocuments(rows: Rows, corpus: Corpus, pacer: Pacer): Promise<boolean> {
  if (rows.corpus === corpus) return true;
  const expected = rows.corpus ? await fingerprint(rows.corpus, pacer) : storedFingerprint(rows);
  if (expected) {
    const given = await fingerprint(corpus, pacer);
    if (given.counts === expected.counts) return true;
    if (given.texts !== undefined && expected.texts !== undefined) return given.texts === expected.texts;
    // An inference's counts lack the words that the model does not know, so they may differ from those it was given.
    if (!rows.corpus) return false;
  }
  return haveLikeLengths(documentLengths(corpus), rows.documentLengths);
}

/** The error for a corpus of `given` documents that does not go with `expected` rows of topic shares. */
export function unpairedCorpus(given: number, expected: number): WebtopicsError {
  const cause =
    given === expected
      ? 'The corpus has other documents than the topic shares are of, or has them in another order.'
      : `The corpus has ${given} documents, but there are topic shares for ${expected}.`;
  return invalidCorpus(
    `${cause} Give the corpus that the model was fitted on, or use the result of model.infer.`,
  );
}

/** Refuses to pair rows of topic shares with other documents than their own, or with their own in another order. */
export async function checkCorpusOf(rows: Rows, corpus: Corpus, pacer: Pacer): Promise<void> {
  const [given, expected] = [documentCount(corpus), rows.documentLengths.length];
  if (given !== expected || !(await hasSameDocuments(rows, corpus, pacer)))
    throw unpairedCorpus(given, expected);
}
