import type { Pacer } from '../core/pacer.ts';
import type { Random } from '../core/random.ts';
import { piecesOf } from '../corpus/split.ts';
import { type Table, TERMS, TOKENS } from '../engine/engine.ts';
import type { Workspace } from './workspace.ts';

/** Writes a table a few rows at a time, so that no second copy of it is held. `fill` is given a row of zeros. */
export async function writeRows(
  { engine }: Pick<Workspace, 'engine'>,
  table: Table,
  pacer: Pacer,
  fill: (row: Float32Array, r: number) => void,
): Promise<void> {
  const K = table.columns;
  const step = Math.min(256, table.rows);
  const chunk = new Float32Array(step * K);
  await pacer.each(table.rows, step, (start, end) => {
    chunk.fill(0);
    for (let r = start; r < end; r++) fill(chunk.subarray((r - start) * K, (r - start + 1) * K), r);
    engine.write(table, chunk.subarray(0, (end - start) * K), start);
  });
}

/**
 * Gives every token a random topic. `softness` is the share of each row that is spread evenly instead: the
 * product rule needs some, because there a zero never recovers.
 */
export async function startAtRandom(
  space: Workspace,
  softness: number,
  random: Random,
  pacer: Pacer,
): Promise<void> {
  const { offsets, words, counts } = space.data.counts;
  const { documentTerms, wordTerms } = space.data;
  const K = space.engine.topics;
  const wordCounts = new Float32Array(space.words.rows * K);
  await writeRows(space, space.documents, pacer, (row, d) => {
    row.fill((softness * documentTerms[d * TERMS + TOKENS]) / K);
    for (let i = offsets[d], end = offsets[d + 1]; i < end; i++) {
      const pieces = piecesOf(counts[i]);
      const weight = ((1 - softness) * counts[i]) / pieces;
      for (let piece = 0; piece < pieces; piece++) {
        const k = Math.floor(random() * K);
        row[k] += weight;
        wordCounts[words[i] * K + k] += weight;
      }
    }
  });
  await writeRows(space, space.words, pacer, (row, w) => {
    const even = (softness * wordTerms[w * TERMS + TOKENS]) / K;
    for (let k = 0; k < K; k++) row[k] = wordCounts[w * K + k] + even;
  });
}

/** Spreads each document's tokens evenly over the topics. */
export function startEvenly(space: Workspace, pacer: Pacer): Promise<void> {
  const { documentTerms } = space.data;
  return writeRows(space, space.documents, pacer, (row, d) => {
    row.fill(documentTerms[d * TERMS + TOKENS] / row.length);
  });
}
