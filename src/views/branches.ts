import { useMemo } from 'preact/hooks';
import { usualBranches } from '../analysis/branches.ts';
import { useBoard } from './board.ts';
import { arrangeBranches } from './branch-colours.ts';

/** The tree as the reader has divided it. */
export function useBranches() {
  const { overview, focus } = useBoard();
  const K = overview.topics.length;
  const count = Math.min(focus.branches.value ?? usualBranches(K), K);
  return useMemo(() => arrangeBranches(overview.tree, count), [overview, count]);
}
