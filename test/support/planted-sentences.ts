import { createRandom, drawDirichlet, drawIndex } from '../../src/core/random.ts';
import { corpusFromSentences } from '../../src/index.ts';

/** Documents drawn by RATM's own story, with this mean attention over three lags and the document. */
export function plantedSentences({
  attention = [0.5, 0.15, 0.05, 0.3],
  documents = 30,
  concentration = 3,
  seed = 1,
} = {}) {
  const [K, V, random] = [10, 300, createRandom(seed, 'planted')];
  const topics = Array.from({ length: K }, () => drawDirichlet(random, Array(V).fill(0.05)));
  const lists = Array.from({ length: documents }, () => {
    const [document, earlier] = [drawDirichlet(random, Array(K).fill(0.5)), []];
    return Array.from({ length: 30 }, () => {
      const weights = drawDirichlet(
        random,
        attention.map((share) => 10 * share),
      );
      const slots = [earlier.at(-1), earlier.at(-2), earlier.at(-3), undefined].map(
        (slot) => slot ?? document,
      );
      const mean = document.map((_, k) => slots.reduce((total, slot, c) => total + weights[c] * slot[k], 0));
      earlier.push(
        drawDirichlet(
          random,
          mean.map((share) => concentration * share + 1e-9),
        ),
      );
      return Array.from(
        { length: 12 },
        () => `w${drawIndex(random, topics[drawIndex(random, earlier.at(-1))])}`,
      );
    });
  });
  return { lists, corpus: corpusFromSentences(lists) };
}
