import type { ComponentChildren } from 'preact';
import { counted } from '../../core/units.ts';
import { topicName, useBoard } from '../board.ts';
import type { DocumentCard, MarkedText, Share } from '../data.ts';
import { percent } from '../display.ts';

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
    focus.topic.value = topic;
    focus.tab.value = 'topic';
  }
  return (
    <button class="chip" data-colour={colour} onClick={show}>
      <TopicLabel topic={topic} /> <b>{percent(share)}</b>
    </button>
  );
}

export function Metadata({ card, count }: { card: DocumentCard; count?: number }) {
  return (
    <span class="metadata">
      {card.metadata.slice(0, count).map(([name, value]) => (
        <span key={name}>
          <bdi class="key">{name}</bdi> <bdi>{value}</bdi>
        </span>
      ))}
    </span>
  );
}

export function Cards({ cards }: { cards: readonly DocumentCard[] }) {
  const board = useBoard();
  function open(document: number): void {
    board.focus.document.value = document;
    if (board.focus.tab.value !== 'sentences') board.focus.tab.value = 'documents';
  }
  return (
    <ul class="cards">
      {cards.map((card) => (
        <li key={card.document}>
          <button class="card" onClick={() => open(card.document)}>
            <span class="card-head">
              <bdi class="id">{card.id}</bdi>
              <Metadata card={card} count={3} />
              {card.share && (
                <span class="card-share" title={topicName(board, card.share[0])}>
                  <b>{percent(card.share[1])}</b> topic {card.share[0]}, from {counted(card.tokens, 'word')}
                </span>
              )}
            </span>
            <span class="excerpt" dir="auto" lang={board.overview.language}>
              {card.excerpt}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** Says how many words a text's topics rest on, or why it has none. */
function describeEvidence({ shares, tokens, unknownTokens = 0 }: MarkedText): string {
  const all = counted(tokens + unknownTokens, 'word');
  if (tokens === 0) return 'The model knows none of these words, so it gives them no topics.';
  if (shares.length === 0)
    return `Stop words aside, the model knows only ${tokens} of these ${all}. That is too few to tell the topics. Is the text in another language, or on another subject?`;
  const others = unknownTokens > 0 ? ` The model does not know ${counted(unknownTokens, 'other')}.` : '';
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

export function Marked({ marked }: { marked: MarkedText }) {
  const { text, marks, shares } = marked;
  const board = useBoard();
  const pieces: ComponentChildren[] = [];
  let done = 0;
  for (const [start, end, topic] of marks) {
    const rank = shares.findIndex(([main]) => main === topic);
    pieces.push(
      text.slice(done, start),
      <mark data-colour={rank < 0 ? undefined : rank} title={`Topic ${topic}: ${topicName(board, topic)}`}>
        {text.slice(start, (done = end))}
      </mark>,
    );
  }
  return (
    <div class="stack marked">
      <Mixture marked={marked} />
      <p class="reading" dir="auto" lang={board.overview.language}>
        {pieces}
        {text.slice(done)}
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
