import type { ComponentType } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useBoard } from './board.ts';
import { cellOf } from './card-columns.ts';
import type { DocumentPage } from './data.ts';
import { Cards, nameOfId } from './parts/cards.tsx';
import { Highlighted } from './parts/highlighted.tsx';
import { Loaded } from './parts/widgets.tsx';
import { reveal, showViewTop } from './place.ts';
import type { Query } from './search/query.ts';

/** Shows a page of a document, with a search's matches. */
export type Body = ComponentType<{ marked: DocumentPage; query?: Query }>;

function Pager({ page, pages }: DocumentPage) {
  const { focus } = useBoard();
  return (
    <div class="row">
      <button disabled={page === 0} onClick={() => (focus.page.value = page - 1)}>
        Previous page
      </button>
      <span>
        Page {page + 1} of {pages}
      </span>
      <button disabled={page + 1 >= pages} onClick={() => (focus.page.value = page + 1)}>
        Next page
      </button>
    </div>
  );
}

function Article({ shown, Body, query }: { shown: DocumentPage; Body: Body; query?: Query }) {
  const { heads, language } = useBoard().overview;
  const { card, page, pages } = shown;
  const title = cellOf(card, heads.title);
  const article = useRef<HTMLElement>(null);
  const isTurned = useRef(false);
  // A document opens at its first match, and a page that is turned to starts at its top.
  useLayoutEffect(() => {
    article.current!.querySelector('h2')!.focus({ preventScroll: true });
    showViewTop();
    if (!isTurned.current) reveal(article.current!.querySelector(':is(.reading, .sentences) .match'));
    isTurned.current = true;
  }, [page]);
  return (
    <article class="stack" ref={article}>
      <h2 tabIndex={-1}>
        <bdi lang={language}>
          <Highlighted text={title ?? nameOfId(card.id)} query={query} />
        </bdi>{' '}
        {pages > 1 && <span class="hint unbroken">Page {page + 1}</span>}
      </h2>
      <span class="metadata">
        {title !== undefined && <bdi>{nameOfId(card.id)}</bdi>}{' '}
        {card.metadata
          .filter(([name]) => name !== heads.title)
          .map(([name, value]) => (
            <span key={name}>
              <bdi class="key">{name}</bdi> <bdi>{value}</bdi>{' '}
            </span>
          ))}
      </span>
      {card.duplicateOf !== undefined && (
        <p class="notice">
          This repeats <bdi>{nameOfId(card.duplicateOf)}</bdi>, so the fit ignored it as a duplicate. It is
          shown with that one’s topics.
        </p>
      )}
      <Body marked={shown} query={query} />
      {pages > 1 && <Pager {...shown} />}
    </article>
  );
}

export function OpenDocument({ document, Body, query }: { document: number; Body: Body; query?: Query }) {
  const { explorer, focus } = useBoard();
  const page = focus.page.value;
  return (
    <>
      <div>
        <button class="quiet" onClick={() => (focus.document.value = undefined)}>
          ← Back to the list
        </button>
      </div>
      <Loaded load={() => explorer.page(document, page)} keys={[explorer, page]}>
        {(shown) => <Article shown={shown} Body={Body} query={query} />}
      </Loaded>
      <Loaded load={() => explorer.similar(document)} keys={[explorer]}>
        {(cards) =>
          cards.length > 0 && (
            <section class="stack">
              <h3>Similar documents</h3>
              <Cards cards={cards} />
            </section>
          )
        }
      </Loaded>
    </>
  );
}
