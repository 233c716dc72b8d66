import { openDocument, topicName, useBoard } from '../board.ts';
import type { DocumentCard } from '../data.ts';
import { percent } from '../numbers.ts';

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
  return (
    <ul class="cards">
      {cards.map((card) => (
        <li key={card.document}>
          <button class="card" onClick={() => openDocument(board, card.document)}>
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
