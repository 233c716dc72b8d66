import { useComputed } from '@preact/signals';
import type { ComponentChildren, ComponentType } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { indices } from '../core/arrays.ts';
import { type Board, BoardContext, chooseTopic, useBoard } from './board.ts';
import { percent } from './display.ts';
import { DocumentsView } from './documents-view.tsx';
import { holdsLabels } from './findings.ts';
import { LabelsView } from './labels-view.tsx';
import { MapView } from './map-view.tsx';
import { MethodsView } from './methods-view.tsx';
import { useGradually } from './parts/widgets.tsx';
import { SentencesView } from './sentences-view.tsx';
import { TogetherView } from './together-view.tsx';
import { TopicView } from './topic-view.tsx';
import { TreeView } from './tree-view.tsx';
import { TrendsView } from './trends-view.tsx';
import { WordingView } from './wording-view.tsx';

const KEY_STEPS: Record<string, number | undefined> = {
  ArrowDown: 1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  Home: -Infinity,
  End: Infinity,
};

/** A key handler for a group of buttons that is one tab stop: arrows, Home and End choose among them. */
function moveFocus(event: KeyboardEvent): void {
  const step = KEY_STEPS[event.key];
  if (step === undefined || event.altKey || event.metaKey) return;
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll('button')];
  const place = buttons.indexOf(event.target as HTMLButtonElement) + step;
  const next = buttons[Math.max(0, Math.min(place, buttons.length - 1))];
  event.preventDefault();
  next.focus();
  next.click();
}

/** Under this agreement of the starts, most topics do not come back from another seed. */
const LOW_AGREEMENT = 0.5;

function TopicItem({ topic }: { topic: number }) {
  const { overview, names, stability, focus } = useBoard();
  const { words, size, agreement = 1 } = overview.topics[topic];
  // Each row subscribes only to its own values, so that a click redraws two rows and not a thousand.
  const chosen = useComputed(() => focus.topic.value === topic).value;
  const name = useComputed(() => names.value[topic]).value;
  const verdict = useComputed(() => stability.value?.byTopic[topic]?.verdict).value;
  function choose(): void {
    chooseTopic(focus, topic);
    if (!TOPIC_TABS.has(focus.tab.value)) focus.tab.value = 'topic';
  }
  return (
    <li data-topic={topic}>
      <button class="topic" aria-current={chosen} tabIndex={chosen ? 0 : -1} onClick={choose}>
        <span class="number">{topic}</span>{' '}
        <span class="topic-text" dir="auto" lang={overview.language}>
          {name ? <b class="name">{name} </b> : <b>{words.slice(0, 3).join(', ')}</b>}
          {(name ? words : ['', ...words.slice(3)]).join(', ')}
        </span>{' '}
        <span class="topic-side">
          {percent(size)}{' '}
          {verdict && verdict !== 'reliable' && <span class={`verdict ${verdict}`}>{verdict}</span>}
          {!verdict && agreement < LOW_AGREEMENT && (
            <span class="verdict uncertain" title="The fit's random starts did not agree on this topic">
              uncertain
            </span>
          )}
        </span>
      </button>
    </li>
  );
}

/** The tabs that show the chosen topic. */
const TOPIC_TABS = new Set([
  'topic',
  'tree',
  'map',
  'documents',
  'trends',
  'sentences',
  'wording',
  'together',
]);
const ROWS_PER_RENDER = 150;

function TopicList() {
  const { overview, focus } = useBoard();
  const list = useRef<HTMLOListElement>(null);
  const rows = useMemo(
    () => indices(overview.topics.length).map((k) => <TopicItem key={k} topic={k} />),
    [overview],
  );
  const drawn = useGradually(rows, ROWS_PER_RENDER);
  const topic = focus.topic.value;
  useEffect(() => {
    const box = list.current!;
    const row = box.children[topic] as HTMLElement | undefined;
    // scrollIntoView would move the page too.
    if (row)
      box.scrollTop = Math.min(
        row.offsetTop,
        Math.max(box.scrollTop, row.offsetTop + row.offsetHeight - box.clientHeight),
      );
  }, [topic, topic < drawn.length]);
  return (
    <ol class="topics" aria-label="Topics" onKeyDown={moveFocus} ref={list}>
      {drawn}
    </ol>
  );
}

export type Tab = readonly [id: string, label: string, View: ComponentType];

function Tabs({ board: { overview, focus }, extra }: { board: Board; extra: readonly Tab[] }) {
  const tabs: Tab[] = [
    ['topic', 'Topic', TopicView],
    ['tree', 'Tree', TreeView],
    ['map', 'Map', MapView],
    ['documents', 'Documents', DocumentsView],
    ...(overview.meanAttention ? [['sentences', 'Sentences', SentencesView] as const] : []),
    ['trends', 'Trends', TrendsView],
    ...(overview.columns.some(({ kind }) => kind !== 'none')
      ? [['wording', 'Wording', WordingView] as const]
      : []),
    ['together', 'Together', TogetherView],
    ...(overview.columns.some(holdsLabels) ? [['labels', 'Labels', LabelsView] as const] : []),
    ...extra,
    ['methods', 'Methods', MethodsView],
  ];
  const [open, , View] = tabs.find(([id]) => id === focus.tab.value) ?? tabs[0];
  return (
    <div class="views">
      <div class="tabs" role="tablist" aria-label="Views" onKeyDown={moveFocus}>
        {tabs.map(([id, label]) => (
          <button
            key={id}
            id={`tab-${id}`}
            role="tab"
            aria-selected={id === open}
            tabIndex={id === open ? 0 : -1}
            onClick={() => (focus.tab.value = id)}
          >
            {label}
          </button>
        ))}
      </div>
      <div class="view" role="tabpanel" aria-labelledby={`tab-${open}`}>
        <View />
      </div>
    </div>
  );
}

interface Props {
  readonly board: Board;
  readonly extra?: readonly Tab[];
  /** Shown above the topic list. */
  readonly children?: ComponentChildren;
}

/** The topic list, beside the views of the chosen topic. */
export function Results({ board, extra = [], children }: Props) {
  return (
    <BoardContext.Provider value={board}>
      <div class="results">
        <div class="side">
          {children}
          <TopicList />
        </div>
        <Tabs board={board} extra={extra} />
      </div>
    </BoardContext.Provider>
  );
}
