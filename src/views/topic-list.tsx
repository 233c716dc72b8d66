import { useComputed, useSignalEffect } from '@preact/signals';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { indices } from '../core/arrays.ts';
import { useBoard } from './board.ts';
import { percent } from './numbers.ts';
import { rove } from './parts/roving.ts';

function Row({ topic }: { topic: number }) {
  const { overview, names, stability, focus } = useBoard();
  const { words, size } = overview.topics[topic];
  // Each row follows its own values, so that a click redraws two rows and not a thousand.
  const chosen = useComputed(() => focus.topic.value === topic).value;
  const name = useComputed(() => names.value[topic]).value;
  const verdict = useComputed(() => stability.value?.byTopic[topic]?.verdict).value;
  function choose(): void {
    focus.topic.value = topic;
    focus.document.value = undefined;
    if (!FOLLOWERS.has(focus.tab.value)) focus.tab.value = 'topic';
  }
  return (
    <li data-topic={topic}>
      <button class="topic" aria-current={chosen} tabIndex={chosen ? 0 : -1} onClick={choose}>
        <span class="number">{topic}</span>{' '}
        <span class="topic-text" dir="auto" lang={overview.language}>
          {name && <b class="name">{name} </b>}
          {name ? (
            words.join(', ')
          ) : (
            <>
              <b>{words.slice(0, 3).join(', ')}</b>
              {words
                .slice(3)
                .map((word) => `, ${word}`)
                .join('')}
            </>
          )}
        </span>{' '}
        <span class="topic-side">
          {percent(size)}{' '}
          {verdict && verdict !== 'reliable' && <span class={`verdict ${verdict}`}>{verdict}</span>}
        </span>
      </button>
    </li>
  );
}

/** The tabs that show the chosen topic. */
const FOLLOWERS = new Set(['topic', 'map', 'documents', 'trends', 'sentences']);
const ROWS_A_TASK = 150;

export function TopicList() {
  const { overview, focus } = useBoard();
  const list = useRef<HTMLOListElement>(null);
  const rows = useMemo(
    () => indices(overview.topics.length).map((k) => <Row key={k} topic={k} />),
    [overview],
  );
  const [shown, setShown] = useState(ROWS_A_TASK);
  useEffect(() => setShown(Math.min(shown + ROWS_A_TASK, rows.length)), [shown, rows]);
  useSignalEffect(() => {
    const box = list.current!;
    const row = box.children[focus.topic.value] as HTMLElement | undefined;
    // scrollIntoView would move the page too.
    if (row)
      box.scrollTop = Math.min(
        row.offsetTop,
        Math.max(box.scrollTop, row.offsetTop + row.offsetHeight - box.clientHeight),
      );
  });
  return (
    <ol class="topics" aria-label="Topics" onKeyDown={rove} ref={list}>
      {rows.slice(0, shown)}
    </ol>
  );
}
