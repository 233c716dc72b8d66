import type { Pacer } from '../core/pacer.ts';
import { documentCount, eachDocument, type SparseCounts } from '../corpus/counts.ts';
import { type BlockLayout, type BlockRows, CHOICES, type Engine, type Table } from './engine.ts';

/** The byte of a u32 that belongs to one of a non-zero's choices. */
export const byteOf = (packed: number, choice: number) => (packed >>> (8 * choice)) & 255;

/** Gives each owner a row for a block when one of its non-zeros first reaches it. */
class RowMaker {
  readonly #blocks: number;
  /** Owners x blocks: 1 more than the row's place, or 0 for none. */
  readonly #known: Uint16Array;
  /** At first, each owner's number of rows, one place later. */
  readonly #offsets: Uint32Array;
  readonly places: Uint32Array;

  constructor(owners: number, blocks: number, nonZeros: number) {
    this.#blocks = blocks;
    this.#known = new Uint16Array(owners * blocks);
    this.#offsets = new Uint32Array(owners + 1);
    this.places = new Uint32Array(nonZeros);
  }

  placesOf(owner: number, choices: number): number {
    const known = this.#known;
    let places = 0;
    for (let choice = 0; choice < CHOICES; choice++) {
      const at = owner * this.#blocks + byteOf(choices, choice);
      places |= ((known[at] ||= ++this.#offsets[owner + 1]) - 1) << (8 * choice);
    }
    return places;
  }

  async finish(pacer: Pacer): Promise<BlockRows> {
    const [offsets, known, P] = [this.#offsets, this.#known, this.#blocks];
    const owners = offsets.length - 1;
    for (let owner = 0; owner < owners; owner++) offsets[owner + 1] += offsets[owner];
    const blocks = new Uint32Array(offsets[owners]);
    await pacer.each(owners, 1024, (start, end) => {
      for (let owner = start; owner < end; owner++) {
        for (let block = 0; block < P; block++) {
          const place = known[owner * P + block];
          if (place > 0) blocks[offsets[owner] + place - 1] = block;
        }
      }
    });
    return { offsets, blocks, places: this.places };
  }
}

export interface BlockChoices {
  readonly blocks: number;
  /** For each non-zero, a byte for each of its CHOICES blocks. */
  readonly choices: Uint32Array;
}

export async function layOutBlocks(
  counts: SparseCounts,
  vocabularySize: number,
  { blocks, choices }: BlockChoices,
  pacer: Pacer,
): Promise<BlockLayout> {
  const { offsets, words } = counts;
  const byDocument = new RowMaker(documentCount(counts), blocks, words.length);
  const byWord = new RowMaker(vocabularySize, blocks, words.length);
  await eachDocument(counts, pacer, (d) => {
    for (let i = offsets[d]; i < offsets[d + 1]; i++) {
      byDocument.places[i] = byDocument.placesOf(d, choices[i] | 0);
      byWord.places[i] = byWord.placesOf(words[i], choices[i] | 0);
    }
  });
  return { blocks, documents: await byDocument.finish(pacer), words: await byWord.finish(pacer) };
}

type ByAxis<T> = Readonly<Record<'documents' | 'words', T>>;

/** For each axis, the table that gives each row its block. */
export type RowBlocks = ByAxis<Table>;

export function uploadRowBlocks(engine: Engine, rows: ByAxis<Pick<BlockRows, 'blocks'>>): RowBlocks {
  function upload(axis: keyof RowBlocks): Table {
    const table = engine.table(axis, rows[axis].blocks.length, 1);
    engine.write(table, new Float32Array(rows[axis].blocks));
    return table;
  }
  return { documents: upload('documents'), words: upload('words') };
}
