import type { Pacer } from '../../core/pacer.ts';
import { documentCount, type SparseCounts } from '../../corpus/counts.ts';
import type { Matrix } from '../engine.ts';
import { WORKGROUP } from './pipelines.ts';
import { bindingBytes, type Queue } from './queue.ts';
import { planRows, slotsOf } from './segments.ts';
import { type Stripe, StripeMaker } from './stripes.ts';
import { type Allocated, cutRows, type Range, vectorsOf } from './tables.ts';
import type { Team } from './team.ts';

/** The most bytes of a block's index, and of its partial sums. */
export const BLOCK_BYTES = 2 ** 27;
/** The most rows of a block, so that planning it is a short pause. */
const BLOCK_ROWS = 2 ** 19;
const UPLOAD_WORDS = 2 ** 18;

/** A list of jobs in a block's index. */
export interface Jobs {
  /** Where it starts, in integers. */
  readonly at: number;
  readonly count: number;
}

/** What one launch of the sweep covers: some rows of one piece, against one piece of the other axis. */
export interface Block {
  readonly piece: number;
  readonly otherPiece: number;
  /** The stripe's entries, its weights if it has any, and the lists of jobs. */
  readonly index: GPUBuffer;
  readonly rowBits: number;
  /** Where the weights start; 0 for none. */
  readonly weightsAt: number;
  readonly segments: Jobs;
  readonly merges: readonly Jobs[];
  /** Workgroups + 1: the table rows that the workgroups before each one read and write. */
  readonly rowsMoved: Float64Array;
  readonly slots: number;
}

export interface GpuMatrix extends Matrix, Allocated {
  /** Each list is in order of `otherPiece`, and the blocks of other piece 0 cover every row. */
  readonly byDocument: readonly Block[];
  readonly byWord: readonly Block[] | undefined;
  /** The most partial sums of any block. */
  readonly slots: number;
}

/** The end of the longest run of rows from `start` that fits a block. A single row always does. */
function blockEnd(
  offsets: Uint32Array,
  start: number,
  last: number,
  rowBytes: number,
  limit: number,
): number {
  let [end, slots] = [start, 0];
  for (; end < Math.min(last, start + BLOCK_ROWS); end++) {
    slots += slotsOf(offsets[end + 1] - offsets[end]);
    const indexBytes = 8 * (offsets[end + 1] - offsets[start]) + 16 * (end + 1 - start + slots);
    if (end > start && Math.max(indexBytes, slots * rowBytes) > limit) break;
  }
  return end;
}

function rowsMovedBy(segments: Uint32Array, teams: number): Float64Array {
  const moved = new Float64Array(Math.ceil(segments.length / 4 / teams) + 1);
  // Every team runs as long as its workgroup's first, and also reads its own row and writes a sum.
  for (let i = 1; i < moved.length; i++)
    moved[i] = moved[i - 1] + teams * (segments[4 * teams * (i - 1) + 1] + 2);
  return moved;
}

/** A buffer that holds these arrays one after another, and where each starts in it. */
export async function uploadParts(
  queue: Queue,
  parts: readonly (Uint32Array | Float32Array)[],
  pacer: Pacer,
) {
  const starts = [0];
  for (const [i, part] of parts.entries()) starts.push(starts[i] + part.length);
  const buffer = queue.owner.allocate('index', 4 * Math.max(starts[parts.length], 4));
  for (const [i, part] of parts.entries()) {
    await pacer.each(part.length, UPLOAD_WORDS, (start, end) =>
      queue.write(buffer, 4 * (starts[i] + start), part.subarray(start, end)),
    );
  }
  return { buffer, starts };
}

/** Uploads the counts grouped by document and, if `transposed`, by word too. */
export async function createMatrix(
  queue: Queue,
  team: Team,
  { counts, words, transposed }: { counts: SparseCounts; words: number; transposed: boolean },
  pacer: Pacer,
): Promise<GpuMatrix> {
  const { device } = queue.owner;
  const [limit, rowBytes] = [Math.min(bindingBytes(device), BLOCK_BYTES), 16 * vectorsOf(team.topics)];

  async function upload(parts: readonly (Uint32Array | Float32Array)[]) {
    const { buffer: index, starts } = await uploadParts(queue, parts, pacer);
    const [, weights, segments, ...merges] = parts.map((part, i) => ({
      at: starts[i],
      count: part.length / 4,
    }));
    return { index, weightsAt: weights.count > 0 ? weights.at : 0, segments, merges };
  }

  async function createBlocks(own: Range[], others: Range[], stripeOf: (other: Range) => Promise<Stripe>) {
    const blocks: Block[] = [];
    for (const [otherPiece, other] of others.entries()) {
      const { offsets, entries, rowBits, weights = new Float32Array(0) } = await stripeOf(other);
      for (const [piece, { firstRow, rows }] of own.entries()) {
        for (let start = firstRow, end; start < firstRow + rows; start = end) {
          end = blockEnd(offsets, start, firstRow + rows, rowBytes, limit);
          const plan = planRows(offsets.subarray(start, end + 1), start - firstRow, otherPiece === 0);
          if (plan.segments.length === 0) continue;
          const parts = [
            entries.subarray(offsets[start], offsets[end]),
            weights.subarray(offsets[start], offsets[end]),
            plan.segments,
            ...plan.merges,
          ];
          const rowsMoved = rowsMovedBy(plan.segments, WORKGROUP / team.lanes);
          blocks.push({ piece, otherPiece, ...(await upload(parts)), rowBits, rowsMoved, slots: plan.slots });
        }
      }
    }
    return blocks;
  }

  const documents = documentCount(counts);
  const [documentCuts, wordCuts] = [documents, words].map((rows) => cutRows(device, team.topics, rows));
  const stripes = await StripeMaker.open(counts, words, documentCuts, pacer);
  const first = await createBlocks(documentCuts, wordCuts, (range) => stripes.byDocument(range));
  const second = transposed
    ? await createBlocks(wordCuts, documentCuts, (range) => stripes.byWord(range))
    : undefined;
  const blocks = [...first, ...(second ?? [])];
  const [slots, buffers] = [
    blocks.reduce((most, block) => Math.max(most, block.slots), 0),
    blocks.map(({ index }) => index),
  ];
  return {
    documents,
    words,
    nonZeros: counts.words.length,
    byDocument: first,
    byWord: second,
    slots,
    buffers,
  };
}
