import { type Signal, useSignal } from '@preact/signals';
import { topicName, useBoard } from './board.ts';
import type { WordBar } from './data.ts';
import { percent, rankWords, RELEVANCE_STEPS } from './display.ts';
import { topicWordsFigure } from './figures/topic-words.ts';
import { Cards } from './parts/cards.tsx';
import { TopicChip, TopicHeading } from './parts/content.tsx';
import { FigureDownloads } from './parts/figure-view.tsx';
import { Loaded } from './parts/widgets.tsx';

function RelevanceSlider() {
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

type ChosenWord = Signal<string | undefined>;

function MainUses({ word }: { word: string }) {
  const { explorer } = useBoard();
  return (
    <div class="row">
      <span class="hint">Used most in</span>
      <Loaded load={() => explorer.uses(word)} keys={[explorer, word]}>
        {(uses) =>
          typeof uses === 'object' &&
          uses.topics.slice(0, 3).map((share) => <TopicChip key={share[0]} share={share} />)
        }
      </Loaded>
    </div>
  );
}

function Bars({ bars, topic, chosen }: { bars: readonly WordBar[]; topic: number; chosen: ChosenWord }) {
  const { overview, focus, editors } = useBoard();
  const { size } = overview.topics[topic];
  const ranked = rankWords(bars, focus.relevance.value);
  const widest = Math.max(...ranked.map(({ overall }) => overall));
  const width = (share: number) => ({ width: `${100 * Math.min(share / widest, 1)}%` });
  return (
    <ol class="bars">
      {ranked.map((bar) => {
        const open = chosen.value === bar.word;
        return (
          <li key={bar.word}>
            <button
              class="bar"
              aria-expanded={open}
              onClick={() => (chosen.value = open ? undefined : bar.word)}
            >
              <bdi class="word clipped" lang={overview.language} title={bar.word}>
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
                <MainUses word={bar.word} />
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );
}

function WordDownloads({ bars, topic }: { bars: readonly WordBar[]; topic: number }) {
  const board = useBoard();
  const { topics, language } = board.overview;
  const shown = {
    name: topicName(board, topic),
    size: topics[topic].size,
    relevance: board.focus.relevance.value,
  };
  return <FigureDownloads figure={topicWordsFigure({ topic, bars, language, ...shown })} />;
}

/** The chosen topic's words under a relevance slider. `chosen` is the word that is open. */
export function WordBars({ chosen }: { chosen: ChosenWord }) {
  const { explorer, focus } = useBoard();
  const topic = focus.topic.value;
  return (
    <div class="stack">
      <RelevanceSlider />
      <Loaded load={async () => ({ topic, bars: await explorer.words(topic) })} keys={[explorer, topic]}>
        {(loaded) => (
          <>
            <Bars {...loaded} chosen={chosen} />
            <WordDownloads {...loaded} />
          </>
        )}
      </Loaded>
      <p class="hint">
        <span class="swatch own" /> Uses in this topic <span class="swatch overall" /> Uses in all topics. The
        figure is the word’s share of the topic.
      </p>
    </div>
  );
}

function Figures({ topic }: { topic: number }) {
  const { overview, stability } = useBoard();
  const { size, coherence, exclusivity, corpusDistance, agreement } = overview.topics[topic];
  const stable = stability.value?.byTopic[topic];
  const figures = [
    ['Size', percent(size), 'Its share of all words'],
    ['Coherence', coherence.toFixed(2), 'Above 0, its words occur together'],
    ['Exclusivity', exclusivity.toFixed(2), 'At 1, its words are its own'],
    ['Distance', corpusDistance.toFixed(2), 'Near 0, it is only background'],
    ...(agreement === undefined ? [] : [['Agreement', agreement.toFixed(2), 'At 1, every start found it']]),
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
  const chosen = useSignal<string>();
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
          {editors && <editors.MergeOrSplit topic={topic} />}
        </section>
      </div>
    </>
  );
}
