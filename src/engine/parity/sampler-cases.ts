import type { KernelCase } from './kernel-cases.ts';
import { type Scene, tableOf } from './scene.ts';

/** A gamma draw of this shape is within a few millionths of its mean. */
export const HUGE_SHAPE = 1e11;

/**
 * The samplers on inputs that leave nothing to chance, so that they can be compared with the reference entry by entry.
 * The scene's counts must be whole.
 */
export async function certainDrawCases({ engine, space, out }: Scene): Promise<KernelCase[]> {
  const { matrix, alpha, topicTotals, wordTerms: terms } = space;
  const K = engine.topics;
  const counts = tableOf(engine, 'words', matrix.words, (w, k) => HUGE_SHAPE * (1 + ((3 * w + k) % 7)));
  const tables = {
    documents: space.like(space.documents),
    // Each word has one topic, and together they are spread over the whole row.
    words: tableOf(engine, 'words', matrix.words, (w, k) => (k === K - 1 - ((37 * w) % K) ? 1 : 1e-18)),
    wordSums: out.words,
  };
  const assignments = await engine.assignments(matrix, space.data.counts);
  return [
    {
      kernel: 'draw topics',
      name: 'draw topics',
      run: () => engine.drawTopics({ out: out.words, counts, terms, key: 1 }),
      outputs: [out.words],
      rowsMoved: 2 * matrix.words,
    },
    {
      kernel: 'sample tokens',
      name: 'sample tokens, twice',
      run() {
        for (const key of [1, 2])
          engine.sampleTokens({ ...tables, matrix, assignments, alpha, topicTotals, key });
      },
      outputs: [tables.documents, tables.wordSums],
      rowsMoved: 2 * matrix.nonZeros,
    },
  ];
}
