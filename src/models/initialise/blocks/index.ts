// A start for many topics. A few parent topics are fitted, and each is split into a block of children. A non-zero then
// meets only the children of its four likeliest parents, so a pass costs a small part of one over all the topics.
import { largest } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import type { Random } from '../../../core/random.ts';
import { layOutBlocks } from '../../../engine/block-layout.ts';
import {
  BLOCK_WIDTH,
  type BlockLayout,
  type BlockRows,
  CHOICES,
  type Engine,
  TERMS,
  TOKENS,
} from '../../../engine/engine.ts';
import type { Tallied } from '../../../engine/row-terms.ts';
import type { Workspace } from '../../../engine/workspace.ts';
import { writeRows } from '../../../engine/write-rows.ts';
import { temperedRule, vocabularySizeOf } from '../../rules/tempered.ts';
import type { Run } from '../../run.ts';
import { NEARLY_EVEN, randomRows, startAtRandom } from '../from-chance.ts';
import { ifItFits, withSideEngine, withSideWorkspace } from '../side-engine.ts';
import { scalesOf, type Stage, type WarmStart, type warmStartRule } from '../warm-start.ts';
import { chooseParents, type Parents } from './choose.ts';

const PARENTS: Stage = { length: 0.9, momentum: 2.5 };
const CHILDREN: Stage = { length: 1.2, momentum: 2.5 };
export const BLOCK_STAGES = [PARENTS, CHILDREN];

/** With fewer topics, or fewer non-zeros for each, blocks save too little to make up for what they lose. */
const LEAST = { topics: 192, nonZerosPerTopic: 100 };
/** The shape of the Dirichlet that shares a document's tokens in a parent among its children. */
const UNEVEN = 0.5;
/** The children's priors, and their bounds as shares of a document's tokens and of a topic's. */
const PRIORS = { alpha: 0.1, eta: 0.03, ofDocument: 0.08, ofTopic: 0.25 };
/** Every parent has as many children, so small ones are helped to grow. */
const BALANCE = 0.1;
/** The share of a row that is spread over all the topics, since under the product rule a zero never recovers. */
const SOFTNESS = 0.005;

export function blocksPay({ counts }: Tallied, topics: number): boolean {
  return topics >= LEAST.topics && counts.words.length >= LEAST.nonZerosPerTopic * topics;
}

/** The counts of one axis, a row for each block that a document or word reaches. */
interface BlockCounts extends BlockRows {
  readonly values: Float32Array;
}

/** The topics of a start in blocks. A `fill` sets a document's or word's K counts, in a row of zeros. */
export interface BlockTopics {
  readonly fillDocument: (row: Float32Array, d: number) => void;
  readonly fillWord: (row: Float32Array, w: number) => void;
}

/** The topic that each child becomes. The smallest, beyond the K that are wanted, get -1. */
function numberChildren({ blocks, values }: BlockCounts, K: number): Int32Array {
  const sizes = new Float64Array(BLOCK_WIDTH * Math.ceil(K / BLOCK_WIDTH));
  for (let r = 0; r < blocks.length; r++)
    for (let k = 0; k < BLOCK_WIDTH; k++) sizes[blocks[r] * BLOCK_WIDTH + k] += values[r * BLOCK_WIDTH + k];
  const topicOf = new Int32Array(sizes.length).fill(-1);
  largest(sizes, K).forEach((child, k) => (topicOf[child] = k));
  return topicOf;
}

function filler({ offsets, blocks, values }: BlockCounts, topicOf: Int32Array, terms: Float32Array) {
  return (row: Float32Array, owner: number): void => {
    row.fill((SOFTNESS * terms[owner * TERMS + TOKENS]) / row.length);
    for (let r = offsets[owner]; r < offsets[owner + 1]; r++) {
      for (let k = 0; k < BLOCK_WIDTH; k++) {
        const topic = topicOf[blocks[r] * BLOCK_WIDTH + k];
        if (topic >= 0) row[topic] += (1 - SOFTNESS) * values[r * BLOCK_WIDTH + k];
      }
    }
  };
}

/** The V x K table of these topics. */
export async function wordTableOf(
  { fillWord }: Pick<BlockTopics, 'fillWord'>,
  V: number,
  K: number,
  pacer: Pacer,
) {
  const table = new Float32Array(V * K);
  await pacer.each(V, 64, (start, end) => {
    for (let w = start; w < end; w++) fillWord(table.subarray(w * K, (w + 1) * K), w);
  });
  return table;
}

