import type { TopicLink } from '../analysis/index.ts';
import { topicName, useBoard } from './board.ts';
import type { Links } from './data.ts';
import { networkFigure } from './figures/network.ts';
import { describeAdjustments } from './figures/trend.ts';
import { SourceChoice } from './parts/column-choice.tsx';
import { TopicHeading, TopicLabel } from './parts/content.tsx';
import { FigureView } from './parts/figure-view.tsx';
import { Loaded } from './parts/widgets.tsx';

function LinkTable({ links }: { links: readonly TopicLink[] }) {
  const { focus } = useBoard();
  return (
    <div class="scrolls">
      <table>
        <thead>
          <tr>
            <th>With topic</th>
            <th>Correlation</th>
            <th>95% interval</th>
            <th>Against independent topics</th>
          </tr>
        </thead>
        <tbody>
          {links.map(({ topics, correlation, low, high, ratio }) => {
            const other = topics.find((k) => k !== focus.topic.value)!;
            return (
              <tr key={other}>
                <th scope="row">
                  <button class="chip" onClick={() => (focus.topic.value = other)}>
                    <TopicLabel topic={other} />
                  </button>
                </th>
                <td>{correlation.toFixed(2)}</td>
                <td>
                  {low.toFixed(2)} to {high.toFixed(2)}
                </td>
                <td>{ratio.toFixed(ratio < 1 ? 2 : 1)} times as much</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function Network({ links, notes, whyNone, cluster }: Links) {
  const board = useBoard();
  if (whyNone) return <p class="notice">{whyNone}</p>;
  const chosen = board.focus.topic.value;
  const own = links.filter(({ topics }) => topics.includes(chosen));
  const names = board.overview.topics.map((_, k) => topicName(board, k));
  const figure = networkFigure(links, { names, chosen, cluster, language: board.overview.language });
  return (
    <>
      {links.some(({ correlation }) => correlation > 0) && (
        <>
          <h3>{figure.title}</h3>
          <FigureView figure={figure} />
          <p class="hint">{figure.caption}</p>
        </>
      )}
      <h3>The links of topic {chosen}</h3>
      {own.length > 0 ? (
        <LinkTable links={own.toSorted((a, b) => b.correlation - a.correlation)} />
      ) : (
        <p class="notice">This topic has no clear link with another.</p>
      )}
      <p class="hint">
        A text’s shares sum to one, so more of one topic leaves less for the others. These correlations are
        what remains beyond that. {describeAdjustments({ holding: [], cluster })} {notes.join(' ')}
      </p>
    </>
  );
}

export function TogetherView() {
  const { explorer, focus } = useBoard();
  const cluster = focus.cluster.value;
  return (
    <>
      <div class="row apart">
        <TopicHeading />
        <SourceChoice />
      </div>
      <Loaded load={() => explorer.links(cluster)} keys={[explorer, cluster]}>
        {(links) => <Network {...links} />}
      </Loaded>
    </>
  );
}
