import type { ComponentChildren } from 'preact';
import { counted } from '../../core/units.ts';
import { chooseTopic, topicName, useBoard } from '../board.ts';
import type { MarkedText, Share } from '../data.ts';
import { percent } from '../display.ts';
import type { Query } from '../search/query.ts';
import { HighlightedPart } from './highlighted.tsx';

export function TopicLabel({ topic }: { topic: number }) {
  return (
    <>
      <span class="number">{topic}</span> <bdi>{topicName(useBoard(), topic)}</bdi>
    </>
  );
}

export function TopicHeading() {
  return (
    <h2 class="topic-heading">
      <TopicLabel topic={useBoard().focus.topic.value} />
    </h2>
  );
}

/** A button with a topic's name and share, which opens the topic. */
export function TopicChip({ share: [topic, share], colour }: { share: Share; colour?: number }) {
  const { focus } = useBoard();
  function show(): void {
    chooseTopic(focus, topic);
    focus.tab.value = 'topic';
  }
  return (
    <button class="chip" data-colour={colour} onClick={show}>
      <TopicLabel topic={topic} /> <b>{percent(share)}</b>
    </button>
  );
}

/** Says how many words a text's topics rest on, or why it has none. */
function describeEvidence({ shares, tokens, unknownTokens }: MarkedText): string {
  if (tokens === 0 && unknownTokens === undefined)
    return 'None of its words was kept when the texts were prepared, so it has no topics.';
  const unknown = unknownTokens ?? 0;
  const all = counted(tokens + unknown, 'word');
  if (tokens === 0) return 'The model knows none of these words, so it gives them no topics.';
  if (shares.length === 0)
    return `Stop words aside, the model knows only ${tokens} of these ${all}. That is too few to tell the topics. Is the text in another language, or on another subject?`;
  const others = unknown > 0 ? ` The model does not know ${counted(unknown, 'other')}.` : '';
  return `These shares rest on ${counted(tokens, 'word')}.${others}`;
}

/** A text's main topics. Colours go by rank within the text, since no palette tells twenty topics apart. */
export function Mixture({ marked }: { marked: MarkedText }) {
  const { shares } = marked;
  if (shares.length === 0) return <p class="notice">{describeEvidence(marked)}</p>;
  return (
    <>
      <div class="mixture" aria-hidden="true">
        {shares.map(([, share], rank) => (
          <span key={rank} data-colour={rank} style={{ width: `${100 * share}%` }} />
        ))}
      </div>
      <div class="row legend">
        {shares.map((share, rank) => (
          <TopicChip key={rank} share={share} colour={rank} />
        ))}
      </div>
      <p class="hint">{describeEvidence(marked)}</p>
    </>
  );
}

export function Marked({ marked, query }: { marked: MarkedText; query?: Query }) {
  const { text, marks, shares } = marked;
  const board = useBoard();
  const matches = query?.spans(text) ?? [];
  const part = (from: number, to?: number) => (
    <HighlightedPart text={text} matches={matches} from={from} to={to} />
  );
  const pieces: ComponentChildren[] = [];
  let done = 0;
  for (const [start, end, topic] of marks) {
    const rank = shares.findIndex(([main]) => main === topic);
    pieces.push(
      part(done, start),
      <mark data-colour={rank < 0 ? undefined : rank} title={`Topic ${topic}: ${topicName(board, topic)}`}>
        {part(start, end)}
      </mark>,
    );
    done = end;
  }
  return (
    <div class="stack marked">
      <Mixture marked={marked} />
      <p class="reading" dir="auto" lang={board.overview.language}>
        {pieces}
        {part(done)}
      </p>
      {shares.length > 0 && (
        <p class="hint">
          Each word has the colour of its likeliest topic in this text. Words with a grey line belong to
          smaller topics, and plain words are not in the model, or belong to no topic. Point at a topic above
          to see only its words.
        </p>
      )}
    </div>
  );
}
