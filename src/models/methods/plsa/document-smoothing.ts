import { indices, sum } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import { createRandom } from '../../../core/random.ts';
import type { SparseCounts } from '../../../corpus/counts.ts';
import { splitTokens } from '../../../corpus/split.ts';
import { MIN_WEIGHT } from '../../../engine/engine.ts';
import type { Workspace } from '../../../engine/workspace.ts';
import { addColumns } from '../../estimates.ts';
import type { Smoothing } from './smoothing.ts';

const FACTORS = [1, 2, 4, 8, 16, 32];
/** Each doubling must gain this many nats per hidden token. */
const MIN_GAIN = 0.005;
/** Fewer hidden tokens than this cannot tell the factors apart. */
const MIN_HIDDEN_TOKENS = 500;
/** The sample's non-zeros. The test runs on the host, so it takes fewer where there are many topics. */
const sampleSize = (topics: number) => (topics > 100 ? 2000 : 6000);
const FOLD_IN_PASSES = 20;

/** Evenly spaced documents with about `size` non-zeros in all, and their numbers. */
function sampleOf({ offsets, words, counts }: SparseCounts, size: number): SparseCounts & { ids: number[] } {
  const step = Math.ceil(words.length / size);
  const ids = indices(Math.ceil((offsets.length - 1) / step)).map((i) => i * step);
  const entries: number[] = [];
  const ends = ids.map((d) => {
    for (let i = offsets[d]; i < Math.min(offsets[d + 1], offsets[d] + size); i++) entries.push(i);
    return entries.length;
  });
  return {
    ids,
    offsets: Uint32Array.from([0, ...ends]),
    words: Uint32Array.from(entries, (i) => words[i]),
    counts: Float32Array.from(entries, (i) => counts[i]),
  };
}

/** Adds count x r to `out`, where r_k ∝ document_k word_k. */
function addResponsibilities(
  out: Float64Array,
  count: number,
  document: Float64Array,
  word: Float64Array,
): void {
  let total = 0;
  for (let k = 0; k < out.length; k++) total += document[k] * word[k];
  const scale = count / total;
  for (let k = 0; k < out.length; k++) out[k] += scale * document[k] * word[k];
}

function tempered(values: Float64Array, temperature: number): Float64Array {
  const weights = new Float64Array(values.length);
  for (let k = 0; k < values.length; k++) weights[k] = Math.max(values[k] ** temperature, MIN_WEIGHT);
  return weights;
}

/** K: the topic counts of document d, given each of its words' K probabilities. */
function foldIn(
  { offsets, words, counts }: SparseCounts,
  d: number,
  topics: Map<number, Float64Array>,
  K: number,
  temperature: number,
): Float64Array {
  const weights = Array.from(words.subarray(offsets[d], offsets[d + 1]), (w) =>
    tempered(topics.get(w)!, temperature),
  );
  const sums = new Float64Array(K).fill(1);
  for (let pass = 0; pass < FOLD_IN_PASSES; pass++) {
    const document = tempered(sums, temperature);
    sums.fill(0);
    weights.forEach((word, i) => addResponsibilities(sums, counts[offsets[d] + i], document, word));
  }
  return sums;
}

/**
 * The documents' smoothing, doubled while that predicts better. With far more topics than short texts support, even
 * tempered topics become mere sets of words, and a document's shares then say little about its other words. The test
 * is document completion on a sample, with each document's own tokens taken out of the topics.
 */
export async function chooseDocumentSmoothing(
  space: Workspace,
  least: Smoothing,
  temperature: number,
  pacer: Pacer,
): Promise<number> {
  const { engine, data, etaTotal } = space;
  const K = engine.topics;
  const sample = sampleOf(data.counts, sampleSize(K));
  const { kept, hidden } = await splitTokens(sample, 0.5, createRandom(0, 'smoothing'), pacer);
  const hiddenTokens = sum(hidden.counts);
  if (hiddenTokens < MIN_HIDDEN_TOKENS) return least.document;
  const [wordCounts, documentCounts] = await Promise.all([
    engine.read(space.words),
    engine.read(space.documents),
  ]);
  const totals = addColumns(new Float64Array(K).fill(etaTotal), wordCounts);
  const rowOf = (table: Float32Array, r: number) => new Float64Array(table.subarray(r * K, (r + 1) * K));

  /** P(w | z) for each word of the sample's document d, without that document's tokens. */
  function topicsWithout(d: number): Map<number, Float64Array> {
    const own = rowOf(documentCounts, sample.ids[d]);
    const document = tempered(own, temperature);
    const topics = new Map<number, Float64Array>();
    for (let i = sample.offsets[d]; i < sample.offsets[d + 1]; i++) {
      const row = rowOf(wordCounts, sample.words[i]);
      const word = tempered(
        row.map((n, k) => (n + least.word) / totals[k]),
        temperature,
      );
      addResponsibilities(row, -sample.counts[i], document, word);
      topics.set(
        sample.words[i],
        row.map((n, k) => (Math.max(n, 0) + least.word) / Math.max(totals[k] - own[k], etaTotal)),
      );
    }
    return topics;
  }

  const logLikelihoods = new Float64Array(FACTORS.length);
  for (let d = 0; d < sample.ids.length; d++) {
    if (hidden.offsets[d] === hidden.offsets[d + 1]) continue;
    const topics = topicsWithout(d);
    const sums = foldIn(kept, d, topics, K, temperature);
    const length = sum(sums);
    for (let i = hidden.offsets[d]; i < hidden.offsets[d + 1]; i++) {
      const word = topics.get(hidden.words[i])!;
      const [fromDocument, fromEven] = [sum(word.map((p, k) => p * sums[k])), sum(word) / K];
      FACTORS.forEach((factor, f) => {
        const added = factor * least.document;
        logLikelihoods[f] +=
          hidden.counts[i] * Math.log((fromDocument + added * fromEven) / (length + added));
      });
    }
    if (pacer.due) await pacer.pause();
  }
  let f = 0;
  while (f + 1 < FACTORS.length && logLikelihoods[f + 1] - logLikelihoods[f] > MIN_GAIN * hiddenTokens) f++;
  return FACTORS[f] * least.document;
}
