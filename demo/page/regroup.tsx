import { useState } from 'preact/hooks';
import { outline } from '../../src/analysis/branches.ts';
import { indices } from '../../src/core/arrays.ts';
import { counted } from '../../src/core/units.ts';
import { topicName, useBoard } from '../../src/views/board.ts';
import { useBranches } from '../../src/views/branches.ts';
import { cutTree, joinTopics, splitTopic } from './actions.ts';

export function MergeOrSplit({ topic }: { topic: number }) {
  const board = useBoard();
  const { branches } = useBranches();
  const [chosen, setChosen] = useState<{ topic: number; other: number }>();
  // The topics of the smallest branch around this one come first, then those of the next, and so on.
  const around = outline(branches).flatMap(({ branch }) =>
    branch.topics.includes(topic) ? [branch.topics] : [],
  );
  const others = [
    ...new Set([...around.toReversed().flat(), ...indices(board.overview.topics.length)]),
  ].slice(1);
  const other = chosen?.topic === topic ? chosen.other : others[0];
  return (
    <div class="row regroup">
      {others.length > 0 && (
        <>
          <button onClick={() => void joinTopics([topic, other])}>Merge with</button>
          <select
            aria-label="The topic to merge with"
            value={other}
            onChange={(event) => setChosen({ topic, other: Number(event.currentTarget.value) })}
          >
            {others.map((k) => (
              <option key={k} value={k}>
                {k}: {topicName(board, k)}
              </option>
            ))}
          </select>
        </>
      )}
      <button onClick={() => void splitTopic(topic)}>Split in two</button>
    </div>
  );
}

export function BranchActions({ topics }: { topics: readonly number[] }) {
  return (
    <div>
      <button onClick={() => void joinTopics(topics)}>
        Merge these {counted(topics.length, 'topic')} into one
      </button>
    </div>
  );
}

export function CutActions({ topics }: { topics: number }) {
  return (
    <button onClick={() => void cutTree(topics)}>
      Merge into {counted(topics, 'topic')}, one for each branch
    </button>
  );
}
