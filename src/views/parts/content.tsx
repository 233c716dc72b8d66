import type { ComponentChildren } from 'preact';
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
                  <b>{percent(card.share[1])}</b> topic {card.share[0]}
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

/** A text's main topics. Colours go by rank within the text, since no palette tells twenty topics apart. */
export function Mixture({ shares }: { shares: readonly Share[] }) {
  if (shares.length === 0)
    return <p class="notice">The model knows none of these words, so it gives them no topics.</p>;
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
    </>
  );
}

export function Marked({ marked: { text, marks, shares } }: { marked: MarkedText }) {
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
      <Mixture shares={shares} />
      <p class="reading" dir="auto" lang={board.overview.language}>
        {pieces}
        {text.slice(done)}
      </p>
      <p class="hint">
        Each word has the colour of its likeliest topic in this text. Words with a grey line belong to smaller
        topics, and plain words are not in the model, or belong to no topic. Point at a topic above to see
        only its words.
      </p>
    </div>
  );
}
