// A start for many topics. A few parent topics are fitted, and each is split into a block of children. The blocks are first
// fitted apart, each on the non-zeros whose likeliest parent it has, and then together: a non-zero meets the children of its
// four likeliest parents. Either pass costs a small part of one over all the topics.
import type { Pacer } from '../../../core/pacer.ts';
import type { Random } from '../../../core/random.ts';
import { layOutBlocks, uploadRowBlocks } from '../../../engine/block-layout.ts';
import { BLOCK_WIDTH, type BlockLayout, CHOICES, type Engine } from '../../../engine/engine.ts';
import type { Tallied } from '../../../engine/row-terms.ts';
import type { Workspace } from '../../../engine/workspace.ts';
import { writeRows } from '../../../engine/write-rows.ts';
import { type CountTables, TEMPERED_KERNELS, temperedRule, vocabularySizeOf } from '../../rules/tempered.ts';
import type { Run } from '../../run.ts';
import { NEARLY_EVEN, randomRows, startAtRandom } from '../from-chance.ts';
import { ifItFits, withSideEngine, withSideWorkspace } from '../side-engine.ts';
import { scalesOf, type Stage, type WarmStart, type warmStartRule } from '../warm-start.ts';
import { layOutApart, spreadRows } from './apart.ts';
import { chooseParents, type Parents } from './choose.ts';
import { type BlockTopics, filler, numberChildren, wordTableOf } from './topics.ts';

const PARENTS: Stage = { length: 0.9, momentum: 2.5 };
const APART: Stage = { length: 2, momentum: 2.5 };
const TOGETHER: Stage = { length: 0.2, momentum: 1.5 };
export const BLOCK_STAGES = [PARENTS, APART, TOGETHER];

/** With fewer topics, or fewer non-zeros for each, blocks save too little to make up for what they lose. */
const LEAST = { topics: 192, nonZerosPerTopic: 100 };
/** The shape of the Dirichlet that shares a document's tokens in a parent among its children. */
const UNEVEN = 0.5;
/** The children's priors, and their bounds as shares of a document's tokens and of a topic's. */
const PRIORS = { alpha: 0.1, eta: 0.03, ofDocument: 0.08, ofTopic: 0.25 };
/** Every parent has as many children, so small ones are helped to grow. */
const BALANCE = 0.1;

export function blocksPay({ counts }: Tallied, topics: number): boolean {
  return topics >= LEAST.topics && counts.words.length >= LEAST.nonZerosPerTopic * topics;
}

const childrenRule: typeof warmStartRule = (space, options) => {
  const { token, document, word } = scalesOf(space);
  const blocks = space.blocks?.count ?? 1;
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

type Axis = 'documents' | 'words';

/** Topics from the children's tables, which have the rows of the layout. */
function topicsOf({ run, data }: Start, layout: BlockLayout, read: (axis: Axis) => Promise<Float32Array>) {
  async function readWords() {
    const counts = { ...layout.words, values: await read('words') };
    const topicOf = numberChildren(counts, run.plan.topics);
    return { topicOf, fillWord: filler(counts, topicOf, data.wordTerms) };
  }
  return {
    readTopics: async () =>
      wordTableOf(await readWords(), vocabularySizeOf(data), run.plan.topics, run.pacer),
    readBoth: async (): Promise<BlockTopics> => {
      const [{ topicOf, fillWord }, values] = await Promise.all([readWords(), read('documents')]);
      return { fillWord, fillDocument: filler({ ...layout.documents, values }, topicOf, data.documentTerms) };
    },
  };
}

/** Fits each block by itself, and gives the counts in the rows of the layout. */
async function fitApart(
  start: Start,
  engine: Engine,
  layout: BlockLayout,
): Promise<Record<Axis, Float32Array>> {
  const { run, warm, data, random } = start;
  const apart = await layOutApart(data.counts, layout, run.pacer);
  const matrix = await engine.matrix(apart.counts, apart.words.blocks.length, apart.parts);

  async function split(axis: Axis, shape: number) {
    const table = engine.table(axis, matrix[axis]);
    await randomRows({ engine }, table, apart[axis].tokens, shape, random, run.pacer);
    return table;
  }

  const blocks = { ...uploadRowBlocks(engine, apart), count: layout.blocks };
  const read = async (axis: Axis): Promise<Float32Array> =>
    spreadRows(await engine.read(space[axis]), apart[axis], layout[axis]);
  const [documentTable, wordTable] = [await split('documents', UNEVEN), await split('words', NEARLY_EVEN)];
  const space = {
    engine,
    data,
    matrix,
    blocks,
    documents: documentTable,
    words: wordTable,
    ...topicsOf(start, layout, read),
  };
  await warm.run(space, APART, childrenRule);
  const [documents, words] = await Promise.all([read('documents'), read('words')]);
  for (const resource of [matrix, blocks.documents, blocks.words, space.documents, space.words])
    engine.release(resource);
  return { documents, words };
}

async function fitChildren(start: Start, engine: Engine, layout: BlockLayout): Promise<BlockTopics> {
  const { warm, data } = start;
  // An engine that cannot hold the blocks says so here, before any pass.
  const matrix = await engine.blockMatrix(data.counts, layout);
  const counts = await fitApart(start, engine, layout);

  function upload(axis: Axis) {
    const table = engine.table(axis, matrix[axis]);
    engine.write(table, counts[axis]);
    return table;
  }

  const blocks = { ...uploadRowBlocks(engine, layout), count: layout.blocks };
  const space: CountTables = {
    engine,
    data,
    matrix,
    blocks,
    documents: upload('documents'),
    words: upload('words'),
  };
  const { readTopics, readBoth } = topicsOf(start, layout, (axis) => engine.read(space[axis]));
  await warm.run(Object.assign(space, { readTopics }), TOGETHER, childrenRule);
  return readBoth();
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
    expectedKernels: [...TEMPERED_KERNELS, 'sweep, in blocks' as const],
  };
  return withSideEngine(run, main, size, (engine) => fitChildren(start, engine, layout));
}

/** Undefined where the backend cannot hold the blocks. */
export function findTopicsInBlocks(start: Start, main: Workspace): Promise<BlockTopics | undefined> {
  return ifItFits(fitInBlocks(start, main));
}

export async function startFromBlocks(space: Workspace, topics: BlockTopics, pacer: Pacer): Promise<void> {
  await writeRows(space, space.documents, pacer, topics.fillDocument);
  await writeRows(space, space.words, pacer, topics.fillWord);
}
