import { indices, sum } from '../../core/arrays.ts';
import { byteOf } from '../block-layout.ts';
import {
  type BlockLayout,
  type BlockMatrix,
  type BlockRows,
  CHOICES,
  MIN_WEIGHT,
  type TemperedKernels,
} from '../engine.ts';
import { entries, type ReferenceMatrix, row } from './tables.ts';

interface ReferenceBlockMatrix extends BlockMatrix, ReferenceMatrix {
  readonly layout: BlockLayout;
}

/** The rows of non-zero i, which belongs to this document or word. */
function rowsOf({ offsets, places }: BlockRows, owner: number, i: number): number[] {
  return indices(CHOICES).map((choice) => offsets[owner] + byteOf(places[i], choice));
}

export const temperedKernels: TemperedKernels = {
  temper({ out, counts, momentum, floor, prior, unit, power, rowBlocks, scales, sums }) {
    if (sums) entries(sums).fill(0);
    for (let r = 0; r < out.rows; r++) {
      const [weights, block] = [row(out, r), rowBlocks ? row(rowBlocks, r)[0] : 0];
      const [blockSums, blockScales] = [sums && row(sums, block), scales && row(scales, block)];
      row(counts, r).forEach((count, k) => {
        const x = Math.max((1 + momentum) * count - momentum * weights[k], floor * count);
        if (blockSums) blockSums[k] += x;
        weights[k] = Math.max(((x + prior) / unit) ** power * (blockScales?.[k] ?? 1), MIN_WEIGHT);
      });
    }
  },

  blockMatrix: async (counts, layout): Promise<ReferenceBlockMatrix> => ({
    counts,
    layout,
    blocks: layout.blocks,
    documents: layout.documents.blocks.length,
    words: layout.words.blocks.length,
    nonZeros: counts.words.length,
  }),

  sweepBlocks({ matrix, documents, words, documentSums, wordSums }) {
    const { layout, counts: source } = matrix as ReferenceBlockMatrix;
    entries(documentSums).fill(0);
    entries(wordSums).fill(0);
    let value = 0;
    for (let d = 0; d + 1 < source.offsets.length; d++) {
      for (let i = source.offsets[d]; i < source.offsets[d + 1]; i++) {
        const documentRows = rowsOf(layout.documents, d, i);
        const wordRows = rowsOf(layout.words, source.words[i], i);
        const products = indices(CHOICES).map((choice) => {
          const ofWord = row(words, wordRows[choice]);
          return row(documents, documentRows[choice]).map((weight, k) => weight * ofWord[k]);
        });
        const normaliser = sum(products.map(sum));
        products.forEach((r, choice) => {
          for (const target of [row(documentSums, documentRows[choice]), row(wordSums, wordRows[choice])])
            r.forEach((share, k) => (target[k] += (source.counts[i] * share) / normaliser));
        });
        value += source.counts[i] * Math.log(normaliser);
      }
    }
    return { value };
  },
};
