import { sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import { eachDocument } from '../../corpus/counts.ts';
import { TERMS, TOKENS } from '../../engine/engine.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { writeRows } from '../../engine/write-rows.ts';
import { startEvenly } from './from-chance.ts';
import { eachEntry, type TopicSet } from './starts/topic-set.ts';

/** The softness of a stage that begins from merged topics. */
export const MERGED_SOFTNESS = 0.02;

/** V: a new topic's counts, from the documents that hold its seed words. Each seed brings about ten tokens along. */
async function countsAround(
  seeds: readonly number[],
  { data, words: table }: Workspace,
  pacer: Pacer,
): Promise<Float32Array> {
  const [{ offsets, words, counts }, isSeed, topic] = [
    data.counts,
    new Set(seeds),
    new Float32Array(table.rows),
  ];
  await eachDocument(data.counts, pacer, (d) => {
    let found = 0;
    for (let i = offsets[d]; i < offsets[d + 1]; i++) if (isSeed.has(words[i])) found += counts[i];
    const share = Math.min((10 * found) / data.documentTerms[d * TERMS + TOKENS], 0.9);
    for (let i = offsets[d]; found > 0 && i < offsets[d + 1]; i++) topic[words[i]] += share * counts[i];
  });
  return topic;
}

export interface KnownTopics {
  /** Sets a word's K weights, in a row of zeros. A word without any is spread evenly. */
  readonly fill: (row: Float32Array, word: number) => void;
  /** The share of each row that is spread evenly, so that what these topics rule out can come back. */
  readonly softness: number;
  /** For each of the first topics: the seed words to start it afresh around, or none. */
  readonly afresh?: readonly (readonly number[])[];
}

/** Shares each word's tokens out as these topics do, and each document's evenly. */
export async function startFromTopics(
  space: Workspace,
  { fill, softness, afresh = [] }: KnownTopics,
  pacer: Pacer,
): Promise<void> {
  const K = space.engine.topics;
  const fresh = new Map<number, Float32Array>();
  for (const [k, seeds] of afresh.entries()) {
    if (seeds.length > 0) fresh.set(k, await countsAround(seeds, space, pacer));
  }
  await writeRows(space, space.words, pacer, (row, w) => {
    fill(row, w);
    const tokens = space.data.wordTerms[w * TERMS + TOKENS];
    if (fresh.size > 0) {
      // The fresh counts are of this corpus, so the known ones are first brought to its size.
      const toTokens = tokens / sum(row);
      // What a fresh topic had before goes to the others, or its old words would have nowhere else to be.
      let displaced = 0;
      for (const k of fresh.keys()) displaced += row[k] / (K - fresh.size);
      for (let k = 0; k < K; k++) row[k] = fresh.get(k)?.[w] ?? ((row[k] + displaced) * toTokens || 0);
    }
    const before = sum(row);
    const scale = before > 0 ? (1 - softness) / before : 0;
    const even = (before > 0 ? softness : 1) / K;
    for (let k = 0; k < K; k++) row[k] = (row[k] * scale + even) * tokens;
  });
  await startEvenly(space, pacer);
}

export function startFromSet(space: Workspace, set: TopicSet, afresh: KnownTopics['afresh'], pacer: Pacer) {
  const fill = (row: Float32Array, w: number) => eachEntry(set, w, (k, count) => (row[k] = count));
  return startFromTopics(space, { fill, softness: MERGED_SOFTNESS, afresh }, pacer);
}