const childrenRule: typeof warmStartRule = (space, options) => {
  const { token, document, word } = scalesOf(space);
  const blocks = 'blocks' in space.matrix ? Number(space.matrix.blocks) : 1;
  const alpha = Math.min(PRIORS.alpha * token, (PRIORS.ofDocument * document) / (CHOICES * BLOCK_WIDTH));
  const eta = Math.min(PRIORS.eta * token, (PRIORS.ofTopic * word) / (blocks * BLOCK_WIDTH));
  return temperedRule(space, { ...options, alpha, eta, balance: BALANCE });
};

/** One start: its fit, the tokens that it works on, and its own random draws. */
export interface Start {
  readonly run: Run;
  readonly warm: WarmStart;
  readonly data: Tallied;
  readonly random: Random;
}

function fitParents({ run, warm, data, random }: Start, main: Workspace, count: number): Promise<Parents> {
  return withSideWorkspace(run, main, count, data, async (space) => {
    await startAtRandom(space, true, random, run.pacer);
    await warm.run(space, PARENTS);
    const [documents, words] = await Promise.all([
      space.engine.read(space.documents),
      space.engine.read(space.words),
    ]);
    return { count, documents, words };
  });
}

/** For each row of the layout, its owner's tokens in its parent. */
function inheritedTokens({ offsets, blocks }: BlockRows, table: Float32Array, parents: number): Float32Array {
  const tokens = new Float32Array(blocks.length);
  for (let owner = 0; owner + 1 < offsets.length; owner++)
    for (let r = offsets[owner]; r < offsets[owner + 1]; r++) tokens[r] = table[owner * parents + blocks[r]];
  return tokens;
}

async function fitChildren(
  start: Start,
  engine: Engine,
  parents: Parents,
  layout: BlockLayout,
): Promise<BlockTopics> {
  const { run, warm, data, random } = start;
  const [K, { pacer }] = [run.plan.topics, run];
  const matrix = await engine.blockMatrix(data.counts, layout);

  async function split(axis: 'documents' | 'words', shape: number) {
    const table = engine.table(axis, matrix[axis]);
    const tokens = inheritedTokens(layout[axis], parents[axis], parents.count);
    await randomRows({ engine }, table, tokens, shape, random, pacer);
    return table;
  }

  async function readWords() {
    const counts = { ...layout.words, values: await engine.read(space.words) };
    const topicOf = numberChildren(counts, K);
    return { topicOf, fillWord: filler(counts, topicOf, data.wordTerms) };
  }

  const space = {
    engine,
    data,
    matrix,
    documents: await split('documents', UNEVEN),
    words: await split('words', NEARLY_EVEN),
    readTopics: async (): Promise<Float32Array> =>
      wordTableOf(await readWords(), vocabularySizeOf(data), K, pacer),
  };
  await warm.run(space, CHILDREN, childrenRule);
  const [{ topicOf, fillWord }, values] = await Promise.all([readWords(), engine.read(space.documents)]);
  return { fillWord, fillDocument: filler({ ...layout.documents, values }, topicOf, data.documentTerms) };
}

async function fitInBlocks(start: Start, main: Workspace): Promise<BlockTopics> {
  const { run, data } = start;
  const blocks = Math.ceil(run.plan.topics / BLOCK_WIDTH);
  const parents = await fitParents(start, main, blocks);
  const choices = await chooseParents(data.counts, parents, run.pacer);
  const layout = await layOutBlocks(data.counts, main.words.rows, { blocks, choices }, run.pacer);
  const size = {
    topics: BLOCK_WIDTH,
    documents: layout.documents.blocks.length,
    words: layout.words.blocks.length,
    nonZeros: CHOICES * choices.length,
    expectedKernels: ['temper', 'sweep, in blocks'] as const,
  };
  return withSideEngine(run, main, size, (engine) => fitChildren(start, engine, parents, layout));
}

/** Undefined where the backend cannot hold the blocks. */
export function findTopicsInBlocks(start: Start, main: Workspace): Promise<BlockTopics | undefined> {
  return ifItFits(fitInBlocks(start, main));
}

export async function startFromBlocks(space: Workspace, topics: BlockTopics, pacer: Pacer): Promise<void> {
  await writeRows(space, space.documents, pacer, topics.fillDocument);
  await writeRows(space, space.words, pacer, topics.fillWord);
}
