import { useState } from 'preact/hooks';
import { nearestTopics } from '../../src/analysis/branches.ts';
import { counted } from '../../src/core/units.ts';
import { topicName, useBoard } from '../../src/views/board.ts';
import { cutTree, joinTopics, splitTopic } from './actions.ts';

export function MergeOrSplit({ topic }: { topic: number }) {
  const board = useBoard();
  const [chosen, setChosen] = useState<{ topic: number; other: number }>();
  const others = nearestTopics(board.overview.tree, topic);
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
