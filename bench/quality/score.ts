// Scores any library's topics by one rule; docs/performance.md defines the figures.
import { coherence } from '../../src/analysis/index.ts';
import { indices, sum } from '../../src/core/arrays.ts';
import { Pacer } from '../../src/core/pacer.ts';
import type { Corpus } from '../../src/corpus/corpus.ts';
import { CountsBuilder, documentCount, type SparseCounts } from '../../src/corpus/counts.ts';
import { withEngine } from '../../src/engine/open.ts';
import { modelFromCounts } from '../../src/models/index.ts';
import { scoreHidden } from '../../src/models/perplexity.ts';
import { writeRows } from '../../src/engine/write-rows.ts';
import { startEvenly } from '../../src/models/initialise/from-chance.ts';
import { tally } from '../../src/engine/row-terms.ts';
import { Workspace } from '../../src/engine/workspace.ts';

const ALPHA = 0.1;
const FOLD_IN_STEPS = 100;
const FLOOR = 1e-12;

/** Each document's tokens, shuffled by a fixed linear congruential generator and cut in two. */
function halve({ offsets, words, counts }: SparseCounts): SparseCounts[] {
  const halves = [0, 1].map(() => new CountsBuilder(sum(counts)));
  let state = 12345;
  for (let d = 0; d + 1 < offsets.length; d++) {
    const tokens: number[] = [];
    for (let i = offsets[d]; i < offsets[d + 1]; i++) tokens.push(...Array<number>(counts[i]).fill(words[i]));
    for (let i = tokens.length - 1; i > 0; i--) {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      const j = Math.floor((state * (i + 1)) / 2 ** 32);
      [tokens[i], tokens[j]] = [tokens[j], tokens[i]];
    }
    tokens.forEach((word, i) => halves[i < tokens.length / 2 ? 0 : 1].add(word, 1));
    for (const half of halves) half.endDocument();
  }
  return halves.map((half) => half.build());
}

/** Perplexity by document completion of K x V topics, which need not be normalised. */
export function createScorer(test: SparseCounts, V: number): (topics: Float32Array) => Promise<number> {
  const [observed, hidden] = halve(test);
  const size = { documents: documentCount(test), words: V, nonZeros: 2 * test.words.length };
  return (topics) => {
    const K = topics.length / V;
    const totals = indices(K).map((k) => sum(topics.subarray(k * V, (k + 1) * V)));
    return withEngine(
      { backend: 'wasm' },
      { topics: K, ...size, documentTables: 4, wordTables: 1 },
      async (engine) => {
        const pacer = new Pacer();
        const priors = { alpha: new Float32Array(K).fill(ALPHA), eta: new Float32Array(V) };
        const space = await Workspace.open(engine, await tally(observed, V, pacer), priors);
        const { matrix, words, documents: counts, documentTerms: terms, alpha } = space;
        await writeRows(space, words, pacer, (row, w) => {
          for (let k = 0; k < K; k++) row[k] = Math.max(topics[k * V + w] / totals[k], FLOOR);
        });
        await startEvenly(space, pacer);
        const documents = space.like(counts);
        for (let step = 0; step < FOLD_IN_STEPS; step++) {
          engine.normalise({ out: documents, counts, terms, alpha, power: 1 });
          engine.sweep({ matrix, documents, words, documentSums: counts });
        }
        const total = scoreHidden(space, await engine.matrix(hidden, V), words);
        await engine.finish();
        return Math.exp(-total.value / sum(hidden.counts));
      },
    );
  };
}

/** The mean NPMI of K x V topics, over the documents of `train`. */
export async function meanNpmi(topics: Float32Array, train: Corpus): Promise<number> {
  const { vocabulary } = train;
  const [V, K] = [vocabulary.length, topics.length / vocabulary.length];
  const model = await modelFromCounts({
    wordCounts: topics.map((_, i) => topics[(i % K) * V + Math.floor(i / K)]),
    documentCounts: new Float32Array(0),
    alpha: new Float32Array(K),
    eta: new Float32Array(V),
    vocabulary,
    method: 'gibbs',
  });
  return (await coherence(model, train)).mean;
}
