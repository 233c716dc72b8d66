import type { Signal } from '@preact/signals';
import { useBoard } from '../board.ts';
import type { WordBar } from '../data.ts';
import { percent } from '../numbers.ts';
import { rankWords, RELEVANCE_STEPS } from '../ranking.ts';
import { Loaded } from './loaded.tsx';
import { TopicChip } from './topic-chip.tsx';

function Relevance() {
  const { relevance } = useBoard().focus;
  return (
    <label class="relevance">
      <span>
        Relevance <b>{relevance.value.toFixed(2)}</b>
      </span>
      <input
        type="range"
        min={0}
        max={1}
        step={1 / RELEVANCE_STEPS}
        value={relevance.value}
        onInput={(event) => (relevance.value = event.currentTarget.valueAsNumber)}
      />
      <span class="ends hint">
        <span>Found only here</span>
        <span>Most frequent</span>
      </span>
    </label>
  );
}

function Bars({
  bars,
  topic,
  chosen,
}: {
  bars: readonly WordBar[];
  topic: number;
  chosen: Signal<WordBar | undefined>;
}) {
  const { overview, focus, editors } = useBoard();
  const { size } = overview.topics[topic];
  const ranked = rankWords(bars, focus.relevance.value);
  const widest = Math.max(...ranked.map(({ overall }) => overall));
  const width = (share: number) => ({ width: `${100 * Math.min(share / widest, 1)}%` });
  return (
    <ol class="bars">
      {ranked.map((bar) => {
        const open = chosen.value?.word === bar.word;
        return (
          <li key={bar.word}>
            <button class="bar" aria-expanded={open} onClick={() => (chosen.value = open ? undefined : bar)}>
              <bdi class="word" lang={overview.language} title={bar.word}>
                {bar.word}
              </bdi>
              <span class="track">
                <span class="overall" style={width(bar.overall)} />
                <span class="own" style={width(bar.weight * size)} />
              </span>
              <span class="figure">{percent(bar.weight)}</span>
            </button>
            {open && (
              <div class="word-panel stack">
                {editors && <editors.WordActions topic={topic} word={bar.word} />}
                <div class="row">
                  {' '}
                  <span class="hint">Used most in</span>{' '}
                  {bar.topics.slice(0, 3).map((share) => (
                    <TopicChip key={share[0]} share={share} />
                  ))}
                </div>
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );
}

/** The chosen topic's words under a relevance slider. `chosen` is the word that is open. */
export function WordBars({ chosen }: { chosen: Signal<WordBar | undefined> }) {
  const { explorer, focus } = useBoard();
  const topic = focus.topic.value;
  return (
    <div class="stack">
      <Relevance />
      <Loaded load={async () => ({ topic, bars: await explorer.words(topic) })} keys={[explorer, topic]}>
        {(loaded) => <Bars {...loaded} chosen={chosen} />}
      </Loaded>
      <p class="hint">
        <span class="swatch own" /> Uses in this topic <span class="swatch overall" /> Uses in all topics. The
        figure is the word’s share of the topic.
      </p>
    </div>
  );
}
