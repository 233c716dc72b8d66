import { sum } from '../core/arrays.ts';
import type { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { documentCount, type SparseCounts } from '../corpus/counts.ts';
import type { Engine, EngineRequest } from '../engine/engine.ts';
import type { ModelData } from './model-types.ts';
import { runPasses } from './passes.ts';
import { methodOf } from './registry.ts';
import { startEvenly } from './initialise/from-chance.ts';
import { writeRows } from '../engine/write-rows.ts';
import { tally } from '../engine/row-terms.ts';
import { Workspace } from '../engine/workspace.ts';

/** A model's topics, with the totals that a fold-in needs. */
export interface FixedTopics {
  readonly model: ModelData;
  /** K: n_k + the sum of eta. */
  readonly totals: Float32Array;
}

export function fixTopics(model: ModelData, topicCounts: Float64Array): FixedTopics {
  const etaTotal = sum(model.eta);
  return { model, totals: Float32Array.from(topicCounts, (count) => count + etaTotal) };
}

/** Counts over only the words that occur, in the same order; word w was `used[w]`. */
export interface Compacted {
  readonly counts: SparseCounts;
  readonly used: Uint32Array;
  /** The reverse of `used`. */
  readonly newIds: Uint32Array;
}

export async function compact(
  source: SparseCounts & Pick<Corpus, 'vocabulary'>,
  pacer: Pacer,
): Promise<Compacted> {
  const { offsets, words } = source;
  const seen: number[] = [];
  const isSeen = new Uint8Array(source.vocabulary.length);
  await pacer.each(words.length, 1 << 16, (start, end) => {
    for (let i = start; i < end; i++) {
      if (isSeen[words[i]]) continue;
      isSeen[words[i]] = 1;
      seen.push(words[i]);
    }
  });
  const used = Uint32Array.from(seen).toSorted();
  const newIds = new Uint32Array((used.at(-1) ?? 0) + 1);
  used.forEach((old, w) => (newIds[old] = w));
  const renumbered = new Uint32Array(words.length);
  await pacer.each(words.length, 1 << 16, (start, end) => {
    for (let i = start; i < end; i++) renumbered[i] = newIds[words[i]];
  });
  return { counts: { offsets, words: renumbered, counts: source.counts }, used, newIds };
}

export function foldInRequest(
  model: ModelData,
  corpus: Corpus,
  { used }: Compacted,
  signal?: AbortSignal,
): EngineRequest {
  const { sentences } = methodOf(model);
  const size = { documents: documentCount(corpus), words: used.length, nonZeros: corpus.words.length };
  const request = {
    topics: model.topics,
    ...size,
    documentTables: 3,
    wordTables: 2,
    fixedWords: true,
    signal,
  };
  return sentences?.memory(request, sentences.sequenceOf(corpus)) ?? request;
}

/** Fits new documents to a model's topics by the model's own rule. Their counts are left in the workspace. */
export async function foldIn(
  engine: Engine,
  { model, totals }: FixedTopics,
  { counts, used }: Omit<Compacted, 'newIds'>,
  pacer: Pacer,
): Promise<Workspace> {
  const K = model.topics;
  const priors = { alpha: model.alpha, eta: Float32Array.from(used, (w) => model.eta[w]) };
  const space = await Workspace.open(engine, await tally(counts, used.length, pacer), priors);
  engine.write(space.topicTotals, totals);
  await writeRows(space, space.words, pacer, (row, w) =>
    row.set(model.wordCounts.subarray(used[w] * K, (used[w] + 1) * K)),
  );
  await startEvenly(space, pacer);
  if (used.length === 0) return space;
  const { rule, passes } = await methodOf(model).foldIn(space, model, used);
  await runPasses(engine, rule, { maxPasses: passes, tolerance: 0 });
  return space;
}
