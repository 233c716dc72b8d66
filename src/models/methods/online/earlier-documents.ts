import { sum } from '../../../core/arrays.ts';
import { counted } from '../../../core/units.ts';
import type { Overlap, Recogniser } from '../../../corpus/recogniser.ts';
import { coverage, type HashKind, type StoredDocuments } from '../../../corpus/seen-documents.ts';
import type { Stream } from '../../../corpus/stream.ts';
import type { ModelData } from '../../model-types.ts';

/** What an online fit keeps of the model that it is given. */
export interface Earlier {
  /** Whether the stream holds just the documents that the model last saw, so that their fit goes on. */
  readonly isSameStream: boolean;
  /** Rows of V x K: the counts of other documents than the stream's, which stay as they are. */
  readonly counts?: Float32Array;
  /** The sizes of those other documents. */
  readonly documents: number;
  readonly tokens: number;
  /** Those documents and the stream's. */
  readonly seen: StoredDocuments;
}

/** A number that tells streams apart by their words' totals, and not by their order. */
export function totalsFingerprint({ wordTotals }: Stream): number {
  return wordTotals.reduce((total, count, w) => total + count * (Math.imul(w + 1, 0x9e3779b1) >>> 16), 0);
}

function sawLast({ training, state = {}, wordCounts, topics: K }: ModelData, stream: Stream): boolean {
  if (state.fingerprint !== undefined)
    return (
      state.streamDocuments === stream.documents &&
      Math.abs(state.fingerprint / totalsFingerprint(stream) - 1) < 1e-11
    );
  // Under the other methods a word's counts add up to its total in the corpus.
  const gaps = stream.wordTotals.map((count, w) =>
    Math.abs(count - sum(wordCounts.subarray(w * K, (w + 1) * K))),
  );
  return training.documents === stream.documents && sum(gaps) < 1e-4 * stream.tokens;
}

/** A model's counts without those of some of its documents. Each word gives up its tokens in proportion from every topic. */
function without({ wordCounts, topics: K, training }: ModelData, { documents, wordTotals }: Overlap) {
  if (documents === 0) return { counts: wordCounts, tokens: training.tokens };
  if (documents >= training.documents) return { tokens: 0 };
  const counts = wordCounts.slice();
  let removed = 0;
  for (let w = 0; w < counts.length / K; w++) {
    const row = counts.subarray(w * K, (w + 1) * K);
    const total = sum(row);
    const tokens = wordTotals ? Math.min(wordTotals[w], total) : (total * documents) / training.documents;
    if (tokens > 0) for (let k = 0; k < K; k++) row[k] *= 1 - tokens / total;
    removed += tokens;
  }
  return { counts, tokens: Math.max(training.tokens - removed, 0) };
}

/** What is left of a model once the documents that the stream holds again are taken out, so that none counts twice. */
export function earlierOf(from: ModelData | undefined, stream: Stream, recogniser: Recogniser): Earlier {
  if (!from) return { isSameStream: false, documents: 0, tokens: 0, seen: recogniser.streamed.store() };
  const { training, earlierCounts, state = {} } = from;
  if (sawLast(from, stream)) {
    return {
      isSameStream: true,
      counts: earlierCounts,
      documents: earlierCounts ? training.documents - stream.documents : 0,
      tokens: earlierCounts ? training.tokens - (state.streamTokens ?? stream.tokens) : 0,
      seen: (earlierCounts && state.seen) || recogniser.streamed.store(),
    };
  }
  const { overlap, seen } = recogniser.finish();
  const documents = Math.max(training.documents - overlap.documents, 0);
  return { isSameStream: false, ...without(from, overlap), documents, seen };
}

/** Notes on what an update did with the model's documents. `kind` is how the stream's were hashed. */
export function describeUpdate(from: ModelData, stream: Stream, earlier: Earlier, kind: HashKind): string[] {
  if (earlier.isSameStream)
    return ['These are the documents that the model last saw, so they were not added a second time.'];
  const stored = from.state?.seen;
  const words = counted(stream.vocabulary.length - from.vocabulary.length, 'new word');
  const again = Math.min(from.training.documents - earlier.documents, stream.documents);
  const about = earlier.documents > 0 && stored && coverage(stored) < 1 ? 'about ' : '';
  const added = `Added ${counted(stream.documents - again, 'document')} and ${words} to the model, which now rests on ${counted(earlier.documents + stream.documents, 'document')}.`;
  const notes = [
    again > 0
      ? `${added} It had seen ${about}${again.toLocaleString('en')} of those given, which ${again === 1 ? 'counts' : 'count'} once.`
      : added,
  ];
  const unknown = from.training.documents - (stored?.documents[kind] ?? 0);
  if (unknown <= 0) return notes;
  const other = kind === 'texts' ? 'counts' : 'texts';
  const cause = stored?.documents[other]
    ? `it saw them as ${other} and these are ${kind}`
    : 'an earlier release fitted them';
  return [
    ...notes,
    `The model cannot recognise ${unknown.toLocaleString('en')} of its documents, because ${cause}. Any of them that were given again now count twice. If the input holds them all, fit again with the option "replace".`,
  ];
}
