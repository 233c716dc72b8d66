import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../core/units.ts';
import { QUERY_LENGTH, topicName, useBoard } from './board.ts';
import { mapTopics } from './branch-colours.ts';
import { useBranches } from './branches.ts';
import type { WordUses } from './data.ts';
import { mapFigure, type MapTopic } from './figures/map.ts';
import { TopicHeading } from './parts/content.tsx';
import { FigureView } from './parts/figure-view.tsx';
import { Loaded } from './parts/widgets.tsx';
import { reveal } from './place.ts';
import { WordBars } from './topic-view.tsx';

function Circles({ places, word }: { places: readonly (readonly [number, number])[]; word?: WordUses }) {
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

function WordField() {
  const { word } = useBoard().focus;
  const [draft, setDraft] = useState('');
  useLayoutEffect(() => setDraft(word.value ?? ''), [word.value]);
  function type(text: string): void {
    setDraft(text);
    if (text === '') word.value = undefined;
  }
  function submit(event: Event): void {
    event.preventDefault();
    word.value = draft.trim() || undefined;
  }
  return (
    <form class="row word-field" onSubmit={submit}>
      <input
        type="search"
        dir="auto"
        aria-label="A word to show on the map"
        placeholder="Type a word"
        maxLength={QUERY_LENGTH}
        value={draft}
        onInput={(event) => type(event.currentTarget.value)}
      />
      <button>Show where it is used</button>
    </form>
  );
}

/** `uses` is a word's, or the reason why it has none. */
function Caption({ uses }: { uses?: WordUses | string }) {
  if (typeof uses === 'string') return <>{uses}</>;
  if (!uses) return <>Choose a circle to read its topic, or a word to see where it is used.</>;
  return (
    <>
      The blue circles show where “<bdi>{uses.word}</bdi>” is used: {counted(uses.tokens, 'time')}, nearly all
      in {counted(uses.topics.length, 'topic')}.
    </>
  );
}

export function MapView() {
  const { explorer, focus } = useBoard();
  const word = focus.word.value;
  const map = useRef<HTMLDivElement>(null);
  // On a narrow screen the words lie below the map, where choosing one would seem to do nothing.
  useLayoutEffect(() => {
    if (word !== undefined) reveal(map.current!.querySelector('.chart'));
  }, [word]);
  const load = () => Promise.all([explorer.map(), word === undefined ? undefined : explorer.uses(word)]);
  return (
    <>
      <TopicHeading />
      <div class="split wide-first">
        <div class="map stack" ref={map}>
          <WordField />
          <Loaded load={load} keys={[explorer, word]}>
            {([places, uses]) => (
              <>
                <p class={typeof uses === 'string' ? 'notice' : 'hint'} role="status">
                  <Caption uses={uses} />
                </p>
                <Circles places={places} word={typeof uses === 'object' ? uses : undefined} />
                <p class="hint">
                  Topics with similar words lie near each other. A circle’s area is its topic’s size
                  {typeof uses === 'object'
                    ? ', and a blue one’s is its share of the word’s uses.'
                    : ', and its colour is its branch of the tree.'}
                </p>
              </>
            )}
          </Loaded>
        </div>
        <WordBars chosen={focus.word} />
      </div>
    </>
  );
}
