import type { ComponentType, RenderableProps } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useBoard } from './board.ts';
import type { DocumentPage } from './data.ts';
import { Cards, Marked, Metadata, TopicHeading } from './parts/content.tsx';
import { Loaded } from './parts/widgets.tsx';

const CARDS = 15;

type Body = ComponentType<{ marked: DocumentPage }>;

function OpenDocument({ document, Body }: { document: number; Body: Body }) {
  const { explorer, focus } = useBoard();
  const [page, setPage] = useState(0);
  const back = useRef<HTMLButtonElement>(null);
  useEffect(() => back.current?.focus(), []);
  return (
    <>
      <div>
        <button class="quiet" ref={back} onClick={() => (focus.document.value = undefined)}>
          ← Back to the list
        </button>
      </div>
      <Loaded load={() => explorer.page(document, page)} keys={[explorer, page]}>
        {(shown) => (
          <article class="stack">
            <h2>
              {/^\d+(#\d+)?$/.test(shown.card.id) && 'Document '}
              <bdi>{shown.card.id}</bdi>
            </h2>
            <Metadata card={shown.card} />
            <Body marked={shown} />
            {shown.pages > 1 && (
              <div class="row">
                <button disabled={page === 0} onClick={() => setPage(page - 1)}>
                  Previous page
                </button>
                <span>
                  Page {page + 1} of {shown.pages}
                </span>
                <button disabled={page + 1 >= shown.pages} onClick={() => setPage(page + 1)}>
                  Next page
                </button>
              </div>
            )}
          </article>
        )}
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

function List({ query }: { query: string }) {
  const { explorer, focus } = useBoard();
  const topic = focus.topic.value;
  const [paging, setPaging] = useState({ topic, query, count: CARDS });
  const count = paging.topic === topic && paging.query === query ? paging.count : CARDS;
  return (
    <Loaded
      load={() => (query ? explorer.find(query, count) : explorer.typical(topic, count))}
      keys={[explorer, topic, query, count]}
    >
      {({ cards, more }) => (
        <>
          {cards.length > 0 ? (
            <Cards cards={cards} />
          ) : (
            <p class="notice" role="status">
              No document matches.
            </p>
          )}
          {more && (
            <div>
              <button onClick={() => setPaging({ topic, query, count: count + CARDS })}>Show more</button>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

/** A topic's documents, or those that match a search. `Body` shows the one that is opened. */
export function DocumentsView({ Body = Marked }: RenderableProps<{ Body?: Body }>) {
  const { focus, overview, excerpted } = useBoard();
  const [query, setQuery] = useState('');
  // An ordinary effect runs late, and would wipe what was typed meanwhile.
  useLayoutEffect(() => setQuery(''), [focus.topic.value]);
  const document = focus.document.value;
  const note = excerpted && <p class="hint">{excerpted}</p>;
  if (document !== undefined)
    return (
      <>
        <OpenDocument key={document} document={document} Body={Body} />
        {note}
      </>
    );
  return (
    <>
      <div class="row apart">
        {query.trim() ? <h2>Documents that match</h2> : <TopicHeading />}
        <input
          type="search"
          aria-label="Search the documents"
          placeholder="Search the documents"
          maxLength={200}
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      {!query.trim() && (
        <p class="hint">
          The {overview.cut ? 'passages' : 'documents'} most typical of this topic come first. Open one to see
          the topic of each {Body === Marked ? 'word' : 'sentence'}.
        </p>
      )}
      {note}
      <List query={query.trim()} />
    </>
  );
}
