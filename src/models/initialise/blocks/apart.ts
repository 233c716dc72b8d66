// If each non-zero goes wholly to its first choice, every block is a small corpus of its own, whose tables fit a cache.
// They are laid end to end as one matrix, for the usual sweep.
import type { Pacer } from '../../../core/pacer.ts';
import { eachDocument, type SparseCounts } from '../../../corpus/counts.ts';
import { byteOf } from '../../../engine/block-layout.ts';
import { BLOCK_WIDTH, type BlockLayout, type BlockRows, type Parts } from '../../../engine/engine.ts';

/** The rows of a layout that are a first choice, in the order of their blocks. */
export interface ApartRows {
  /** Each one's row in the layout. */
  readonly sources: Uint32Array;
  readonly blocks: Uint32Array;
  readonly tokens: Float32Array;
}

export interface Apart {
  readonly counts: SparseCounts;
  /** One for each block. */
  readonly parts: Parts;
  readonly documents: ApartRows;
  readonly words: ApartRows;
}

/** `uses` has the non-zeros of each row of the layout. `numbers` gives each row in use its new number. */
function orderByBlock({ blocks }: BlockRows, uses: Uint32Array, blockCount: number) {
  const next = new Uint32Array(blockCount + 1);
  for (let r = 0; r < uses.length; r++) if (uses[r] > 0) next[blocks[r] + 1]++;
  for (let block = 0; block < blockCount; block++) next[block + 1] += next[block];
  const firsts = [...next];
  const length = next[blockCount];
  const rows = {
    sources: new Uint32Array(length),
    blocks: new Uint32Array(length),
    tokens: new Float32Array(length),
  };
  const numbers = new Uint32Array(uses.length);
  for (let r = 0; r < uses.length; r++) {
    if (uses[r] === 0) continue;
    numbers[r] = next[blocks[r]]++;
    rows.sources[numbers[r]] = r;
    rows.blocks[numbers[r]] = blocks[r];
  }
  return { rows, numbers, firsts };
}

const firstChoice = ({ offsets, places }: BlockRows, owner: number, i: number) =>
  offsets[owner] + byteOf(places[i], 0);

export async function layOutApart(source: SparseCounts, layout: BlockLayout, pacer: Pacer): Promise<Apart> {
  const documentUses = new Uint32Array(layout.documents.blocks.length);
  const wordUses = new Uint32Array(layout.words.blocks.length);
  await eachDocument(source, pacer, (d) => {
    for (let i = source.offsets[d]; i < source.offsets[d + 1]; i++) {
      documentUses[firstChoice(layout.documents, d, i)]++;
      wordUses[firstChoice(layout.words, source.words[i], i)]++;
    }
  });
  const documents = orderByBlock(layout.documents, documentUses, layout.blocks);
  const words = orderByBlock(layout.words, wordUses, layout.blocks);

  const { sources } = documents.rows;
  const offsets = new Uint32Array(sources.length + 1);
  for (let r = 0; r < sources.length; r++) offsets[r + 1] = offsets[r] + documentUses[sources[r]];
  const counts = {
    offsets,
    words: new Uint32Array(source.words.length),
    counts: new Float32Array(source.words.length),
  };
  const next = offsets.slice();
  await eachDocument(source, pacer, (d) => {
    for (let i = source.offsets[d]; i < source.offsets[d + 1]; i++) {
      const document = documents.numbers[firstChoice(layout.documents, d, i)];
      const word = words.numbers[firstChoice(layout.words, source.words[i], i)];
      counts.words[next[document]] = word;
      counts.counts[next[document]++] = source.counts[i];
      documents.rows.tokens[document] += source.counts[i];
      words.rows.tokens[word] += source.counts[i];
    }
  });
  const parts = { documents: documents.firsts, words: words.firsts };
  return { counts, parts, documents: documents.rows, words: words.rows };
}

/** A table with the layout's rows, from one with these. The other rows are empty. */
export function spreadRows(
  values: Float32Array,
  { sources }: ApartRows,
  { blocks }: BlockRows,
): Float32Array {
  const spread = new Float32Array(blocks.length * BLOCK_WIDTH);
  for (let r = 0; r < sources.length; r++)
    for (let k = 0; k < BLOCK_WIDTH; k++) spread[sources[r] * BLOCK_WIDTH + k] = values[r * BLOCK_WIDTH + k];
  return spread;
}
