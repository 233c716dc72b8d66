import { indices, largest } from '../core/arrays.ts';
import { checkInteger } from '../core/checks.ts';
import { checkOptions, integer, type OptionsOf, type OptionTable, SIGNAL } from '../core/options.ts';
import { Pacer } from '../core/pacer.ts';
import { checkModel } from '../models/estimates.ts';
import type { ModelData } from '../models/model-types.ts';
import { wardJoins } from '../models/ward.ts';
import { branchesOf, type Dendrogram, type TopicBranch, type TreeNode, usualBranches } from './branches.ts';
import { companyCosines } from './topic-company.ts';
import { mapTopics, margins } from './topic-words.ts';

export const TREE_OPTIONS = {
  branches: {
    type: integer(1),
    help: 'The branches at the top, which are the topics that a cut at this number gives',
    defaultText: 'at most 10',
  },
  signal: SIGNAL,
} satisfies OptionTable;

/** The options of `topicTree`. */
export type TreeOptions = OptionsOf<typeof TREE_OPTIONS>;

/** What `topicTree` gives. */
export interface TopicTree {
  /** Largest first. Every topic is under one of them. */
  readonly branches: readonly TopicBranch[];
}

const LABEL_WORDS = 8;
/** A node hands this many of its commonest words up the tree, so that a label needs no pass over the vocabulary. */
const KEPT_WORDS = 100;

/** A node's commonest words, commonest first, each with its tokens there as a share of all tokens. */
type WordShares = readonly (readonly [word: number, share: number])[];

function addShares(a: WordShares, b: WordShares): WordShares {
  const shares = new Map(a);
  for (const [w, share] of b) shares.set(w, share + (shares.get(w) ?? 0));
  return [...shares].toSorted((x, y) => y[1] - x[1]).slice(0, KEPT_WORDS);
}

/** Joins a model's topics two by two until one is left, and labels each join. */
export async function dendrogramOf(model: ModelData, pacer: Pacer): Promise<Dendrogram> {
  const { topics: K, vocabulary } = model;
  const { sizes, frequencies } = await margins(model, pacer);
  // An empty topic is joined for next to nothing.
  const weights = sizes.map((size) => size + 1e-12);
  const joins = await wardJoins(await companyCosines(model, pacer), weights, 1, pacer);
  // The prior gives a probability even to a word without tokens, which is no label.
  const commonest = await mapTopics(model, pacer, (row, k): WordShares =>
    largest(row, KEPT_WORDS).flatMap((w) =>
      row[w] > 0 && frequencies[w] > 0 ? [[w, row[w] * sizes[k]] as const] : [],
    ),
  );
  const nodes = commonest.map((shares, k): TreeNode => ({
    size: sizes[k],
    words: shares.slice(0, LABEL_WORDS).map(([w]) => vocabulary[w]),
  }));
  const nodeOf = indices(K);
  await pacer.each(joins.length, 1, (step) => {
    const [kept, gone] = joins[step];
    const parts = [nodeOf[kept], nodeOf[gone]] as const;
    const size = nodes[parts[0]].size + nodes[parts[1]].size;
    const shares = (commonest[kept] = addShares(commonest[kept], commonest[gone]));
    // Each word's term of the divergence from the corpus. The root is the corpus, and takes its commonest words.
    const isRoot = step === joins.length - 1;
    const scores = shares.map(([w, share]) =>
      isRoot ? share : share * Math.log(share / size / frequencies[w]) || 0,
    );
    const words = largest(scores, LABEL_WORDS).map((i) => vocabulary[shares[i][0]]);
    nodeOf[kept] = nodes.push({ size, words, parts }) - 1;
  });
  return nodes;
}

/**
 * Groups a model's topics into a labelled hierarchy.
 *
 * @example
 * for (const { words, topics } of (await topicTree(model)).branches) console.log(words, topics);
 */
export async function topicTree(model: ModelData, options: TreeOptions = {}): Promise<TopicTree> {
  checkModel('model', model);
  const { branches = usualBranches(model.topics), signal } = checkOptions('topicTree', TREE_OPTIONS, options);
  checkInteger('branches', branches, 1, model.topics);
  return { branches: branchesOf(await dendrogramOf(model, new Pacer(signal)), branches) };
}
