import { branchesOf, type Dendrogram, MAX_BRANCHES, type TopicBranch } from '../analysis/branches.ts';
import type { TopicRow } from './data.ts';
import { brief } from './display.ts';
import { branchColour } from './figures/colours.ts';
import type { MapTopic } from './figures/map.ts';

const LABEL_WORDS = 4;

export const branchLabel = ({ words }: TopicBranch) => words.slice(0, LABEL_WORDS).join(', ');

/** The tree's top `branches`, those that have a colour each, and each topic's colour. */
export function arrangeBranches(tree: Dendrogram, count: number) {
  const branches = branchesOf(tree, count);
  // With more branches than colours, those that lie together higher up share one.
  const coloured = count > MAX_BRANCHES ? branchesOf(tree, MAX_BRANCHES) : branches;
  const colours: string[] = [];
  coloured.forEach(({ topics }, place) => topics.forEach((k) => (colours[k] = branchColour(place))));
  return { branches, coloured, colours };
}

/** Each topic with its place on the map and its branch. */
export function mapTopics(
  places: readonly (readonly [x: number, y: number])[],
  rows: readonly TopicRow[],
  coloured: readonly TopicBranch[],
  nameOf: (topic: number) => string,
): MapTopic[] {
  const circles = coloured.flatMap((branch, place) =>
    branch.topics.map((topic) => ({
      topic,
      name: nameOf(topic),
      x: places[topic][0],
      y: places[topic][1],
      size: brief(rows[topic].size, 6),
      branch: branch.topics.length > 1 ? branchLabel(branch) : nameOf(topic),
      colour: branchColour(place),
    })),
  );
  return circles.toSorted((a, b) => a.topic - b.topic);
}
