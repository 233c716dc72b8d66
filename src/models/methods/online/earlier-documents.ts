import { sum } from '../../../core/arrays.ts';
import { counted } from '../../../core/units.ts';
import type { DocumentSample } from '../../../corpus/fingerprint.ts';
import { CHANCE_OVERLAP, type Recogniser } from '../../../corpus/recogniser.ts';
import type { Stream } from '../../../corpus/stream.ts';
import type { ModelData } from '../../model-types.ts';

/** A model keeps samples of this many of the inputs that it was updated with: the last, and the largest others. */
const MAX_SAMPLES = 16;

/** What an online fit keeps of the model that it is given. */
export interface Earlier {
  /** Whether the stream holds just the documents that the model last saw, so that their fit goes on. */
  readonly isSameStream: boolean;
  /** Rows of V x K: the counts of other documents than the stream's, which stay as they are. */
  readonly counts?: Float32Array;
  /** The sizes of those other documents, and samples of them. */
  readonly documents: number;
  readonly tokens: number;
  readonly samples: readonly DocumentSample[];
}

/** The share of these samples' documents that the stream does not hold again. */
function shareLeft(samples: readonly DocumentSample[], recogniser: Recogniser): number {
  const left = sum(
    samples.map((sample) => sample.tokens * (1 - recogniser.found(sample) / sample.hashes.length)),
  );
  const share = left / sum(samples.map(({ tokens }) => tokens));
  return share < 1 - CHANCE_OVERLAP ? share : 1;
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

/**
 * A model holds the counts of its last input apart from those of all before it. Each of the two is scaled down by the
 * share of its documents that the stream holds again, so that none counts twice.
 */
export function earlierOf(from: ModelData | undefined, stream: Stream, recogniser: Recogniser): Earlier {
  if (!from) return { isSameStream: false, documents: 0, tokens: 0, samples: [] };
  const { training, wordCounts, earlierCounts, state = {} } = from;
  const samples = state.samples ?? [];
  const isSameStream = sawLast(from, stream);
  const last = {
    documents: state.streamDocuments ?? training.documents,
    tokens: state.streamTokens ?? training.tokens,
  };
  const ofLast = isSameStream ? 0 : shareLeft(samples.slice(-1), recogniser);
  const ofOlder = !earlierCounts ? 0 : isSameStream ? 1 : shareLeft(samples.slice(0, -1), recogniser);
  const size = (name: 'documents' | 'tokens') =>
    ofLast * last[name] + ofOlder * (training[name] - last[name]);
  const blend = () =>
    wordCounts
      .map((all, i) => ofLast * all + (ofOlder - ofLast) * (earlierCounts?.[i] ?? 0))
      .map((n) => Math.max(n, 0));
  const kept = [...(ofOlder > 0 ? samples.slice(0, -1) : []), ...(ofLast > 0 ? samples.slice(-1) : [])];
  return {
    isSameStream,
    counts: ofLast + ofOlder > 0 ? blend() : undefined,
    documents: Math.round(size('documents')),
    tokens: size('tokens'),
    samples: kept.toSorted((a, b) => b.tokens - a.tokens).slice(0, MAX_SAMPLES - 1),
  };
}

/** A note on what an update did with the model's documents. */
export function describeUpdate(from: ModelData, stream: Stream, earlier: Earlier): string {
  if (earlier.isSameStream)
    return 'These are the documents that the model last saw, so they were not added a second time.';
  const words = counted(stream.vocabulary.length - from.vocabulary.length, 'new word');
  const again = Math.min(from.training.documents - earlier.documents, stream.documents);
  const added = `Added ${counted(stream.documents - again, 'document')} and ${words} to the model, which now rests on ${counted(earlier.documents + stream.documents, 'document')}.`;
  return again > 0
    ? `${added} It had seen about ${again.toLocaleString('en')} of those given, which count once.`
    : added;
}
