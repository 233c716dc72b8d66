import { WebtopicsError } from '../../core/errors.ts';
import type { Pacer } from '../../core/pacer.ts';
import { eachDocument, type SparseCounts } from '../../corpus/counts.ts';
import { byteOf } from '../block-layout.ts';
import { type BlockLayout, type BlockMatrix, CHOICES } from '../engine.ts';
import { createMatrix, type GpuMatrix, uploadParts } from './matrix.ts';
import { bindingBytes, type Queue } from './queue.ts';
import { rowsPerPiece } from './tables.ts';
import type { Team } from './team.ts';

/** A non-zero's number is held in an f32. */
const MAX_NON_ZEROS = 2 ** 24 - 1;

/** A matrix of the layout's rows, with an entry for each choice, and the buffers of shaders/weigh-blocks.wgsl. */
export interface GpuBlockMatrix extends BlockMatrix, GpuMatrix {
  readonly weighing: readonly [weights: GPUBuffer, nonZeros: GPUBuffer, counts: GPUBuffer];
}

/** An entry for each choice of each non-zero, by the documents' rows. Its count is 1 more than the non-zero's number. */
async function listChoices(source: SparseCounts, layout: BlockLayout, pacer: Pacer): Promise<SparseCounts> {
  const { documents, words } = layout;
  const entries = CHOICES * source.words.length;
  const listed = {
    offsets: new Uint32Array(documents.blocks.length + 1),
    words: new Uint32Array(entries),
    counts: new Float32Array(entries),
  };
  const next = new Uint32Array(layout.blocks);
  await eachDocument(source, pacer, (d) => {
    const [start, end, firstRow] = [source.offsets[d], source.offsets[d + 1], documents.offsets[d]];
    next.fill(0);
    for (let i = start; i < end; i++)
      for (let choice = 0; choice < CHOICES; choice++) next[byteOf(documents.places[i], choice)]++;
    for (let r = firstRow; r < documents.offsets[d + 1]; r++) {
      listed.offsets[r + 1] = listed.offsets[r] + next[r - firstRow];
      next[r - firstRow] = listed.offsets[r];
    }
    for (let i = start; i < end; i++) {
      for (let choice = 0; choice < CHOICES; choice++) {
        const at = next[byteOf(documents.places[i], choice)]++;
        listed.words[at] = words.offsets[source.words[i]] + byteOf(words.places[i], choice);
        listed.counts[at] = i + 1;
      }
    }
  });
  return listed;
}

async function locateNonZeros(source: SparseCounts, { documents, words }: BlockLayout, pacer: Pacer) {
  const located = new Uint32Array(4 * source.words.length);
  await eachDocument(source, pacer, (d) => {
    for (let i = source.offsets[d]; i < source.offsets[d + 1]; i++) {
      located[4 * i] = documents.offsets[d];
      located[4 * i + 1] = words.offsets[source.words[i]];
      located[4 * i + 2] = documents.places[i];
      located[4 * i + 3] = words.places[i];
    }
  });
  return located;
}

export async function createBlockMatrix(
  queue: Queue,
  team: Team,
  { counts, layout }: { counts: SparseCounts; layout: BlockLayout },
  pacer: Pacer,
): Promise<GpuBlockMatrix> {
  const { device } = queue.owner;
  const [nonZeros, words] = [counts.words.length, layout.words.blocks.length];
  if (
    Math.max(layout.documents.blocks.length, words) > rowsPerPiece(device, team.topics) ||
    nonZeros > Math.min(MAX_NON_ZEROS, bindingBytes(device) / 16)
  )
    throw new WebtopicsError('too-large', 'Blocks of topics must fit one binding of the GPU.');

  const choices = await listChoices(counts, layout, pacer);
  const matrix = await createMatrix(queue, team, { counts: choices, words, transposed: true }, pacer);
  const upload = async (part: Uint32Array | Float32Array) => (await uploadParts(queue, [part], pacer)).buffer;
  const weighing = [
    queue.owner.allocate('weights', 4 * (nonZeros + 1)),
    await upload(await locateNonZeros(counts, layout, pacer)),
    await upload(counts.counts),
  ] as const;
  const buffers = [...matrix.buffers, ...weighing];
  return { ...matrix, nonZeros, blocks: layout.blocks, weighing, buffers };
}
