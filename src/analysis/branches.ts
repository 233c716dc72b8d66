// Apart from topic-tree.ts, since a report's page arranges a tree without a model.

/** A topic, or two nodes that were joined. */
export interface TreeNode {
  /** Its share of the training tokens. */
  readonly size: number;
  readonly words: readonly string[];
  /** The places of a join's two nodes. */
  readonly parts?: readonly [number, number];
}

/** 2K - 1 nodes: the K topics, and then the joins in the order in which they were made. The last is the root. */
export type Dendrogram = readonly TreeNode[];

/** A group of related topics in the tree, or a single topic. */
export interface TopicBranch {
  /** The topics under it, rising. */
  readonly topics: readonly number[];
  /** Their share of the training tokens. */
  readonly size: number;
  /** The words that most set it apart from the corpus; for one topic, its top words. */
  readonly words: readonly string[];
  /** Largest first; none for one topic. */
  readonly branches: readonly TopicBranch[];
}

/** Up to this many topics are listed side by side. */
const FEW_TOPICS = 6;
export const MAX_BRANCHES = 10;

/** How many branches this many topics are divided into. */
export function usualBranches(topics: number): number {
  return topics <= FEW_TOPICS ? topics : Math.min(Math.ceil(Math.sqrt(topics)), MAX_BRANCHES);
}

function topicsUnder(nodes: Dendrogram, top: number): number[] {
  const under = [top];
  for (const node of under) under.push(...(nodes[node].parts ?? []));
  return under.filter((node) => !nodes[node].parts).toSorted((a, b) => a - b);
}

/** The other topics, in the order in which the tree joins them to this one. */
export function nearestTopics(nodes: Dendrogram, topic: number): number[] {
  let node = topic;
  return nodes.flatMap(({ parts }, join) => {
    if (!parts?.includes(node)) return [];
    const other = parts[1 - parts.indexOf(node)];
    node = join;
    return topicsUnder(nodes, other);
  });
}

/** Divides a node into `count` branches, largest first, by undoing its last joins. Each of those is divided as usual. */
export function branchesOf(nodes: Dendrogram, count: number, top = nodes.length - 1): TopicBranch[] {
  const pieces = [top];
  while (pieces.length < count) {
    const last = Math.max(...pieces);
    pieces.splice(pieces.indexOf(last), 1, ...nodes[last].parts!);
  }
  return pieces
    .toSorted((a, b) => nodes[b].size - nodes[a].size || a - b)
    .map((node) => {
      const { size, words, parts } = nodes[node];
      const topics = topicsUnder(nodes, node);
      return {
        topics,
        size,
        words,
        branches: parts ? branchesOf(nodes, usualBranches(topics.length), node) : [],
      };
    });
}

/** Every branch, each before its own, with its place in the outline: [2, 1] is the first branch of the second. */
export function outline(
  branches: readonly TopicBranch[],
  above: readonly number[] = [],
): { branch: TopicBranch; path: number[] }[] {
  return branches.flatMap((branch, i) => {
    const path = [...above, i + 1];
    return [{ branch, path }, ...outline(branch.branches, path)];
  });
}
