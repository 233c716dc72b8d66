import { useSignal } from '@preact/signals';
import { topicName, useBoard } from './board.ts';
import { mapTopics } from './branch-colours.ts';
import { useBranches } from './branches.ts';
import type { WordBar } from './data.ts';
import { mapFigure, type MapTopic } from './figures/map.ts';
import { TopicHeading } from './parts/content.tsx';
import { FigureView } from './parts/figure-view.tsx';
import { Loaded } from './parts/widgets.tsx';
import { WordBars } from './topic-view.tsx';

function Circles({ places, word }: { places: readonly (readonly [number, number])[]; word?: WordBar }) {
  const board = useBoard();
  const { topics, language } = board.overview;
  const circles = mapTopics(places, topics, useBranches().coloured, (k) => topicName(board, k));
  const saved = mapFigure(circles, { language, word });
  const height = Math.min(saved.height, innerWidth);
  return (
    <FigureView
      figure={mapFigure(circles, { language, word, height, chosen: board.focus.topic.value })}
      saved={saved}
      onPick={({ topic }: MapTopic) => (board.focus.topic.value = topic)}
    />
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
          <div class="map">
            <Loaded load={() => explorer.map()} keys={[explorer]}>
              {(places) => <Circles places={places} word={word} />}
            </Loaded>
          </div>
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
