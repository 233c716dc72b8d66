import { useSignal } from '@preact/signals';
import { topicName, useBoard } from './board.ts';
import type { WordBar } from './data.ts';
import { percent } from './numbers.ts';
import { Cards } from './parts/cards.tsx';
import { Loaded } from './parts/loaded.tsx';
import { WordBars } from './parts/word-bars.tsx';

export function TopicHeading() {
  const board = useBoard();
  const topic = board.focus.topic.value;
  return (
    <h2 class="topic-heading">
      <span class="number">{topic}</span> <bdi>{topicName(board, topic)}</bdi>
    </h2>
  );
}

function Figures({ topic }: { topic: number }) {
  const { overview, stability } = useBoard();
  const { size, coherence, exclusivity, corpusDistance } = overview.topics[topic];
  const stable = stability.value?.byTopic[topic];
  const figures = [
    ['Size', percent(size), 'Its share of all words'],
    ['Coherence', coherence.toFixed(2), 'Above 0, its words occur together'],
    ['Exclusivity', exclusivity.toFixed(2), 'At 1, its words are its own'],
    ['Distance', corpusDistance.toFixed(2), 'Near 0, it is only background'],
    ...(stable ? [['Stability', stable.score.toFixed(2), `In other fits it is ${stable.verdict}`]] : []),
  ];
  return (
    <dl class="figures">
      {figures.map(([name, value, meaning]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd class="value">{value}</dd>
          <dd class="hint">{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

export function TopicView() {
  const { explorer, focus, editors } = useBoard();
  const topic = focus.topic.value;
  const chosen = useSignal<WordBar>();
  return (
    <>
      {editors ? <editors.TopicName topic={topic} /> : <TopicHeading />}
      <Figures topic={topic} />
      <div class="split">
        <section class="stack">
          <h3>
            Words {editors && <span class="hint">Click one to remove it, or to join it to another</span>}
          </h3>
          <WordBars chosen={chosen} />
        </section>
        <section class="stack">
          <h3>Most typical</h3>
          <Loaded load={() => explorer.typical(topic, 4)} keys={[explorer, topic]}>
            {({ cards }) => <Cards cards={cards} />}
          </Loaded>
          {editors && <editors.TopicActions topic={topic} />}
        </section>
      </div>
    </>
  );
}
