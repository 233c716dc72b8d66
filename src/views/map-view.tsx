import { dot, pointer, text, tip } from '@observablehq/plot';
import { useSignal } from '@preact/signals';
import { topicName, useBoard } from './board.ts';
import { branchColour, branchLabel, useBranches } from './branches.ts';
import type { WordBar } from './data.ts';
import { percent } from './display.ts';
import { ACCENT, Chart, MUTED } from './parts/chart.tsx';
import { TopicHeading } from './parts/content.tsx';
import { Loaded } from './parts/widgets.tsx';
import { WordBars } from './topic-view.tsx';

const MAX_HEIGHT = 520;
const MAX_NUMBERED = 60;

interface Circle {
  readonly topic: number;
  readonly x: number;
  readonly y: number;
  readonly size: number;
}

function Circles({ places, word }: { places: readonly (readonly [number, number])[]; word?: WordBar }) {
  const board = useBoard();
  const { topics } = board.overview;
  const chosen = board.focus.topic.value;
  const { colours } = useBranches();
  // The branches give way to a word's uses.
  const colour = ({ topic }: Circle) => (word ? MUTED : colours[topic]);
  const height = Math.min(MAX_HEIGHT, innerWidth);
  const circles = places.map(([x, y], topic): Circle => ({ topic, x, y, size: topics[topic].size }));
  const shares = word?.topics ?? [[chosen, topics[chosen].size]];
  const marked = shares.map(([topic, size]) => ({ ...circles[topic], size }));
  const numbered = circles.length <= MAX_NUMBERED ? circles : marked;
  const titles = circles.map(
    ({ topic, size }) => `${topic}  ${topicName(board, topic)}\n${percent(size)} of all words`,
  );

  function options(width: number) {
    const largest = Math.max(...circles.map(({ size }) => size));
    const radius = Math.min(0.2 * Math.min(width, height) * Math.sqrt(largest), 56);
    // One scale for both axes, or distances would mislead.
    const spans = (['x', 'y'] as const).map((axis, a) => {
      const values = circles.map((circle) => circle[axis]);
      const [low, high] = [Math.min(...values), Math.max(...values)];
      return { middle: (low + high) / 2, extent: high - low, room: [width, height][a] - 2 * radius - 8 };
    });
    const unit = Math.max(...spans.map(({ extent, room }) => extent / room)) || 1;
    const [x, y] = spans.map(({ middle, room }) => ({
      axis: null,
      domain: [-1, 1].map((side) => middle + (side * unit * room) / 2),
    }));
    const at = { x: 'x', y: 'y' };
    return {
      x,
      y,
      margin: radius + 4,
      color: { type: 'identity' as const },
      r: { type: 'identity' as const },
      marks: [
        dot(circles, {
          ...at,
          r: ({ size }: Circle) => radius * Math.sqrt(size / largest),
          fill: colour,
          fillOpacity: word ? 0.14 : 0.45,
          stroke: colour,
          strokeOpacity: word ? 0.5 : 1,
          strokeWidth: 1,
        }),
        dot(marked, {
          ...at,
          r: ({ size }: Circle) => radius * Math.sqrt(word ? size : size / largest),
          fill: word ? ACCENT : colour,
          fillOpacity: 0.35,
          stroke: word ? ACCENT : 'currentColor',
          strokeWidth: word ? 2 : 3,
        }),
        text(numbered, { ...at, text: ({ topic }: Circle) => String(topic), fontWeight: 600 }),
        tip(circles, pointer({ ...at, title: ({ topic }: Circle) => titles[topic] })),
      ],
    };
  }
  return (
    <Chart
      label="A map of the topics, on which those with similar words lie near each other"
      height={height}
      options={options}
      onPick={({ topic }: Circle) => (board.focus.topic.value = topic)}
    />
  );
}

function Legend() {
  const board = useBoard();
  return (
    <ul class="branch-legend" aria-label="The colours of the branches">
      {useBranches().coloured.map((branch, place) => (
        <li key={place} class="clipped">
          <span class="swatch" style={{ background: branchColour(place) }} />{' '}
          <bdi lang={board.overview.language}>
            {branch.topics.length > 1 ? branchLabel(branch) : topicName(board, branch.topics[0])}
          </bdi>
        </li>
      ))}
    </ul>
  );
}

export function MapView() {
  const { explorer, focus } = useBoard();
  const chosen = useSignal<WordBar>();
  const topic = focus.topic.value;
  const word = chosen.value?.topics.some(([other]) => other === topic) ? chosen.value : undefined;
  return (
    <>
      <TopicHeading />
      <div class="split wide-first">
        <section class="stack">
          <div class="frame">
            <Loaded load={() => explorer.map()} keys={[explorer]}>
              {(places) => <Circles places={places} word={word} />}
            </Loaded>
          </div>
          {!word && <Legend />}
          <p class="hint">
            {word ? (
              <>
                The blue circles show where “<bdi>{word.word}</bdi>” is used.
              </>
            ) : (
              'Topics with similar words lie near each other. A circle’s area is its topic’s size, and its colour is its branch of the tree. Click a circle to read it, or a word to see where it is used.'
            )}
          </p>
        </section>
        <WordBars chosen={chosen} />
      </div>
    </>
  );
}
