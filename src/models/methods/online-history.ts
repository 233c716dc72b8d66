import { sum } from '../../core/arrays.ts';
import type { Stream } from '../../corpus/stream.ts';
import type { ModelData } from '../model-types.ts';

/** What an online fit takes over from the model that it is given. */
export interface History {
  /** Whether the stream holds the documents that the model last saw, so that their fit goes on. */
  readonly isResumed: boolean;
  /** Rows of V x K: the counts of other documents than the stream's, which stay as they are. */
  readonly earlierCounts?: Float32Array;
  /** The sizes of those other documents. */
  readonly documents: number;
  readonly tokens: number;
  /** The updates made so far on the stream's documents. */
  readonly updates: number;
}

/** A number that tells streams apart by their words' totals, and not by their order. */
export function fingerprint({ wordTotals }: Stream): number {
  return wordTotals.reduce((total, count, w) => total + count * (Math.imul(w + 1, 0x9e3779b1) >>> 16), 0);
}

function sawLast({ training, wordCounts, topics: K }: ModelData, stream: Stream): boolean {
  const { method, documents, settings } = training;
  if (method === 'online') {
    return (
      settings.streamDocuments === stream.documents &&
      Math.abs(Number(settings.fingerprint) / fingerprint(stream) - 1) < 1e-11
    );
  }
  // Under the other methods a word's counts add up to its total in the corpus.
  const gaps = stream.wordTotals.map((count, w) =>
    Math.abs(count - sum(wordCounts.subarray(w * K, (w + 1) * K))),
  );
  return documents === stream.documents && sum(gaps) < 1e-4 * stream.tokens;
}

export function historyOf(from: ModelData | undefined, stream: Stream): History {
  if (!from) return { isResumed: false, documents: 0, tokens: 0, updates: 0 };
  const { documents, tokens, settings } = from.training;
  if (!sawLast(from, stream))
    return { isResumed: false, earlierCounts: from.wordCounts, documents, tokens, updates: 0 };
  return {
    isResumed: true,
    earlierCounts: from.earlierCounts,
    documents: documents - stream.documents,
    tokens: from.earlierCounts ? tokens - stream.tokens : 0,
    updates: Number(settings.updates ?? 0),
  };
}
