import { sum } from '../core/arrays.ts';
import { checkKeys } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import { counted } from '../core/units.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { documentCount, eachDocument } from '../corpus/counts.ts';
import { Recogniser } from '../corpus/recogniser.ts';
import { coverage } from '../corpus/seen-documents.ts';
import { checkModel } from '../models/estimates.ts';
import { alignChecked } from '../models/infer.ts';
import type { ModelData } from '../models/model-types.ts';
import { isCorpusOf } from '../models/pairing.ts';

/** What `trainingOverlap` gives. */
export interface TrainingOverlap {
  /** The estimated share of the documents that the model was fitted on; null where the model cannot tell. */
  readonly share: number | null;
  /** The documents that were recognised. A model keeps hashes of up to 50,000. */
  readonly recognised: number;
  /** A warning, where the overlap is enough to flatter a held-out score. */
  readonly note?: string;
}

/** A smaller share of the documents hardly flatters a score. */
const NOTABLE_SHARE = 0.1;
/** From fewer recognised documents than this, the share is too rough to quote. */
const MIN_RECOGNISED = 10;
const FLATTERS = 'so its perplexity on them is too low. Score it on documents that it has not seen.';

/** Whether the corpus has the very word totals that the model's counts add up to. */
async function hasSameTotals({ wordCounts, topics: K, vocabulary }: ModelData, corpus: Corpus, pacer: Pacer) {
  const { offsets, words, counts } = corpus;
  const gaps = Float64Array.from(vocabulary, (_, w) => sum(wordCounts.subarray(w * K, (w + 1) * K)));
  await eachDocument(corpus, pacer, (d) => {
    for (let i = offsets[d]; i < offsets[d + 1]; i++) gaps[words[i]] -= counts[i];
  });
  return sum(gaps.map(Math.abs)) < 1e-3 * sum(counts);
}

/** Whether these are all of the training documents and no others. It needs no hashes. */
async function isTrainingCorpus(model: ModelData, corpus: Corpus, pacer: Pacer): Promise<boolean> {
  const { documentLengths: lengths } = model;
  const lengthsTell = lengths.some((length) => length !== lengths[0]);
  return (lengthsTell && (await isCorpusOf(model, corpus, pacer))) || hasSameTotals(model, corpus, pacer);
}

/** Undefined where the model has no hashes that the corpus's could match. */
async function recognise(model: ModelData, corpus: Corpus, pacer: Pacer) {
  const { offsets, words, counts, vocabulary } = corpus;
  const recogniser = new Recogniser(model);
  await eachDocument(corpus, pacer, (d) => {
    const [start, end] = [offsets[d], offsets[d + 1]];
    recogniser.add(
      { words: words.subarray(start, end), counts: counts.subarray(start, end) },
      vocabulary,
      corpus,
      d,
    );
  });
  const seen = model.state?.seen;
  if (!seen?.documents[recogniser.kind]) return undefined;
  const { recognised } = recogniser.finish().overlap;
  return { recognised, estimate: recognised / coverage(seen) };
}

/**
 * Tells whether a model was fitted on these documents, wholly or partly, which makes `perplexity` too low.
 *
 * @example
 * const { note } = await trainingOverlap(model, corpus);
 * if (note) console.warn(note);
 */
export async function trainingOverlap(
  model: ModelData,
  corpus: Corpus,
  options: { readonly signal?: AbortSignal } = {},
): Promise<TrainingOverlap> {
  checkModel('The model', model);
  checkKeys('trainingOverlap', options, ['signal']);
  const pacer = new Pacer(options.signal);
  const aligned = (await alignChecked(corpus, model, pacer)).corpus;
  const documents = documentCount(aligned);
  if (await isTrainingCorpus(model, aligned, pacer))
    return { share: 1, recognised: documents, note: `The model was fitted on these documents, ${FLATTERS}` };
  const found = await recognise(model, aligned, pacer);
  if (!found) return { share: null, recognised: 0 };

  const { recognised, estimate } = found;
  const share = estimate && Math.min(estimate / documents, 1);
  if (share < NOTABLE_SHARE) return { share, recognised };
  const amount =
    recognised < MIN_RECOGNISED
      ? `at least ${recognised} of these ${counted(documents, 'document')}, or on copies of them`
      : `${share > 0.95 ? 'all or nearly all' : `about ${10 * Math.min(Math.round(10 * share), 9)}%`} of these documents`;
  return { share, recognised, note: `The model was fitted on ${amount}, ${FLATTERS}` };
}
