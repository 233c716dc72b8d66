import { sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import { createRandom } from '../../core/random.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { documentCount } from '../../corpus/counts.ts';
import {
  type Axis,
  type Engine,
  type EngineRequest,
  MIN_WEIGHT,
  type Table,
  TERMS,
  TOKENS,
} from '../engine.ts';
import { writeRows } from '../write-rows.ts';
import { tally } from '../row-terms.ts';
import { Workspace } from '../workspace.ts';

/** Rows are windows on one pool of this many draws. */
const POOL = 4096;

/** A corpus on an engine, with an input for every kernel. They are the same on every backend. */
export interface Scene {
  readonly engine: Engine;
  /** Counts with many zeros, vector priors and topic totals. */
  readonly space: Workspace;
  /** Inputs of the product rule, from MIN_WEIGHT to 1. */
  readonly weights: { readonly documents: Table; readonly words: Table };
  /** Outputs. They start with other values, which a kernel must overwrite. */
  readonly out: { readonly documents: Table; readonly words: Table; readonly topics: Table };
}

export function sceneRequest(corpus: Corpus, topics: number, signal?: AbortSignal): EngineRequest {
  const size = { documents: documentCount(corpus), words: corpus.vocabulary.length };
  return { topics, ...size, nonZeros: corpus.words.length, documentTables: 3, wordTables: 3, signal };
}

/** A small table with the given entries. */
export function tableOf(
  engine: Engine,
  axis: Axis,
  rows: number,
  entry: (row: number, column: number) => number,
  columns = engine.topics,
): Table {
  const table = engine.table(axis, rows, columns);
  engine.write(
    table,
    Float32Array.from({ length: rows * columns }, (_, i) => entry(Math.floor(i / columns), i % columns)),
  );
  return table;
}

/** The engine must have been opened for `sceneRequest`. */
export async function createScene(engine: Engine, corpus: Corpus, pacer: Pacer): Promise<Scene> {
  const [K, V, random] = [engine.topics, corpus.vocabulary.length, createRandom(1, 'scene')];
  const alpha = Float32Array.from({ length: K }, () => 0.02 + 0.3 * random());
  const eta = Float32Array.from({ length: V }, () => 0.005 + 0.05 * random());
  const data = await tally(corpus, V, pacer);
  const space = await Workspace.open(engine, data, { alpha, eta });
  const pool = Float64Array.from({ length: POOL + K }, () => (random() < 0.3 ? 0 : random() ** 6));
  const topicTotals = new Float64Array(K).fill(space.etaTotal);

  async function fill(table: Table, entry: (share: number, r: number, k: number) => number): Promise<Table> {
    await writeRows(space, table, pacer, (row, r) => {
      const first = Math.floor(random() * POOL);
      const draws = pool.subarray(first, first + K);
      const total = sum(draws);
      for (let k = 0; k < K; k++) row[k] = entry(total > 0 ? draws[k] / total : 1 / K, r, k);
    });
    return table;
  }
  const weigh = (like: Table) => fill(space.like(like), (share) => Math.max(share, MIN_WEIGHT));

  await fill(space.documents, (share, d) => share * data.documentTerms[d * TERMS + TOKENS]);
  await fill(space.words, (share, w, k) => {
    const count = share * data.wordTerms[w * TERMS + TOKENS];
    topicTotals[k] += count;
    return count;
  });
  engine.write(space.topicTotals, Float32Array.from(topicTotals));
  const weights = { documents: await weigh(space.documents), words: await weigh(space.words) };
  const [documents, words] = [await weigh(space.documents), await weigh(space.words)];
  return { engine, space, weights, out: { documents, words, topics: await weigh(space.alpha) } };
}
