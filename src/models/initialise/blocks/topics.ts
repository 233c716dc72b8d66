// From the children's rows, which hold one block each, to rows of all the topics.
import { largest } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import { BLOCK_WIDTH, type BlockRows, TERMS, TOKENS } from '../../../engine/engine.ts';

/** The share of a row that is spread over all the topics, since under the product rule a zero never recovers. */
const SOFTNESS = 0.005;

/** The counts of one axis, a row for each block that a document or word reaches. */
interface BlockCounts extends BlockRows {
  readonly values: Float32Array;
}

/** The topics of a start in blocks. A `fill` sets a document's or word's K counts, in a row of zeros. */
export interface BlockTopics {
  readonly fillDocument: (row: Float32Array, d: number) => void;
  readonly fillWord: (row: Float32Array, w: number) => void;
}

/** The topic that each child becomes. The smallest, beyond the K that are wanted, get -1. */
export function numberChildren({ blocks, values }: BlockCounts, K: number): Int32Array {
  const sizes = new Float64Array(BLOCK_WIDTH * Math.ceil(K / BLOCK_WIDTH));
  for (let r = 0; r < blocks.length; r++)
    for (let k = 0; k < BLOCK_WIDTH; k++) sizes[blocks[r] * BLOCK_WIDTH + k] += values[r * BLOCK_WIDTH + k];
  const topicOf = new Int32Array(sizes.length).fill(-1);
  largest(sizes, K).forEach((child, k) => (topicOf[child] = k));
  return topicOf;
}

export function filler({ offsets, blocks, values }: BlockCounts, topicOf: Int32Array, terms: Float32Array) {
  return (row: Float32Array, owner: number): void => {
    row.fill((SOFTNESS * terms[owner * TERMS + TOKENS]) / row.length);
    for (let r = offsets[owner]; r < offsets[owner + 1]; r++) {
      for (let k = 0; k < BLOCK_WIDTH; k++) {
        const topic = topicOf[blocks[r] * BLOCK_WIDTH + k];
        if (topic >= 0) row[topic] += (1 - SOFTNESS) * values[r * BLOCK_WIDTH + k];
      }
    }
  };
}

/** The V x K table of these topics. */
export async function wordTableOf(
  { fillWord }: Pick<BlockTopics, 'fillWord'>,
  V: number,
  K: number,
  pacer: Pacer,
) {
  const table = new Float32Array(V * K);
  await pacer.each(V, 64, (start, end) => {
    for (let w = start; w < end; w++) fillWord(table.subarray(w * K, (w + 1) * K), w);
  });
  return table;
}
