import { indices } from '../../core/arrays.ts';
import { Pacer } from '../../core/pacer.ts';
import { createRandom, shuffle } from '../../core/random.ts';
import { layOutBlocks, uploadRowBlocks } from '../block-layout.ts';
import { type Axis, CHOICES } from '../engine.ts';
import { writeRows } from '../write-rows.ts';
import { type KernelCase, temperCases } from './kernel-cases.ts';
import { type Scene, tableOf } from './scene.ts';

const USUAL_BLOCKS = 7;
const POOL = 1021;

/** The kernels on the scene's counts, when each non-zero has some of so many blocks at random. K is BLOCK_WIDTH. */
export async function blockCases({ engine, space }: Scene, blocks = USUAL_BLOCKS): Promise<KernelCase[]> {
  const [{ counts }, random, pacer] = [space.data, createRandom(1, 'blocks'), new Pacer()];
  const order = indices(blocks);
  const draws = indices(POOL).map(() =>
    shuffle(random, order)
      .slice(0, CHOICES)
      .reduce((packed, block) => 256 * packed + block),
  );
  const choices = counts.words.map((_, i) => draws[i % POOL]);
  const layout = await layOutBlocks(counts, space.words.rows, { blocks, choices }, pacer);
  const matrix = await engine.blockMatrix(counts, layout);
  const rowBlocks = uploadRowBlocks(engine, layout);
  const pool = Float32Array.from({ length: POOL + engine.topics }, () => 1e-6 + random() ** 6);

  async function filled(axis: Exclude<Axis, 'topics'>) {
    const table = engine.table(axis, matrix[axis]);
    await writeRows(space, table, pacer, (row) => {
      const first = Math.floor(random() * POOL);
      row.set(pool.subarray(first, first + row.length));
    });
    return table;
  }

  const [documents, words] = [await filled('documents'), await filled('words')];
  const [documentSums, wordSums] = [await filled('documents'), await filled('words')];
  const [scales, sums] = [0, 1].map(() => tableOf(engine, 'topics', blocks, () => 0.1 + random()));
  const sweep: KernelCase = {
    kernel: 'sweep, in blocks',
    name: 'sweep, in blocks',
    run: () => engine.sweepBlocks({ matrix, documents, words, documentSums, wordSums }),
    outputs: [documentSums, wordSums],
    rowsMoved: 2 * CHOICES * matrix.nonZeros,
  };
  const tempers = [
    ...temperCases(engine, { rowBlocks: rowBlocks.documents, counts: documents, out: documentSums, scales }),
    ...temperCases(engine, { rowBlocks: rowBlocks.words, counts: words, out: wordSums, sums }),
  ];
  return [sweep, ...tempers.map((one) => ({ ...one, kernel: sweep.kernel, name: `${one.name} in blocks` }))];
}
