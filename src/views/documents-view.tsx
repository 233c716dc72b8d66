import { batch } from '@preact/signals';
import type { RenderableProps } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { counted } from '../core/units.ts';
import { CARDS, QUERY_LENGTH, useBoard } from './board.ts';
import type { DocumentList, SearchResults } from './data.ts';
import { type Body, OpenDocument } from './open-document.tsx';
import { Cards } from './parts/cards.tsx';
import { Marked, TopicHeading } from './parts/content.tsx';
import { Loaded } from './parts/widgets.tsx';
import { cardOf } from './place.ts';
import { Query } from './search/query.ts';

function List({ list: { cards, more }, query }: { list: DocumentList; query?: Query }) {
  const { focus } = useBoard();
  /** How many cards there were when more were asked for. The keyboard goes on from the first new one. */
  const before = useRef<number>(undefined);
  useLayoutEffect(() => {
    const added = before.current === undefined ? undefined : cards.at(before.current);
    if (added) cardOf(added.document)?.focus();
    before.current = undefined;
  }, [cards]);
  function showMore(): void {
    before.current = cards.length;
    focus.cards.value = cards.length + CARDS;
  }
  return (
    <>
      <Cards cards={cards} query={query} />
      {more && (
        <div class="more">
          <button onClick={showMore}>Show more</button>
        </div>
      )}
    </>
  );
}

function describeResults({ documents, phrases, texts }: SearchResults, isCut: boolean): string {
  if (documents === 0) return 'No document matches.';
  const found = isCut
    ? `${counted(documents, 'passage')} in ${counted(texts, 'text')}`
    : counted(documents, 'document');
  const order =
    phrases > 0 && phrases < documents
      ? ` The words stand together in the first ${phrases.toLocaleString('en')}.`
      : '';
  return `${found} ${documents === 1 ? 'matches' : 'match'}.${order}`;
}

function Found({ typed, query }: { typed: string; query: Query }) {
  const { explorer, focus, overview } = useBoard();
  const count = focus.cards.value;
  return (
    <Loaded
      load={async () => ({ query, results: await explorer.find(typed, count) })}
      keys={[explorer, typed, count]}
    >
      {(loaded) => (
        <>
          <p class={loaded.results.documents === 0 ? 'notice' : undefined} role="status">
            {describeResults(loaded.results, overview.cut)} {loaded.results.scope}
          </p>
          <p class="hint">
            A match has a word that begins with each of yours, in its text
            {overview.heads.title !== undefined && ' or title'}. Use “quotation marks” for a phrase, and *word
            to look inside words.
          </p>
          <List list={loaded.results} query={loaded.query} />
        </>
      )}
    </Loaded>
  );
}

function Typical({ unit }: { unit: string }) {
  const { explorer, focus, overview, excerpted } = useBoard();
  const [topic, count] = [focus.topic.value, focus.cards.value];
  return (
    <>
      <p class="hint">
        The {overview.cut ? 'passages' : 'documents'} most typical of this topic come first. Open one to see
        the topic of each {unit}. {excerpted}
      </p>
      <Loaded load={() => explorer.typical(topic, count)} keys={[explorer, topic, count]}>
        {(list) =>
          list.cards.length > 0 ? <List list={list} /> : <p class="notice">No document has this topic.</p>
        }
      </Loaded>
    </>
  );
}

/** A topic's documents, or those that match a search. `Body` shows the one that is opened. */
export function DocumentsView({ Body = Marked }: RenderableProps<{ Body?: Body }>) {
  const { focus, excerpted } = useBoard();
  const typed = focus.query.value.trim();
  const query = useMemo(() => (typed ? new Query(typed) : undefined), [typed]);
  const document = focus.document.value;
  if (document !== undefined)
    return (
      <>
        <OpenDocument key={document} document={document} Body={Body} query={query} />
        {excerpted && <p class="hint">{excerpted}</p>}
      </>
    );
  function search(text: string): void {
    batch(() => {
      focus.query.value = text;
      focus.cards.value = CARDS;
    });
  }
  return (
    <>
      <div class="row apart">
        {query ? <h2>Search</h2> : <TopicHeading />}
        <input
          type="search"
          dir="auto"
          aria-label="Search the documents"
          placeholder="Search the documents"
          maxLength={QUERY_LENGTH}
          value={focus.query.value}
          onInput={(event) => search(event.currentTarget.value)}
        />
      </div>
      {query ? (
        <Found typed={typed} query={query} />
      ) : (
        <Typical unit={Body === Marked ? 'word' : 'sentence'} />
      )}
    </>
  );
}
