import {
  branchesOf,
  type Dendrogram,
  MAX_BRANCHES,
  type TopicBranch,
  usualBranches,
} from '../analysis/branches.ts';
import { useMemo } from 'preact/hooks';
import { useBoard } from './board.ts';

const LABEL_WORDS = 4;

export const branchLabel = ({ words }: TopicBranch) => words.slice(0, LABEL_WORDS).join(', ');

/** The style sheet has a colour for each of MAX_BRANCHES places. */
export const branchColour = (place: number) => `var(--branch-${place})`;

function arrange(tree: Dendrogram, count: number) {
  const branches = branchesOf(tree, count);
  // With more branches than colours, those that lie together higher up share one.
  const coloured = count > MAX_BRANCHES ? branchesOf(tree, MAX_BRANCHES) : branches;
  const colours: string[] = [];
  coloured.forEach(({ topics }, place) => topics.forEach((k) => (colours[k] = branchColour(place))));
  return { branches, coloured, colours };
}

/** The tree as the reader has divided it: its top `branches`, those that have a colour each, and each topic's colour. */
export function useBranches() {
  const { overview, focus } = useBoard();
  const K = overview.topics.length;
  const count = Math.min(focus.branches.value ?? usualBranches(K), K);
  return useMemo(() => arrange(overview.tree, count), [overview, count]);
}
