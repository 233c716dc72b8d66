import { useMemo } from 'preact/hooks';
import { counted } from '../../core/units.ts';
import { openDocument, topicName, useBoard } from '../board.ts';
import { cellOf } from '../card-columns.ts';
import type { DocumentCard } from '../data.ts';
import { percent } from '../display.ts';
import type { Query } from '../search/query.ts';
import { Highlighted } from './highlighted.tsx';
import { useGradually } from './widgets.tsx';

const CARDS_PER_RENDER = 30;

/** An id that is only a position reads better with a word before it. */
export const nameOfId = (id: string) => (/^\d+(#\d+)?$/.test(id) ? `Document ${id}` : id);

/** A card has no room for the time of day. */
const withoutTime = (date: string) => date.replace(/(?<=\d)[T ]\d\d?:\d\d.*$/, '');

function Card({ card, query }: { card: DocumentCard; query?: Query }) {
  const board = useBoard();
  const { language, heads } = board.overview;
  const title = cellOf(card, heads.title) ?? nameOfId(card.id);
  const date = cellOf(card, heads.date);
  // A file's name often has its author and its year in it.
  const isNew = (value?: string) => value !== undefined && (value.length < 4 || !title.includes(value));
  const details = [date && withoutTime(date), ...heads.groups.map((name) => cellOf(card, name))].filter(
    isNew,
  );
  const basis = card.duplicateOf === undefined ? `from ${counted(card.tokens, 'word')}` : 'a duplicate';
  return (
    <button class="card" data-document={card.document} onClick={() => openDocument(board.focus, card)}>
      <span class="card-head">
        <bdi class="card-title" lang={language}>
          <Highlighted text={title} query={query} />
        </bdi>{' '}
        {details.map((value, place) => (
          <bdi key={place} class="card-detail clipped">
            {value}{' '}
          </bdi>
        ))}
        {card.share && (
          <span class="card-share" title={topicName(board, card.share[0])}>
            <b>{percent(card.share[1])}</b> topic {card.share[0]}, {basis}
          </span>
        )}
      </span>{' '}
      <span class="excerpt" dir="auto" lang={language}>
        <Highlighted text={card.excerpt} query={query} />
      </span>
    </button>
  );
}

/** `query` is the search whose matches they are. */
export function Cards({ cards, query }: { cards: readonly DocumentCard[]; query?: Query }) {
  const items = useMemo(
    () =>
      cards.map((card) => (
        <li key={card.document}>
          <Card card={card} query={query} />
        </li>
      )),
    [cards, query],
  );
  const drawn = useGradually(items, CARDS_PER_RENDER);
  return (
    <>
      <ul class="cards">{drawn}</ul>
      {drawn.length < items.length && <p class="waiting">Working…</p>}
    </>
  );
}
