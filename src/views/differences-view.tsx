import { useState } from 'preact/hooks';
import { topicName, useBoard } from './board.ts';
import type { Differences } from './data.ts';
import { differenceFigure, pointRange, points, pValue } from './figures/difference.ts';
import { describeAdjustments } from './figures/trend.ts';
import { FigureView } from './parts/figure-view.tsx';

/** The selected topic's differences between groups and, for a pair that the reader opens, every topic's. */
export function DifferencesView({ differences }: { differences: Differences }) {
  const board = useBoard();
  const { overview, focus } = board;
  const [opened, setOpened] = useState<number>();
  const topic = focus.topic.value;
  const { column, pairs } = differences;
  const pair = opened === undefined ? undefined : pairs.at(opened);
  const names = pair ? overview.topics.map((_, k) => topicName(board, k)) : [];
  const figure = pair && differenceFigure(differences, pair, { names, language: overview.language });
  return (
    <>
      <h3>
        Differences by <bdi>{column}</bdi> <span class="hint">In percentage points of a text</span>
      </h3>
      <div class="scrolls" role="region" aria-label="Differences" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th>Groups</th>
              <th>Difference</th>
              <th>95% interval</th>
              <th>Adjusted p</th>
              <th>Chart</th>
            </tr>
          </thead>
          <tbody>
            {pairs.map(({ level, reference, estimate, low, high, adjustedP }, place) => (
              <tr key={place}>
                <td>
                  <bdi>{level}</bdi> less <bdi>{reference}</bdi>
                </td>
                <td>{points(estimate[topic])}</td>
                <td>{pointRange(low[topic], high[topic])}</td>
                <td>{pValue(adjustedP[topic])}</td>
                <td>
                  <button
                    class="quiet"
                    aria-pressed={opened === place}
                    onClick={() => setOpened(opened === place ? undefined : place)}
                  >
                    All topics
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="hint">{describeAdjustments(differences)} The p-values allow for testing every topic.</p>
      {figure && (
        <>
          <FigureView figure={figure} onPick={(row: { topic: number }) => (focus.topic.value = row.topic)} />
          <p class="hint">{figure.caption}</p>
        </>
      )}
    </>
  );
}
