import { indices } from '../core/arrays.ts';
import type { SparseCounts } from '../corpus/counts.ts';
import { type Engine, type EngineRequest, PRIOR, TERMS } from '../engine/engine.ts';
import { createReferenceEngine } from '../engine/reference/index.ts';
import { tableOf } from '../engine/parity/scene.ts';

/** By chance, a sound sampler passes this many standard errors in one comparison of about ten thousand. */
export const SAMPLER_TOLERANCE = 5.5;

export interface SamplerDeviation {
  readonly kernel: string;
  /** The largest difference between how often it and the reference gave an outcome, in standard errors. */
  readonly deviation: number;
}

const WORDS = 300;
/** The tokens of every document. With the first and the last word, they span all pieces of a word table. */
const TOKEN_WORDS = [0, 0, WORDS - 1];
const SHAPES = [0.05, 0.7, 1, 2.5, 40, 1e4];
/** A draw of this shape is as good as constant, and reveals the scale of its column. */
const ANCHOR = 1e10;
/** The deviation of counts that do not add up. */
const IMPOSSIBLE = 1000;

/** `documents` is the number of trials. */
export function samplerRequest(topics: number, documents: number, signal?: AbortSignal): EngineRequest {
  const size = { documents, words: WORDS, nonZeros: 2 * documents, tokens: 3 * documents };
  return { topics, ...size, documentTables: 1, wordTables: 4, signal };
}

type Outcomes = Map<string, number>;

const count = (outcomes: Outcomes, outcome: string) =>
  outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);

/** Gamma draws by shape: where each falls, and whether it is above the one before it in its row and in its column. */
async function drawOutcomes(engine: Engine, trials: number): Promise<Outcomes> {
  const [K, outcomes] = [engine.topics, new Map<string, number>()];
  const shapeOf = (w: number) => (w === 0 ? ANCHOR : SHAPES[w % SHAPES.length]);
  const counts = tableOf(engine, 'words', WORDS, (w) => 0.75 * shapeOf(w));
  const terms = tableOf(
    engine,
    'words',
    WORDS,
    (w, column) => (column === PRIOR ? 0.25 * shapeOf(w) : 0),
    TERMS,
  );
  const out = engine.table('words', WORDS);
  for (let key = 0; key * K * WORDS < 10 * trials; key++) {
    engine.drawTopics({ out, counts, terms, key });
    const draws = await engine.read(out);
    for (let i = K * (1 + SHAPES.length); i < draws.length; i++) {
      const [shape, draw] = [shapeOf(Math.floor(i / K)), ANCHOR * draws[i]];
      const place = shape > 1 ? (draw - shape) / Math.sqrt(shape) : shape * Math.log(draw + 1e-7);
      count(outcomes, `${shape} at ${Math.floor(2 * place)}`);
      const above = (back: number) => draws[i] > draws[i - back] + 1e-17;
      count(outcomes, `${shape} above ${above(1)} ${above(K * SHAPES.length)}`);
    }
  }
  return outcomes;
}

/** Whether the tables hold exactly the counts of the tokens' topics. */
export function countsAgree(
  source: SparseCounts,
  topics: Uint16Array,
  documents: Float32Array,
  words: Float32Array,
): boolean {
  const { offsets, counts } = source;
  const [byDocument, byWord, K] = [documents.slice(), words.slice(), documents.length / (offsets.length - 1)];
  for (let d = 0, token = 0; d + 1 < offsets.length; d++) {
    for (let i = offsets[d]; i < offsets[d + 1]; i++) {
      for (const end = token + counts[i]; token < end; token++) {
        byDocument[d * K + topics[token]]--;
        byWord[source.words[i] * K + topics[token]]--;
      }
    }
  }
  return [byDocument, byWord].every((rest) => rest.every((value) => value === 0));
}

/** Two sweeps of many equal documents: each token's topic, and which tokens share one, within and between sweeps. */
async function tokenOutcomes(engine: Engine, documents: number): Promise<Outcomes> {
  const [K, outcomes] = [engine.topics, new Map<string, number>()];
  const source = {
    offsets: Uint32Array.from({ length: documents + 1 }, (_, d) => 2 * d),
    words: Uint32Array.from({ length: 2 * documents }, (_, i) => TOKEN_WORDS[1 + (i % 2)]),
    counts: Float32Array.from({ length: 2 * documents }, (_, i) => 2 - (i % 2)),
  };
  const matrix = await engine.matrix(source, WORDS);
  // A few topics, spread over the row, take most of the chance, so that their frequencies are known well.
  const heavy = (k: number) => k === K - 1 || k % Math.ceil(K / 7) === 0;
  const task = {
    matrix,
    assignments: await engine.assignments(matrix, source),
    documents: engine.table('documents', documents),
    words: tableOf(engine, 'words', WORDS, (w, k) => 1 / (1 + ((k + w) % 4))),
    alpha: tableOf(engine, 'topics', 1, (_, k) => (heavy(k) ? 0.2 + 0.1 * (k % 3) : 0.5 / K)),
    topicTotals: tableOf(engine, 'topics', 1, (_, k) => 3 + (k % 5)),
    wordSums: engine.table('words', WORDS),
  };
  const sweeps: Uint16Array[] = [];
  for (const key of [7, 2 ** 32 - 1]) {
    engine.sampleTokens({ ...task, key });
    sweeps.push(await engine.readAssignments(task.assignments));
  }
  if (!countsAgree(source, sweeps[1], await engine.read(task.documents), await engine.read(task.wordSums))) {
    outcomes.set('wrong counts', IMPOSSIBLE ** 2);
  }
  for (const d of indices(documents)) {
    const topics = sweeps.flatMap((sweep) => [...sweep.subarray(3 * d, 3 * d + 3)]);
    topics.forEach((topic, t) => {
      count(outcomes, `${t} has ${topic}`);
      for (let before = 0; before < t; before++)
        if (topics[before] === topic) count(outcomes, `${t} joins ${before}`);
    });
  }
  return outcomes;
}

/** Compares both samplers with the reference by distribution. The engine must be opened for `samplerRequest`. */
export async function compareSamplers(engine: Engine, trials: number): Promise<SamplerDeviation[]> {
  const reference = createReferenceEngine({ topics: engine.topics });
  const deviations: SamplerDeviation[] = [];
  for (const [kernel, outcomesOf] of Object.entries({
    'draw topics': drawOutcomes,
    'sample tokens': tokenOutcomes,
  })) {
    const both = [await outcomesOf(engine, trials), await outcomesOf(reference, trials)];
    let deviation = 0;
    for (const outcome of [...both[0].keys(), ...both[1].keys()]) {
      // The variance of a difference of two such counts is at most their sum.
      const [actual, expected] = both.map((outcomes) => outcomes.get(outcome) ?? 0);
      deviation = Math.max(deviation, Math.abs(actual - expected) / Math.sqrt(actual + expected));
    }
    deviations.push({ kernel, deviation });
  }
  return deviations;
}
